x-pages: &pages
  every: {page: 'en/{path}.md'}
  in:    {page: 'ja/{path}.md'}
  both_ways: true

constraints:
  translated-code:
    <<: *pages
    take: code  # comments may be translated

  translated-headings:
    <<: *pages
    select: h2, h3
    take: '@id'  # give headings their ids by hand: ## 設定 {#settings}

  translated-links:
    <<: *pages
    take: target
    replace: {'^(en|ja)/': ''}

  translated-tables:
    <<: *pages
    select: td
    values: [number, version, date, time, size, price]
    key: {take: cell}
    compare: values
