---
# What podnet.cni.install renders by default for the lab's cluster.
apiVersion: v1
kind: List
items:
  - apiVersion: operator.tigera.io/v1
    kind: Installation
    metadata:
      name: default
    spec:
      calicoNetwork:
        nodeAddressAutodetectionV4:
          kubernetes: NodeInternalIP
        ipPools:
          - cidr: 100.96.0.0/11
            blockSize: 26
            encapsulation: VXLANCrossSubnet
            natOutgoing: Enabled
            nodeSelector: all()
  - apiVersion: operator.tigera.io/v1
    kind: APIServer
    metadata:
      name: default
    spec: {}
