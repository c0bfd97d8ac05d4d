---
- name: Find the Windows nodes to clean
  podnet.cni._step:
    name: windows_survey
    inputs:
      clean: true
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: windows_hns_survey

- name: Clean them
  ansible.builtin.include_tasks: round.yml
  vars:
    _windows_hns_step: windows_clean
  loop: "{{ windows_hns_survey.batches | default([]) }}"
  loop_control:
    loop_var: _windows_hns_batch
    label: "{{ _windows_hns_batch | map(attribute='node') | join(', ') }}"
