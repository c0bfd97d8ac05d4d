---
- name: Diagnose
  podnet.cni._step:
    name: doctor
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: doctor_result

- name: Finish the repair on Windows nodes
  ansible.builtin.include_tasks: hns.yml
  when: doctor_result.hns_nodes | default([]) | length > 0
