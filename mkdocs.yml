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
  - Find and repair drift: [diff.md, fix.md, translations.md, laboratory.md]
  - While you write: [running.md, editors.md, ci.md]
  - Declare what must agree: [suggest.md, constraints.md, selections.md, recipes.md, other-sites.md]
  - Review a whole site: [report.md, duplicates.md, learning.md, links.md, history.md, inclusions.md]
  - 日本語: [ja/start.md, ja/translations.md, ja/laboratory.md]
  - Reference: [commands.md, settings.md, api.md, sites.md, pages.md]
  - Inside: [architecture.md, methods.md, figures.md]
