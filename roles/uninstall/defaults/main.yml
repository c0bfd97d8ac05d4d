---
# `make generate` writes the defaults from plugins/plugin_utils/settings.
# "" means unset. The collection-wide cni_* variables are in meta/argument_specs.yml.

# Whether to delete Calico's CRDs too, and with them every pool and Calico policy.
uninstall_crds: false

# Whether to strip the operator's finalizers where it does not release them itself.
uninstall_strip_finalizers: false

# Whether to clean the cluster's hosts in cni_linux_nodes and cni_windows_nodes.
uninstall_clean_nodes: true
