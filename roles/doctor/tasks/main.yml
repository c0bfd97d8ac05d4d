---
- name: Diagnose the pod network
  tags: doctor
  block:
    - name: Run the tasks of cni_tasks_before
      ansible.builtin.include_tasks: "{{ _doctor_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'before', 'doctor') }}"
      loop_control:
        loop_var: _doctor_own_tasks

    - name: Do the role's own work
      ansible.builtin.import_tasks: work.yml

    - name: Run the tasks of cni_tasks_after
      ansible.builtin.include_tasks: "{{ _doctor_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'after', 'doctor') }}"
      loop_control:
        loop_var: _doctor_own_tasks
