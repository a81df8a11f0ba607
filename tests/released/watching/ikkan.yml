constraints:
  rule:
    every: {page: index.html}
    in: {url: 'http://127.0.0.1:43571/ports'}
    select: li
fetch: {delay: 0}
