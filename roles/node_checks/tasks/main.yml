---
- name: Check the Linux hosts
  tags: node_checks
  block:
    - name: Run the tasks of cni_tasks_before
      ansible.builtin.include_tasks: "{{ _node_checks_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'before', 'node_checks') }}"
      loop_control:
        loop_var: _node_checks_own_tasks

    - name: Do the role's own work
      ansible.builtin.import_tasks: work.yml

    - name: Run the tasks of cni_tasks_after
      ansible.builtin.include_tasks: "{{ _node_checks_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'after', 'node_checks') }}"
      loop_control:
        loop_var: _node_checks_own_tasks
