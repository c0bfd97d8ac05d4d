---
# The step decides, the nodes act and report, and so on until the step has no more orders.
- name: Decide what the nodes need next
  podnet.cni._step:
    name: "{{ _windows_hns_step }}"
    inputs:
      batch: "{{ _windows_hns_batch }}"
      outcomes: >-
        {{ (windows_hns_inventory.results | default([]) + windows_hns_direct.results | default([]))
           | map(attribute='outcome') | list }}
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: windows_hns_round

- name: Carry the orders out
  ansible.builtin.include_tasks: orders.yml
  when: windows_hns_round.more | default(false)
