---
- name: Bootstrap HNS where a restart was not enough
  ansible.builtin.include_role:
    name: podnet.cni.windows_hns
  vars:
    _windows_hns_only: "{{ doctor_result.hns_nodes }}"

- name: Diagnose again
  podnet.cni._step:
    name: doctor_again
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: doctor_result
