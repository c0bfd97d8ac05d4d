---
- name: Try to bring the Windows nodes up
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Keep the failure for the verifier, in the report
      block:
        - name: Work on all three at once
          ansible.builtin.import_role:
            name: podnet.cni.windows_hns
      rescue:
        - name: Show it
          ansible.builtin.debug:
            var: ansible_failed_result.msg
