---
# Every Cluster of the management cluster that the inventory source's credential names.
plugin: podnet.cni.clusters
