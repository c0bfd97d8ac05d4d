---
- name: Configure Calico and wait for the Linux nodes
  podnet.cni._step:
    name: calico
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: calico_result
