---
# `make generate` writes the defaults from plugins/plugin_utils/settings.
# "" means unset. The collection-wide cni_* variables are in meta/argument_specs.yml.

# The Calico release, from v3.26.0 to v3.32. When unset it is the installed one, and on a first install the newest
# that upstream tested on the cluster's Kubernetes.
calico_version: ""

# The sha256 of each manifest by file name, for a release or a copy that is not pinned.
calico_checksums: ""

# The registry of Calico's images. When unset it comes from cni_registry_map, then from cni_registry.
calico_registry: ""

# The path between the registry and each image's name.
calico_image_path: ""

# Text to put before each image's name, such as oss- for oss-node.
calico_image_prefix: ""

# Pull secrets, in the namespace tigera-operator, for Calico's images.
calico_image_pull_secrets: ""

# The pools, in the Installation's own form: cidr, and optionally name, blockSize, encapsulation, natOutgoing,
# nodeSelector and other fields. When unset there is one for each of cni_pod_cidrs.
calico_ip_pools: ""

# The prefix length of the IPv4 blocks that nodes are given.
calico_block_size: ""

# The prefix length of the IPv6 blocks that nodes are given.
calico_block_size_ipv6: ""

# How pod traffic crosses between nodes. With Windows nodes, and on most clouds, the default is VXLAN.
calico_encapsulation: ""

# Whether traffic that leaves the pools takes its node's address.
calico_nat_outgoing: ""

# A Calico selector of the nodes that take addresses from the pools.
calico_pool_node_selector: ""

# Whether BGP runs. With Windows nodes the default is false.
calico_bgp: ""

# The pods' MTU. When unset, Calico detects it.
calico_mtu: ""

# How calico-node finds its node's IPv4 address: kubernetes-internal-ip, first-found, interface=REGEX, skip-
# interface=REGEX, can-reach=HOST or cidr=RANGE,RANGE.
calico_address_detection: ""

# How calico-node finds its node's IPv6 address, in the words of calico_address_detection. The default is first-found
# unless every Linux node reports an IPv6 InternalIP.
calico_address_detection_ipv6: ""

# The tolerations of Calico's controllers and API server. The operator would give them to Typha too, so a run that
# sets them also writes Typha's own.
calico_control_plane_tolerations: ""

# Labels that the nodes of Calico's controllers and API server must have.
calico_control_plane_node_selector: ""

# The tolerations of Typha's pods. Upstream's tolerate every taint.
calico_typha_tolerations: ""

# Labels that the nodes of Typha's pods must have.
calico_typha_node_selector: ""

# The tolerations of calico-node. Upstream's tolerate every taint.
calico_node_tolerations: ""

# Labels that a node must have to get calico-node, and so a pod network.
calico_node_selector: ""

# Whether to create the APIServer; false never removes one. The default is false where Calico already runs without one
# and Windows does not need it.
calico_apiserver: ""

# Fields to merge into the Installation's spec, after all other variables. A null removes a field.
calico_installation_override: ""

# Fields to merge into the APIServer's spec. A null removes a field.
calico_apiserver_override: ""

# The nodes' AS number.
calico_as_number: ""

# Whether every node peers with every other. It is turned off only once each node has another session.
calico_bgp_mesh: ""

# The peers, each a name and the fields of a BGPPeer's spec. A password is given as text. Peers that an earlier run
# made and that are not listed are deleted.
calico_bgp_peers: ""

# The filters, each a name and the fields of a BGPFilter's spec. Filters that an earlier run made and that are not
# listed are deleted.
calico_bgp_filters: ""

# The nodes that are route reflectors, with which all others peer.
calico_route_reflectors: ""

# The Service ranges to announce, as lists under cluster_ips, external_ips and load_balancer_ips. cluster_ips: true
# stands for the cluster's service ranges, and an empty list for none.
calico_advertise: ""

# Fields to merge into the FelixConfiguration `default`. A null removes a field.
calico_felix: ""

# Whether pod traffic between Linux nodes is encrypted.
calico_wireguard: ""

# The Linux nodes' dataplane. BPF takes kube-proxy's place, and the others bring it back.
calico_dataplane: ""

# Whether Goldmane and Whisker run, which collect and show flow logs. From 3.30.
calico_whisker: ""

# Whether the operator and Calico's images are pinned to the digests that their registry has, by an ImageSet.
calico_image_digests: ""

# The ranges of pools to close, and to remove once nothing holds their addresses.
calico_retire_pools: ""

# Whether to empty those pools by evicting their pods, node by node and within disruption budgets. A pod without a
# controller, or with data in an emptyDir, is only named.
calico_retire_evict: false

# containerd's CNI bin_dir on Windows nodes.
calico_windows_cni_bin_dir: ""

# containerd's CNI conf_dir on Windows nodes.
calico_windows_cni_conf_dir: ""

# Calico 3.26 only: how a Windows node finds its address, such as cidr=192.0.2.0/24. A first install follows
# calico_address_detection. From 3.27 the operator always does.
calico_windows_address_detection: ""
