---
- name: Install the operator
  podnet.cni._step:
    name: tigera_operator
    provider: calico
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: tigera_operator_result
