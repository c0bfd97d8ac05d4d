---
- name: Install the operator
  podnet.cni._step:
    name: tigera_operator
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: tigera_operator_result
