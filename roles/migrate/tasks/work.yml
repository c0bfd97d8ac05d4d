---
- name: Assess, and take the step that is asked for
  podnet.cni._step:
    name: migrate
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: migrate_result
