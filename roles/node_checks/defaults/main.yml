---
# `make generate` writes the defaults from plugins/plugin_utils/settings.
# "" means unset. The collection-wide cni_* variables are in meta/argument_specs.yml.

# Whether to check the hosts of cni_linux_nodes at all.
node_checks_enabled: true

# Whether to become root, which some of the checks need.
node_checks_become: true

# Whether to try the CNI's ports between the nodes.
node_checks_ports: true
