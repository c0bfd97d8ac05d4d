---
- name: Probe the pod network
  podnet.cni._step:
    name: verify
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: verify_result
