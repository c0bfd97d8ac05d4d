---
- name: Install kube-proxy for Windows
  tags: kube_proxy_windows
  block:
    - name: Run the tasks of cni_tasks_before
      ansible.builtin.include_tasks: "{{ _kube_proxy_windows_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'before', 'kube_proxy_windows') }}"
      loop_control:
        loop_var: _kube_proxy_windows_own_tasks

    - name: Do the role's own work
      ansible.builtin.import_tasks: work.yml

    - name: Run the tasks of cni_tasks_after
      ansible.builtin.include_tasks: "{{ _kube_proxy_windows_own_tasks }}"
      loop: "{{ query('podnet.cni._own_tasks', 'after', 'kube_proxy_windows') }}"
      loop_control:
        loop_var: _kube_proxy_windows_own_tasks
