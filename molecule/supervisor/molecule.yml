---
# A Supervisor's Windows pool that is denied three times over: for its selector, its CNI, and its image's library.
scenario:
  name: supervisor
  test_sequence:
    - create
    - converge
    - verify
    - destroy
