constraints:
  index-is-complete:
    why: A page that the index doesn't link to is hard to find.
    every: {page: rules/*.md, exclude: rules/index.md, take: address}
    in:    {page: rules/index.md, take: target, replace: {'#.*': ''}}
