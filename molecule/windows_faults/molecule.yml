---
# Three Windows nodes that no run can bring up. Each must be named with its own cause.
scenario:
  name: windows_faults
  test_sequence:
    - create
    - converge
    - idempotence
    - verify
    - destroy
