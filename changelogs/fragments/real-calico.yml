---
minor_changes:
  - plan, doctor, verify, uninstall - work on a newer Calico than the collection knows, and on native v3 CRDs.
  - tigera_operator - add ``tigera_operator_dns_policy``, for an API endpoint that is a name.
bugfixes:
  - install - wait for Typha, the CSI driver, Goldmane and Whisker, which the operator's status does not cover.
  - install - finish on Calico v3.26.2 and v3.27.1, whose operators install the patch release before.
  - install - stop before any write on a pool that Canal left, a missing ``podSubnet``, a missing ImageSet, and a pool
    change without an APIServer.
  - install - stop before installing Flannel on a new cluster that has too few node ranges.
  - install - warn that a new ``flannel_mtu`` needs the nodes restarted.
  - calico - take the IPv6 address from the Node only where every node reports one.
  - calico - keep Typha's tolerations when the control plane's are set.
  - calico - give a further pool a name of its own and the live pool's encapsulation, and let it lie outside the pod range.
  - doctor - tell missing RBAC from a stale token, and do not call a cluster broken for lacking an APIServer.
  - verify, node_checks - agree on the ports that are needed.
  - all roles - trust an intermediate CA, and a CA that states no key usage, as kubectl does.
  - uninstall - remove the condition ``NetworkUnavailable`` that calico-node leaves, which kept the nodes tainted.
