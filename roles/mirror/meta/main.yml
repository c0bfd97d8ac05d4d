---
galaxy_info:
  author: The podnet.cni maintainers
  description: List and copy what an air-gapped site needs
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
allow_duplicates: true
