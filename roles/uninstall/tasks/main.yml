---
- name: Remove the CNI from the cluster
  podnet.cni._step:
    name: uninstall
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: uninstall_result

- name: Clean the Windows nodes
  ansible.builtin.include_role:
    name: podnet.cni.windows_hns
    tasks_from: clean
  when: uninstall_result.windows

- name: Clean the Linux nodes
  ansible.builtin.include_tasks: linux.yml
  when: uninstall_result.linux | length > 0
