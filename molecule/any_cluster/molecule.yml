---
# Installs Calico on the cluster of MOLECULE_KUBECONFIG and leaves it there; without that variable, on the lab's.
scenario:
  name: any_cluster
  test_sequence:
    - create
    - check
    - converge
    - idempotence
    - verify
    - destroy
