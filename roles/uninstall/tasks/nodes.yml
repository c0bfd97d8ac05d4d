---
- name: Clean the Windows nodes
  ansible.builtin.include_role:
    name: podnet.cni.windows_hns
    tasks_from: clean
  when: uninstall_result.windows

# One node's failure must not keep the others from being cleaned. The next task reports it.
- name: Remove the CNI's files, interfaces, routes and rules
  podnet.cni._clean_node:
    provider: "{{ _uninstall_host.provider }}"
    pod_cidrs: "{{ _uninstall_host.pod_cidrs }}"
    machine_id: "{{ _uninstall_host.machine_id }}"
  delegate_to: "{{ _uninstall_host.host | default(omit) }}"
  become: true
  ignore_unreachable: true
  ignore_errors: true
  loop: "{{ uninstall_result.linux }}"
  loop_control:
    loop_var: _uninstall_host
    label: "{{ _uninstall_host.node }}"
  register: uninstall_linux

- name: Report on the nodes
  podnet.cni._step:
    name: nodes_cleaned
    inputs:
      outcomes: "{{ uninstall_linux.results | default([]) }}"
      linux: "{{ uninstall_result.linux }}"
      windows: "{{ uninstall_result.windows }}"
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: uninstall_result
