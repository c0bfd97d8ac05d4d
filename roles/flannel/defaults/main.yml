---
# `make generate` writes the defaults from plugins/plugin_utils/settings.
# "" means unset. The collection-wide cni_* variables are in meta/argument_specs.yml.

# From v0.22.0. Default: the installed one, else the newest.
flannel_version: ""

# The sha256 of kube-flannel.yml, by that name, for a release or a copy that is not pinned.
flannel_checksums: ""

# How traffic crosses nodes. Default: vxlan.
flannel_backend: ""

# The backend's UDP port. Default: 8472 for vxlan, or 4789 with Windows; 51820 for wireguard.
flannel_port: ""

# The VXLAN identifier. Default: 1, or 4096 with Windows.
flannel_vni: ""

# What carries traffic between nodes. Default: the default route's.
flannel_interface: ""

# The pods' MTU. Default: each node detects it.
flannel_mtu: ""

# Deep-merged into net-conf.json, last. A null removes a key.
flannel_net_conf_override: ""

# The registry of the manifest's images. Default: cni_registry_map, then cni_registry.
flannel_registry: ""

# Pull secrets, in the namespace kube-flannel, or kube-system for Canal.
flannel_image_pull_secrets: ""

# The DaemonSet's tolerations, in place of upstream's.
flannel_tolerations: ""

# Labels that the DaemonSet's nodes must have, besides being Linux.
flannel_node_selector: ""

# The DaemonSet's priority class. Default: system-node-critical.
flannel_priority_class: ""

# How the DaemonSet's pods are replaced. Default: RollingUpdate.
flannel_update_strategy: ""

# How many nodes a rolling update takes at a time. Default: 1.
flannel_max_unavailable: ""
