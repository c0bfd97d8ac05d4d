---
# What cni_repair needs on top of rbac.yaml for cni-token-stale, pod-security and windows-strict-affinity.
# The repair of windows-hns-deadlock starts privileged pods, and needs an administrator.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: podnet-cni-repair
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [watch, delete, patch]
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [patch]
  - apiGroups: [apps]
    resources: [daemonsets, deployments]
    verbs: [get, watch, patch]
  - apiGroups: [crd.projectcalico.org]
    resources: [ipamconfigs]
    resourceNames: [default]
    verbs: [create, patch]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [podnet-cni]
    verbs: [get, list, watch, update, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: podnet-cni-repair
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: podnet-cni-repair
subjects:
  - kind: ServiceAccount
    name: podnet-cni-doctor
    namespace: kube-system
