---
# `make generate` writes the defaults from plugins/plugin_utils/settings.
# "" means unset. The collection-wide cni_* variables are in meta/argument_specs.yml.

# The Flannel release, from v0.22.0. When unset it is the installed one, and on a first install the newest.
flannel_version: ""

# The sha256 of kube-flannel.yml, by that name, for a release or a copy that is not pinned.
flannel_checksums: ""

# How pod traffic crosses between nodes.
flannel_backend: ""

# The backend's UDP port. The default is 4789 with Windows nodes, and 51820 for wireguard.
flannel_port: ""

# The VXLAN identifier. With Windows nodes the default is 4096.
flannel_vni: ""

# The interface that carries traffic between nodes. When unset it is that of the default route.
flannel_interface: ""

# The pods' MTU. When unset, each node detects it.
flannel_mtu: ""

# Keys to merge into net-conf.json, after all other variables. A null removes a key.
flannel_net_conf_override: ""

# The registry of the manifest's images. When unset it comes from cni_registry_map, then from cni_registry.
flannel_registry: ""

# Pull secrets, in the namespace kube-flannel, or kube-system for Canal.
flannel_image_pull_secrets: ""

# The DaemonSet's tolerations, in place of upstream's.
flannel_tolerations: ""

# Labels that the DaemonSet's nodes must have, besides being Linux.
flannel_node_selector: ""

# The DaemonSet's priority class.
flannel_priority_class: ""

# How the DaemonSet's pods are replaced.
flannel_update_strategy: ""

# How many nodes a rolling update takes at a time.
flannel_max_unavailable: ""
