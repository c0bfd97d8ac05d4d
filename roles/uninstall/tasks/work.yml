---
- name: Remove the CNI from the cluster
  podnet.cni._step:
    name: uninstall
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: uninstall_result

- name: Clean the nodes
  ansible.builtin.include_tasks: nodes.yml
  when: uninstall_result.windows | default(false) or uninstall_result.linux | default([]) | length > 0
