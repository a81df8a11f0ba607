# ikkan's constraints on its own README and manual. `make lint` checks them.
x-quick-starts: &quick-starts
  every: {page: start.md}
  in:    {page: ja/start.md}
  both_ways: true

constraints:
  commands-are-listed:
    every: {file: plugin/ikkan/hosts/cli/commands/*.py, take: address, match: '/([a-z]+)\.py$'}
    in:    {page: commands.md, column: Command, match: '^ikkan (\w+)'}
    both_ways: true

  commands-in-the-manual-exist:
    every: {page: '**', select: code, take: lines, match: '^(?:\$ )?ikkan ([a-z]+)(?: |$)'}
    in:    {page: commands.md, column: Command, match: '^ikkan (\w+)'}

  flags-in-the-manual-exist:
    every: {page: '**', select: code, take: lines, match: '(?<=^(?:\$ )?ikkan [a-z]+ (?:[^|#]* )?)--[\w-]+'}
    in:    {file: plugin/ikkan/hosts/cli/**.py, match: '["/](--[\w-]+)'}

  settings-are-documented:
    every: {file: docs/schema.json, path: properties.*, take: name}
    in:    {page: settings.md, column: Key, select: code}
    both_ways: true

  constraint-keys-are-documented:
    every: {file: docs/schema.json, path: properties.constraints.additionalProperties.properties.*, take: name}
    in:    {page: [constraints.md, selections.md], section: [Keys, Steps], column: [Key, Step], select: code, match: '^\w+$'}
    both_ways: true

  api-is-documented:
    every: {file: plugin/ikkan/__init__.py, take: lines, match: '(?<=^__all__ .*")\w+'}
    in:    {page: api.md, column: Name, match: '^\w+'}
    both_ways: true

  packages-are-described:
    every: {file: plugin/ikkan/*/__init__.py, take: address, match: '(\w+)/__init__'}
    in:    {page: architecture.md, column: Package, select: code}
    both_ways: true

  readme-lists-the-manual:
    every: {page: '**', exclude: index.md, take: address}
    in:    {file: README.md, section: Manual, take: target}
    both_ways: true

  readme-shows-the-quick-start:
    every: {file: README.md, select: 'pre:not(:has(.language-console))', take: code}
    in:    {page: start.md, take: code}
    except: [make demo, make test]

  recipes-are-shown:
    every: {file: constraints/recipes/*.yml}
    in:    {page: recipes.md}
    path: constraints.*
    take: name

  minimum-python:
    every: {page: '**start.md', match: 'Python (\d+\.\d+)'}
    in:    {file: [pyproject.toml, README.md], match: '(?:requires-python = ">=|needs Python )(\d+\.\d+)'}
    in_each: true

  japanese-start-code: {<<: *quick-starts, take: code}
  japanese-start-headings: {<<: *quick-starts, select: h2, take: '@id'}
  japanese-start-links: {<<: *quick-starts, take: target}
