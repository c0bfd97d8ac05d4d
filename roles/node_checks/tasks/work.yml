---
- name: Find the hosts of this cluster's Linux nodes
  podnet.cni._step:
    name: node_checks
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: node_checks_result

- name: Check them
  ansible.builtin.include_tasks: round.yml
  loop: [inspect, reach, stop]
  loop_control:
    loop_var: _node_checks_round
  when: node_checks_result.orders | default([]) | length > 0
