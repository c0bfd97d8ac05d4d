---
- name: Write each role's result to a file
  hosts: all
  gather_facts: false
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
  tasks:
    - name: Write it
      ansible.builtin.copy:
        dest: "{{ playbook_dir }}/{{ item }}.json"
        content: "{{ lookup('ansible.builtin.vars', item) | to_json }}"
        mode: "0600"
      loop: "{{ query('ansible.builtin.varnames', '^[a-z_]+_result$') }}"
      changed_when: false
      diff: false
