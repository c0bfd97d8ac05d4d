---
# Private: every playbook ends by importing this. A single cluster that did well is not in it.
- name: Sum up a fleet or a failure
  hosts: "{{ query('podnet.cni._fleet', 'closing') }}"
  gather_facts: false
  tasks:
    - name: Give each cluster's result
      podnet.cni._close:
        speaker: "{{ ansible_play_batch | first }}"
      tags: always
