site_name: Shiokaze Lab
site_description: A fictional laboratory, as an example for ikkan.
theme:
  name: mkdocs
  highlightjs: false
plugins: [ikkan]
markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - toc:
      permalink: true
