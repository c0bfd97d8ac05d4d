---
- name: Install Flannel and wait for the Linux nodes
  podnet.cni._step:
    name: flannel
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: flannel_result
