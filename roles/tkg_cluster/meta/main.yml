---
galaxy_info:
  author: The podnet.cni maintainers
  description: Wait for a workload cluster that is being created
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
allow_duplicates: true
