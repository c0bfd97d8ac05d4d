---
- name: Stop the scenario's lab
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Stop the process that holds the lab
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", -m, tests.lab.scenario, stop]
        chdir: "{{ playbook_dir }}/../../.."
      changed_when: true
