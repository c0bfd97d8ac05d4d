---
# Calico on three real nodes, and then one fault after another in the network beneath it.
scenario:
  name: nodes_calico
  test_sequence:
    - create
    - verify ../nodes_shared/before
    - converge
    - verify ../nodes_shared/after
    - verify
    - verify ../nodes_shared/changes
    - verify ../nodes_shared/last
    - destroy
