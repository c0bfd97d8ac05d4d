---
namespace: podnet
name: cni
version: 0.1.0
readme: README.md
authors:
  - The podnet.cni maintainers
description: Give a Kubernetes cluster its pod network (Calico, Canal or Flannel), prove it, and keep it working
license:
  - GPL-3.0-or-later
tags: [kubernetes, networking, calico, flannel, tanzu, windows]
# ansible.windows is needed only for Windows nodes, so installing does not depend on reaching Galaxy for it.
dependencies: {}
repository: https://example.com/podnet/cni
build_ignore:
  - ".*"
  - "*.tar.gz"
  - "*/__pycache__"
  - CONTRIBUTING.md
  - Makefile
  - molecule
  - pyproject.toml
  - requirements-dev.txt
  - tests
  - tools
