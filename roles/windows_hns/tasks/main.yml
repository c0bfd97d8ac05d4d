---
- name: Give the Windows nodes their network
  tags: windows_hns
  block:
    - name: Run the tasks of cni_tasks_before
      ansible.builtin.include_tasks: "{{ _windows_hns_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'before', 'windows_hns') }}"
      loop_control:
        loop_var: _windows_hns_own_tasks

    - name: Do the role's own work
      ansible.builtin.import_tasks: work.yml

    - name: Run the tasks of cni_tasks_after
      ansible.builtin.include_tasks: "{{ _windows_hns_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'after', 'windows_hns') }}"
      loop_control:
        loop_var: _windows_hns_own_tasks
