---
- name: Diagnose the pod network
  hosts: "{{ cni_hosts | default('cni_clusters' if 'cni_clusters' in groups else 'localhost', true) }}"
  serial: "{{ query('podnet.cni._fleet', 'serial') }}"
  gather_facts: false
  vars:
    _cni_playbook: doctor
  tasks:
    - name: Stop if a canary or too many clusters failed
      ansible.builtin.meta: end_play
      when: lookup('podnet.cni._fleet', 'stop')

    - name: Diagnose, and report whatever happens
      block:
        - name: Check the Linux hosts
          ansible.builtin.include_role:
            name: podnet.cni.node_checks
          when: groups.cni_linux_nodes | default([]) | length > 0 and doctor_from_bundle | default('', true) | length == 0

        - name: Diagnose
          ansible.builtin.import_role:
            name: podnet.cni.doctor
      rescue:
        - name: Note the failure
          podnet.cni._step:
            name: failed
      always:
        - name: Report
          podnet.cni._step:
            name: finish
          delegate_to: "{{ cni_delegate_to | default(omit, true) }}"

- name: Close the run
  ansible.builtin.import_playbook: _close.yml
