# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
from __future__ import annotations

DOCUMENTATION = """
module: cluster_info
short_description: Read a cluster's ranges, endpoint, pools and the CNI that it will really get
description:
  - Reads a file, a Cluster on a management cluster or vSphere Supervisor, or a running cluster.
  - A file may hold a Cluster API Cluster (v1beta1 or v1beta2; TKG's, a Supervisor's or a plain one), a
    TanzuKubernetesCluster, a flat tanzu config, or the config of RKE1, RKE2, k3s, kubeadm or kind, as YAML or JSON.
    Also kubespray's group_vars, as a file or a folder.
  - The values are the effective ones, with the distribution's defaults filled in.
  - With C(delegate_to), API calls are made from that host.
author: The podnet.cni maintainers (!UNKNOWN)
extends_documentation_fragment:
  - podnet.cni.description
  - podnet.cni.kube_auth
options:
  src:
    description:
      - The file to read. No cluster is contacted then.
      - Without it, the Cluster is read from the API that the credentials reach. If that serves no Cluster API, and
        neither O(name) nor O(namespace) is given, it describes itself.
    type: path
  running:
    description: Describe the cluster that the credentials reach, even if it is a management cluster.
    type: bool
    default: false
attributes:
  check_mode:
    description: It only reads.
    support: full
  diff_mode:
    description: It changes nothing.
    support: N/A
  idempotent:
    description: It never reports a change.
    support: full
seealso:
  - module: podnet.cni.tkg_cni
"""

EXAMPLES = """
- name: Read what the tanzu CLI wrote
  podnet.cni.cluster_info:
    src: cluster.yaml
  register: info

- name: Insist that TKG will leave the CNI to us
  ansible.builtin.assert:
    that: info.cluster.cni == 'none'
    fail_msg: "{{ info.cluster.cni_reason }}"

- name: Read a clusterctl template
  podnet.cni.cluster_info:
    src: cluster-template.yaml
    variables:
      CLUSTER_NAME: shop
      POD_CIDR: [10.8.0.0/16]

- name: Read a Cluster from its management cluster
  podnet.cni.cluster_info:
    kubeconfig: ~/.kube/management.yaml
    name: shop
    namespace: retail
"""

RETURN = """
cluster:
  description: The cluster. A value that the description does not give is null.
  type: dict
  returned: success
  contains:
    kind:
      description:
        - The format, or the distribution.
        - One of V(tkg-cluster), V(vks-cluster), V(capi-cluster), V(tkc), V(tanzu-config), V(rke1), V(rke2), V(k3s),
          V(kubeadm), V(kubespray), V(kind), V(microk8s) and V(running).
      type: str
    source:
      description: The file or object that was read.
      type: str
    name:
      description: The cluster's name.
      type: str
    namespace:
      description: The Cluster's namespace.
      type: str
    pod_cidrs:
      description: The pods' ranges, canonical and in the file's order. Empty where there is no default.
      type: list
      elements: str
      sample: [100.96.0.0/11]
    service_cidrs:
      description: The Services' ranges, likewise.
      type: list
      elements: str
    rewritten_cidrs:
      description: Ranges that were not written canonically, each with C(field), C(written) and C(canonical).
      type: list
      elements: dict
    defaulted:
      description: The names of the values here that are defaults.
      type: list
      elements: str
    unresolved:
      description: Placeholders without a value, which left a value here unknown.
      type: list
      elements: str
    cni:
      description: The CNI that the distribution will really install, or V(none).
      type: str
      sample: antrea
    cni_reason:
      description: What decides the CNI.
      type: str
    api_endpoint:
      description: The API server's address, with its port.
      type: str
      sample: 203.0.113.10:6443
    dns_address:
      description: The address of the cluster's DNS Service.
      type: str
    service_domain:
      description: The cluster's DNS domain.
      type: str
    kubernetes_version:
      description: The version, as it is written.
      type: str
    tkr_name:
      description: The exact name of the Tanzu Kubernetes release.
      type: str
    api_version:
      description: The version of Cluster API's group in which the Cluster is written.
      type: str
      sample: v1beta1
    class_name:
      description: The ClusterClass.
      type: str
    class_namespace:
      description: The ClusterClass's namespace, where the Cluster names one.
      type: str
    images_resolved:
      description: Whether Tanzu's webhook has already chosen the OS images.
      type: bool
    registry:
      description: Where the distribution's own images come from.
      type: str
    proxy:
      description: The nodes' proxy, as C(http), C(https) and C(no_proxy). The URLs carry no credentials.
      type: dict
    management:
      description: Whether it is labelled as a TKG management cluster.
      type: bool
    windows:
      description: Whether it has Windows workers.
      type: bool
    control_plane:
      description: The control plane, in the shape of a pool.
      type: dict
    pools:
      description: The worker pools, each with C(name), C(replicas), C(windows), C(os_image_selector) and C(class_name).
      type: list
      elements: dict
    node_addresses:
      description: The nodes' addresses, where they are known.
      type: list
      elements: str
    platform:
      description: One of V(azure), V(aws), V(gce), V(openstack), V(hcloud), V(oci) and V(vsphere), where it is known.
      type: str
    allocates_node_cidrs:
      description: Whether the controller manager gives each node a range.
      type: bool
    node_mask_ipv4:
      description: The prefix length of a node's IPv4 range.
      type: int
    node_mask_ipv6:
      description: The prefix length of a node's IPv6 range.
      type: int
    unready_timeout:
      description: Seconds that a node may stay NotReady before a MachineHealthCheck replaces it.
      type: int
    network:
      description: The description's own CNI settings, as C(backend), C(port), C(vni), C(interface) and C(mtu).
      type: dict
"""
