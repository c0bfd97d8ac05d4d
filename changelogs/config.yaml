---
title: podnet.cni
changes_file: changelog.yaml
changes_format: combined
notesdir: fragments
keep_fragments: false
prelude_section_name: release_summary
prelude_section_title: Release Summary
sections:
  - [major_changes, Major Changes]
  - [minor_changes, Minor Changes]
  - [security_fixes, Security Fixes]
  - [bugfixes, Bugfixes]
