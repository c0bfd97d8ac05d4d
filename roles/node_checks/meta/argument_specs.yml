---
# `make generate` writes the options of `main` from plugins/plugin_utils/settings.
argument_specs:
  main:
    short_description: Check Linux nodes over SSH
    description:
      - Checks br_netfilter, forwarding, the MTU, leftover CNI files, containerd's proxy and the ports
        between nodes, on the hosts of the group cni_linux_nodes that are nodes of the cluster.
      - It changes nothing. It takes the variables of the role preflight too, as it checks against the
        same plan.
    options:
      cni_host_mtu:
        description:
          - The MTU between nodes, to check the pods' against. Node checks measure it too.
          - Takes a whole number from 576 to 65535.
        type: raw
      node_checks_enabled:
        description:
          - Whether to check the hosts of cni_linux_nodes at all.
          - Takes true or false.
        type: raw
        default: true
      node_checks_become:
        description:
          - Whether to become root, which some of the checks need.
          - Takes true or false.
        type: raw
        default: true
      node_checks_ports:
        description:
          - Whether to try the CNI's ports between the nodes.
          - Takes true or false.
        type: raw
        default: true
