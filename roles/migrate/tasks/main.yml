---
- name: Migrate a running cluster to Calico
  tags: migrate
  block:
    - name: Run the tasks of cni_tasks_before
      ansible.builtin.include_tasks: "{{ _migrate_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'before', 'migrate') }}"
      loop_control:
        loop_var: _migrate_own_tasks

    - name: Do the role's own work
      ansible.builtin.import_tasks: work.yml

    - name: Run the tasks of cni_tasks_after
      ansible.builtin.include_tasks: "{{ _migrate_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'after', 'migrate') }}"
      loop_control:
        loop_var: _migrate_own_tasks
