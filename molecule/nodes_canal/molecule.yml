---
# Canal on three real nodes, and then a node without policy and one without Services.
scenario:
  name: nodes_canal
  test_sequence:
    - create
    - verify ../nodes_shared/before
    - converge
    - verify ../nodes_shared/after
    - verify
    - verify ../nodes_shared/last
    - destroy
