---
- name: Plan and check
  podnet.cni._step:
    name: preflight
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: preflight_result
