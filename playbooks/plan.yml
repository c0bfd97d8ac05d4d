---
- name: Plan the pod network
  hosts: "{{ cni_hosts | default('cni_clusters' if 'cni_clusters' in groups else 'localhost', true) }}"
  gather_facts: false
  vars:
    _cni_playbook: plan
  tasks:
    - name: Plan, and report whatever happens
      block:
        - name: Plan and check
          ansible.builtin.import_role:
            name: podnet.cni.preflight

        - name: Note that every step ran
          podnet.cni._step:
            name: complete
      always:
        - name: Report
          podnet.cni._step:
            name: finish
          delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
