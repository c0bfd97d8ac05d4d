---
- name: Install the tigera-operator
  tags: tigera_operator
  block:
    - name: Run the tasks of cni_tasks_before
      ansible.builtin.include_tasks: "{{ _tigera_operator_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'before', 'tigera_operator') }}"
      loop_control:
        loop_var: _tigera_operator_own_tasks

    - name: Do the role's own work
      ansible.builtin.import_tasks: work.yml

    - name: Run the tasks of cni_tasks_after
      ansible.builtin.include_tasks: "{{ _tigera_operator_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'after', 'tigera_operator') }}"
      loop_control:
        loop_var: _tigera_operator_own_tasks
