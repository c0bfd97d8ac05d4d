---
# A class-based TKG cluster, in the form that `tanzu cluster create --dry-run` writes. As it stands, it gets Antrea.
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: demo
  namespace: default
  labels:
    tkg.tanzu.vmware.com/cluster-name: demo
spec:
  clusterNetwork:
    pods:
      cidrBlocks: [100.96.0.0/16]
    services:
      cidrBlocks: [100.64.0.0/16]
  topology:
    class: tkg-vsphere-default-v1.1.0
    version: v1.26.5+vmware.2-tkg.1
    controlPlane:
      replicas: 1
    variables:
      - name: cni
        value: antrea
    workers:
      machineDeployments:
        - name: md-0
          class: tkg-worker
          replicas: 2
