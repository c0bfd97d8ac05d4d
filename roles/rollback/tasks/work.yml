---
- name: Put the earlier objects back
  podnet.cni._step:
    name: rollback
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: rollback_result
