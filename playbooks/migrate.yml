---
- name: Migrate a running cluster to Calico
  hosts: "{{ cni_hosts | default('cni_clusters' if 'cni_clusters' in groups else 'localhost', true) }}"
  serial: "{{ query('podnet.cni._fleet', 'serial') }}"
  gather_facts: false
  vars:
    _cni_playbook: migrate
  tasks:
    - name: Migrate, and report whatever happens
      # The first task goes by the tags, and says so if they select nothing.
      tags: always
      block:
        - name: Choose the roles
          podnet.cni._playbook:
            name: start
          delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
          register: _cni_start

        - name: Assess, and take the step that is asked for
          ansible.builtin.include_role:
            name: podnet.cni.{{ _cni_role.name }}
            tasks_from: "{{ _cni_role.tasks }}"
          loop: "{{ _cni_start.next.roles | default([]) }}"
          loop_control:
            loop_var: _cni_role
            label: "{{ _cni_role.name }}"
            # Else Ansible merges the includes of clusters with different lists, and their order is lost.
            extended: true
          tags: migrate
      rescue:
        - name: Note the failure
          podnet.cni._playbook:
            name: failed
      always:
        - name: Report
          podnet.cni._playbook:
            name: finish
          delegate_to: "{{ cni_delegate_to | default(omit, true) }}"

- name: Close the run
  ansible.builtin.import_playbook: _close.yml
