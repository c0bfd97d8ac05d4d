---
apiVersion: kind.x-k8s.io/v1alpha4
kind: Cluster
networking:
  disableDefaultCNI: true
  # None of the providers' defaults, so that the range has to be read from the cluster.
  podSubnet: 100.96.0.0/16
nodes:
  - role: control-plane
  - role: worker
  - role: worker
