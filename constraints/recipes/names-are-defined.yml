constraints:
  variables-are-defined:
    every: {page: '**', exclude: [environment.md, changelog.md]}
    in:    {page: environment.md, select: 'h2, h3'}
    match: 'MYTOOL_[A-Z0-9_]+'
