site_name: Shiokaze Lab
site_description: A fictional laboratory, as an example for ikkan.
theme:
  name: mkdocs
  highlightjs: false
plugins: [search, ikkan]
markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - toc:
      permalink: true
nav:
  - Home: index.md
  - English:
      - en/index.md
      - Members:
          - en/members/index.md
          - en/members/minato.md
          - en/members/isobe.md
          - en/members/hamano.md
      - en/publications.md
      - en/alumni.md
      - tidegauge:
          - en/tidegauge/index.md
          - en/tidegauge/options.md
          - en/tidegauge/configuration.md
  - 日本語:
      - ja/index.md
      - メンバー:
          - ja/members/index.md
          - ja/members/minato.md
          - ja/members/isobe.md
          - ja/members/hamano.md
      - ja/publications.md
      - ja/alumni.md
      - tidegauge:
          - ja/tidegauge/index.md
          - ja/tidegauge/options.md
          - ja/tidegauge/configuration.md
