constraints:
  readme-and-home-page:
    every: {page: index.md}
    in:    {file: README.md}
    section: Features
    select: li
    both_ways: true
