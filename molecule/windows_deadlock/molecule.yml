---
# Three Windows nodes that an install by hand has left deadlocked. Two of them have more faults besides.
scenario:
  name: windows_deadlock
  test_sequence:
    - create
    - check
    - verify ../../tests/lab/molecule/after_check
    - verify before
    - converge
    - idempotence
    - verify
    - destroy
