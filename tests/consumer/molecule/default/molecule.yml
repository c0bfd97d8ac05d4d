---
# Someone else's project, which uses each role alone. tests/integration/test_own_play.py copies it out of the
# checkout, and gives it an inventory and the installed tarball.
prerun: false
role_name_check: 1
driver:
  name: default
  options:
    managed: false
platforms:
  - name: localhost
provisioner:
  name: ansible
  options:
    diff: true
  ansible_args:
    - --skip-tags=retire
  env:
    ANSIBLE_COLLECTIONS_PATH: ${INSTALLED_COLLECTIONS}
  inventory:
    links:
      hosts: ../../inventory.json
verifier:
  name: ansible
scenario:
  test_sequence:
    - converge
    - idempotence
    - verify
