---
- name: Start the scenario's lab
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Start the process that holds the lab
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", -m, tests.lab.scenario, start]
        chdir: "{{ playbook_dir }}/../../.."
      changed_when: true
