---
- name: Install Canal and wait for the Linux nodes
  podnet.cni._step:
    name: canal
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: canal_result
