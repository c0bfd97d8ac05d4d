---
# Flannel on three real nodes: first with an image missing, then with a port, VNI and MTU of its own.
scenario:
  name: nodes_flannel
  test_sequence:
    - create
    - verify ../nodes_shared/before
    - verify before
    - converge
    - verify ../nodes_shared/after
    - verify
    - verify ../nodes_shared/changes
    - verify ../nodes_shared/last
    - destroy
