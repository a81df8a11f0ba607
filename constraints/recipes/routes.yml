constraints:
  routes-match-openapi:
    every:
      page: api.md
      select: h2
      match: '^(?:GET|PUT|POST|PATCH|DELETE) .+'
    in:
      file: openapi.yml
      path: paths.*.*
      take: name  # such as /users/{id}.get
      replace: {'(.*)\.(\w+)$': '\2 \1'}
      match: '^(?:GET|PUT|POST|PATCH|DELETE) .+'
    ignore_case: true
    both_ways: true
