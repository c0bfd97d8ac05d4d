---
- name: Export the checked plan
  tags: export
  block:
    - name: Run the tasks of cni_tasks_before
      ansible.builtin.include_tasks: "{{ _export_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'before', 'export') }}"
      loop_control:
        loop_var: _export_own_tasks

    - name: Do the role's own work
      ansible.builtin.import_tasks: work.yml

    - name: Run the tasks of cni_tasks_after
      ansible.builtin.include_tasks: "{{ _export_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'after', 'export') }}"
      loop_control:
        loop_var: _export_own_tasks
