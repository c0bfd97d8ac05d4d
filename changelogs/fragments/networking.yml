---
major_changes:
  - calico - manage BGP peers, passwords, filters, route reflectors and Service ranges, and prove every session.
  - calico - add ``calico_felix``, ``calico_wireguard`` and ``calico_dataplane``. WireGuard and eBPF have not carried
    traffic in a test.
  - calico - move pods to a new range with ``calico_retire_pools`` and ``calico_retire_evict``.
minor_changes:
  - calico - add ``calico_whisker``, ``calico_image_digests``, ``cni_proof_timeout`` and pools for LoadBalancers.
  - calico - change the encapsulation and BGP one after the other, in the safe order.
  - install - add ``cni_extra_objects``, and refuse policy in it that would stop DNS or the network's own pods.
  - rollback - put back only the changed fields of an object that has other writers.
  - doctor - report leaked addresses, a locked datastore, BGP sessions that are down and lost route reflectors. Apply
    ``rbac.yaml`` again for these.
