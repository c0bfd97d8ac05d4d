---
# The least that podnet.cni.doctor needs to make every check. It can change nothing, and read no Secret.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: podnet-cni-doctor
  namespace: kube-system
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: podnet-cni-doctor
rules:
  - apiGroups: [""]
    resources: [nodes, events]
    verbs: [list]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list]
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get]
  # Of calico-system, for finalizers that nothing will release.
  - apiGroups: [""]
    resources: [serviceaccounts]
    verbs: [list]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames:
      - calico-config
      - calico-windows-config
      - canal-config
      - kube-proxy
      - kubeadm-config
      - kubernetes-services-endpoint
      - podnet-cni-migration
      - rke2-canal-config
    verbs: [get]
  # Flannel's namespace differs from one installer to the next.
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [kube-flannel-cfg]
    verbs: [list]
  - apiGroups: [apps]
    resources: [daemonsets, deployments]
    verbs: [list]
  - apiGroups: [apps]
    resources: [deployments]
    resourceNames: [tigera-operator]
    verbs: [get]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies, servicecidrs]
    verbs: [list]
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    resourceNames: [v3.projectcalico.org]
    verbs: [get]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
    verbs: [list]
  # For finalizers, and for whether calico-node may renew the plugin's token.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles, clusterrolebindings, roles, rolebindings]
    verbs: [list]
  - apiGroups: [operator.tigera.io]
    resources: [installations]
    resourceNames: [default]
    verbs: [get]
  - apiGroups: [operator.tigera.io]
    resources: [apiservers, goldmanes, tigerastatuses, whiskers]
    verbs: [list]
  # The second group is for a Calico with native v3 CRDs.
  - apiGroups: [crd.projectcalico.org, projectcalico.org]
    resources: [bgppeers, blockaffinities, caliconodestatuses, ipamblocks, ippools]
    verbs: [list]
  - apiGroups: [crd.projectcalico.org, projectcalico.org]
    resources: [bgpconfigurations, clusterinformations, felixconfigurations, ipamconfigs, ipamconfigurations]
    resourceNames: [default]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: podnet-cni-doctor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: podnet-cni-doctor
subjects:
  - kind: ServiceAccount
    name: podnet-cni-doctor
    namespace: kube-system
---
# Apart, so that you can bind it with a RoleBinding in each of the network's namespaces instead.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: podnet-cni-doctor-logs
rules:
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: podnet-cni-doctor-logs
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: podnet-cni-doctor-logs
subjects:
  - kind: ServiceAccount
    name: podnet-cni-doctor
    namespace: kube-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: podnet-cni-doctor
  namespace: kube-system
rules:
  # The cluster's DNS.
  - apiGroups: [""]
    resources: [services]
    verbs: [list]
  # kube-vip's.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [plndr-cp-lock]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: podnet-cni-doctor
  namespace: kube-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: podnet-cni-doctor
subjects:
  - kind: ServiceAccount
    name: podnet-cni-doctor
    namespace: kube-system
