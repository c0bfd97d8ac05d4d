---
- name: Turn TKG's own CNI off in a cluster's file
  hosts: "{{ cni_hosts | default('cni_clusters' if 'cni_clusters' in groups else 'localhost', true) }}"
  gather_facts: false
  vars:
    _cni_playbook: prepare
  tasks:
    - name: Prepare, and report whatever happens
      block:
        - name: Rewrite the file
          podnet.cni._step:
            name: prepare
          delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
          # The clusters of a fleet may share one file.
          throttle: 1

        - name: Note that every step ran
          podnet.cni._step:
            name: complete
      always:
        - name: Report
          podnet.cni._step:
            name: finish
