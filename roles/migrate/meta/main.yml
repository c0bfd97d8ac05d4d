---
galaxy_info:
  author: The podnet.cni maintainers
  description: Migrate a running cluster to Calico
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
allow_duplicates: true
