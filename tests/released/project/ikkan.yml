constraints:
  papers-in-lab-list:
    why: A member's papers belong in the laboratory's list, which cites them in another style.
    every: {page: '{language}/members/*.md', section: '#papers'}
    in:    {page: '{language}/publications.md'}
    select: li
    compare: words

  members-are-listed:
    every: {page: '*/members/*.md', exclude: '**/index.md', take: address}
    in:    {page: '*/members/index.md', select: table a, take: target}

  rooms-agree:
    every: {page: '*/members/index.md', column: [Room, 居室], key: {take: target}}
    in:    {page: '*/members/*.md', field: [Room, 居室], key: {take: address}}

  members-are-not-alumni:
    every:  {page: '*/members/index.md'}
    not_in: {page: '*/alumni.md'}
    column: [Name, 氏名]

  paper-count:
    every: {page: '{language}/index.md', match: '(\d+)(?: papers|編の論文)'}
    in:    {page: '{language}/publications.md', select: li, count: true}
    exclude: ['*/members/', '*/tidegauge/']

  labels-are-titles:
    every: {page: [en/index.md, ja/index.md], select: li > a, key: {take: target}}
    in:    {page: '**', select: h1, key: {take: address}}
    compare: labels
    severity: warning
