site_name: ikkan
site_description: Foreign keys for documentation.
theme:
  name: material
  font: false
plugins: [search, ikkan]
markdown_extensions:
  - attr_list
  - pymdownx.snippets:
      base_path: !relative $config_dir
      check_paths: true
  - pymdownx.superfences
  - toc:
      permalink: true
validation:
  omitted_files: warn
  anchors: warn
nav:
  - index.md
  - start.md
  - diff.md
  - fix.md
  - 日本語: [ja/start.md, ja/translations.md, ja/laboratory.md]
  - The language: [constraints.md, selections.md, recipes.md]
  - Running: [running.md, editors.md, ci.md, report.md]
  - Analyses: [suggest.md, inclusions.md, duplicates.md, laboratory.md, translations.md, learning.md, links.md, history.md, other-sites.md]
  - Reference: [commands.md, settings.md, api.md, sites.md, pages.md]
  - Inside: [architecture.md, methods.md, figures.md]
