site_name: civicgames
strict: true
theme:
  name: material
  font: false
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
  features: [content.code.copy, navigation.sections]
markdown_extensions: [pymdownx.superfences, pymdownx.highlight]
validation:
  anchors: warn
  omitted_files: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            filters: ["!^_"]
            merge_init_into_class: true
            show_root_toc_entry: false
            show_source: false
            show_if_no_docstring: true
            show_signature_annotations: true
            separate_signature: true
            docstring_options:
              warn_missing_types: false
nav:
  - index.md
  - Guides:
      - frontends.md
      - testing.md
      - research.md
      - teaching.md
  - Games:
      - games/deckmocracy.md
      - games/eupg.md
      - games/keepit.md
      - games/keepit-laws.md
      - games/ontheboard.md
  - Playing:
      - classroom.md
      - static.md
      - terminal.md
      - debrief.md
      - packs.md
  - Data:
      - matches.md
      - talk.md
      - records.md
      - languages.md
  - Experiments and agents:
      - experiments.md
      - adapters.md
      - gymnasium.md
      - openspiel.md
      - language-models.md
      - text-environment.md
  - The project:
      - architecture.md
      - fifth-game.md
      - figures.md
      - development.md
  - Reference:
      - reference/civicgames.md
      - reference/deckmocracy.md
      - reference/eupg.md
      - reference/keepit.md
      - reference/ontheboard.md
      - reference/hosting.md
      - reference/talk.md
      - reference/analysis.md
      - reference/bots.md
      - reference/research.md
      - reference/testing.md
      - reference/adapters.md
      - reference/core.md
