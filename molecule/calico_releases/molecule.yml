---
# Each tested Calico release, from upstream's manifests, on an empty cluster of its own.
scenario:
  name: calico_releases
