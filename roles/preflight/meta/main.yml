---
galaxy_info:
  author: The podnet.cni maintainers
  description: Decide the pod network's plan and check it
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
allow_duplicates: true
