---
- name: Diagnose a cluster that has a fault
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Run doctor, which must fail
      block:
        - name: Diagnose
          ansible.builtin.import_role:
            name: podnet.cni.doctor
      rescue:
        - name: Show why
          ansible.builtin.debug:
            var: doctor_result.msg

    - name: Check that it did
      ansible.builtin.assert:
        that: doctor_result is failed
