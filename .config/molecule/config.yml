---
# What all scenarios share. docs/testing.md says how to add one.
prerun: false
role_name_check: 1
driver:
  name: default
  options:
    managed: true
platforms:
  - name: localhost
provisioner:
  name: ansible
  options:
    diff: true
  env:
    ANSIBLE_COLLECTIONS_PATH: ${LAB_COLLECTIONS:-.build/collections}
  inventory:
    host_vars:
      localhost:
        ansible_connection: local
        ansible_python_interpreter: "{{ ansible_playbook_python }}"
  playbooks:
    create: ../../tests/lab/molecule/create.yml
    destroy: ../../tests/lab/molecule/destroy.yml
verifier:
  name: testinfra
  options:
    # Otherwise testinfra would SSH to every inventory host, and those have placeholder addresses.
    hosts: local://
scenario:
  test_sequence:
    - create
    - check
    - verify ../../tests/lab/molecule/after_check
    - converge
    - idempotence
    - verify
    - destroy
