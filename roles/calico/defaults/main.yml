---
# `make generate` writes the defaults from plugins/plugin_utils/settings.
# "" means unset. The collection-wide cni_* variables are in meta/argument_specs.yml.

# From v3.26.0 to v3.32. Default: the installed one, else the newest that fits the Kubernetes.
calico_version: ""

# The sha256 of each manifest by file name, for a release or a copy that is not pinned.
calico_checksums: ""

# The registry of Calico's images. Default: cni_registry_map, then cni_registry.
calico_registry: ""

# Takes the place of `calico` in image names.
calico_image_path: ""

# Put before each image's name.
calico_image_prefix: ""

# Pull secrets, in the namespace tigera-operator, for Calico's images.
calico_image_pull_secrets: ""

# Pools in the Installation's own form: cidr, and optionally name, blockSize, encapsulation, natOutgoing, nodeSelector
# and other fields. Default: one for each of cni_pod_cidrs.
calico_ip_pools: ""

# The prefix length of IPv4 blocks, 20 to 32. Default: 26.
calico_block_size: ""

# That of IPv6 blocks, 116 to 128. Default: 122.
calico_block_size_ipv6: ""

# How traffic crosses nodes. Default: VXLANCrossSubnet, or VXLAN with Windows.
calico_encapsulation: ""

# Whether to NAT traffic that leaves. Default: true.
calico_nat_outgoing: ""

# The nodes that use the pools. Default: all().
calico_pool_node_selector: ""

# Whether BGP runs. Default: true, or false with Windows.
calico_bgp: ""

# The pods' MTU. Default: Calico detects it.
calico_mtu: ""

# How a node's address is found: kubernetes-internal-ip (the default), first-found, interface=REGEX, skip-
# interface=REGEX, can-reach=HOST or cidr=RANGE,RANGE.
calico_address_detection: ""

# The same for IPv6, where there is an IPv6 pool.
calico_address_detection_ipv6: ""

# Tolerations of Calico's controllers and API server.
calico_control_plane_tolerations: ""

# Their node selector.
calico_control_plane_node_selector: ""

# Typha's tolerations.
calico_typha_tolerations: ""

# Typha's node selector.
calico_typha_node_selector: ""

# calico-node's tolerations.
calico_node_tolerations: ""

# calico-node's node selector.
calico_node_selector: ""

# Whether to create the APIServer; false never removes one. Default: true, except where Calico already runs without
# one and Windows does not need it.
calico_apiserver: ""

# Deep-merged into the Installation's spec, last. A null removes a field.
calico_installation_override: ""

# Deep-merged into the APIServer's spec. A null removes a field.
calico_apiserver_override: ""

# containerd's CNI bin_dir on Windows nodes. Default: C:\opt\cni\bin.
calico_windows_cni_bin_dir: ""

# containerd's CNI conf_dir on Windows nodes. Default: C:\etc\cni\net.d.
calico_windows_cni_conf_dir: ""
