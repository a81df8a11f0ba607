constraints:
  defaults-agree:
    why: The overview repeats each option's default.
    every: {page: '{language}/tidegauge/index.md', column: [Default, 既定値], key: {column: 1}}
    in:    {page: '{language}/tidegauge/options.md', field: [Default, 既定値], key: {heading: h2, match: '^\S+'}}
    both_ways: true

  example-keys-exist:
    every: {page: '{language}/tidegauge/configuration.md', path: '**', take: name}
    in:    {page: '{language}/tidegauge/configuration.md', column: 1}

  current-version:
    every: {page: '*/tidegauge/*.md', match: '(?:Version |バージョン |tidegauge-)(\d+\.\d+\.\d+)'}
    in:    {file: tidegauge.toml, path: project.version}

  code-is-translated:
    why: Comments are translated; the code itself must stay the same.
    every: {page: 'en/{path}.md'}
    in:    {page: 'ja/{path}.md'}
    take: code
    both_ways: true
