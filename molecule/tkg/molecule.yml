---
# The sample TKG cluster, from "Antrea by default" to Calico, through its management cluster.
scenario:
  name: tkg
  test_sequence:
    - create
    - prepare
    - check
    - verify ../../tests/lab/molecule/after_check
    - converge
    - idempotence
    - verify
    - destroy
