---
# One host's failure must not keep the others from being checked. The next task reports it.
- name: Visit the Linux hosts to {{ _node_checks_round }}
  podnet.cni._check_node:
    order: "{{ _node_checks_order }}"
  delegate_to: "{{ _node_checks_order.host | default(omit) }}"
  become: "{{ node_checks_result.become | default(false) }}"
  ignore_unreachable: true
  ignore_errors: true
  loop: "{{ node_checks_result.orders | default([]) }}"
  loop_control:
    loop_var: _node_checks_order
    label: "{{ _node_checks_order.node }}"
  register: node_checks_outcomes

- name: Take in what the hosts showed
  podnet.cni._step:
    name: node_checks_round
    inputs:
      round: "{{ _node_checks_round }}"
      outcomes: "{{ node_checks_outcomes.results | default([]) }}"
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: node_checks_result
