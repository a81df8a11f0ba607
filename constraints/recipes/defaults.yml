constraints:
  defaults-agree:
    every: {page: index.md, column: Default, key: {column: Option}}
    in:    {page: options.md, field: Default, key: {heading: h2}}
    replace: {'(\d),(\d)': '\1\2'}  # 5,000 is 5000
    both_ways: true
