---
- name: Wait for the cluster
  tags: tkg_cluster
  block:
    - name: Run the tasks of cni_tasks_before
      ansible.builtin.include_tasks: "{{ _tkg_cluster_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'before', 'tkg_cluster') }}"
      loop_control:
        loop_var: _tkg_cluster_own_tasks

    - name: Do the role's own work
      ansible.builtin.import_tasks: work.yml

    - name: Run the tasks of cni_tasks_after
      ansible.builtin.include_tasks: "{{ _tkg_cluster_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'after', 'tkg_cluster') }}"
      loop_control:
        loop_var: _tkg_cluster_own_tasks
