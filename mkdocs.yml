# The manual as a site: `mkdocs serve` or `mkdocs build`, with handrank built and the dev group.
site_name: handrank
site_dir: build/site
strict: true
use_directory_urls: false # So that the pages also open from the disk.
watch: [README.md, CHANGELOG.md, examples, src/handrank]

theme:
  name: readthedocs
  highlightjs: false # It would be fetched from another site.
  navigation_depth: 2

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.superfences
  - toc:
      permalink: true

hooks:
  - tools/manual/outside_pages.py
  - tools/manual/check_reference.py

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [tools/manual/docstrings.py]
            allow_inspection: false
            docstring_style: null
            filters: ["!^_"]
            heading_level: 3
            inherited_members: true
            line_length: 80
            members_order: source
            separate_signature: true
            show_bases: false
            show_labels: false
            show_overloads: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true

nav:
  - Start:
      - Overview: index.md
      - command-line.md
      - migrating.md
      - changelog.md
  - Ranking:
      - ranking.md
      - arrays.md
  - Ranges:
      - ranges.md
      - hits.md
  - Equity:
      - equity.md
      - pots.md
      - bulk.md
      - executors.md
  - Play:
      - table.md
      - sessions.md
      - many-tables.md
  - Histories:
      - hand-histories.md
      - statistics.md
  - API reference:
      - reference/index.md
      - reference/ranking.md
      - reference/arrays.md
      - reference/ranges.md
      - reference/equity.md
      - reference/bulk.md
      - reference/hand.md
      - reference/play.md
      - reference/tables.md
      - reference/formats.md
      - reference/statistics.md
      - reference/plot.md
      - reference/detect.md
      - reference/errors.md
  - The project:
      - performance.md
      - architecture.md
      - development.md
