---
galaxy_info:
  author: The podnet.cni maintainers
  description: Name the cause of a broken pod network, and repair it on request
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
allow_duplicates: true
