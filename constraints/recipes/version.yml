constraints:
  current-version:
    every: {page: '**', exclude: changelog.md, match: 'mytool==(\d+(?:\.\d+)*)'}
    in:    {file: pyproject.toml, path: project.version}

  minimum-python:
    every: {page: '**', exclude: changelog.md, match: 'Python (\d+\.\d+)(?:\+| or newer)'}
    in:    {file: pyproject.toml, path: project.requires-python, match: '\d+\.\d+'}
