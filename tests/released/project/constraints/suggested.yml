# Accepted from `ikkan suggest`, which only ever adds to this file. Edit it as you like.
constraints:
  ja-keeps-heading-ids:
    every: {page: 'en/{path}.md'}
    in: {page: 'ja/{path}.md'}
    select: 'h2, h3, h4'
    take: '@id'
    both_ways: true
    why: A translation keeps these as they are.

  tidegauge-default-as-in-options:
    every: {page: en/tidegauge/index.md, column: Default, key: {column: Option}}
    in: {page: en/tidegauge/options.md, field: Default, key: {heading: h2, match: '--[\w-]+'}}
    severity: warning
    why: Both places give this value.
