---
- name: Install the pod network
  hosts: "{{ cni_hosts | default('cni_clusters' if 'cni_clusters' in groups else 'localhost', true) }}"
  serial: "{{ query('podnet.cni._fleet', 'serial') }}"
  gather_facts: false
  vars:
    _cni_playbook: install
  tasks:
    - name: Stop if a canary or too many clusters failed
      ansible.builtin.meta: end_play
      when: lookup('podnet.cni._fleet', 'stop')

    - name: Install, and report whatever happens
      block:
        # One task for both, as even a skipped task costs a process.
        - name: Wait for the cluster, and check its Linux hosts
          ansible.builtin.include_role:
            name: podnet.cni.{{ _cni_role }}
          vars:
            _cni_needs:
              tkg_cluster: "{{ cni_management_kubeconfig | default('') }}"
              node_checks: "{{ groups.cni_linux_nodes | default([]) }}"
          loop: "{{ _cni_needs | dict2items | selectattr('value') | map(attribute='key') | list }}"
          loop_control:
            loop_var: _cni_role
            extended: true

        - name: Plan and check
          ansible.builtin.import_role:
            name: podnet.cni.preflight

        - name: Run the roles that the plan needs
          ansible.builtin.include_role:
            name: podnet.cni.{{ _cni_role }}
          loop: "{{ preflight_result.roles }}"
          loop_control:
            loop_var: _cni_role
            # Else Ansible merges the includes of clusters with different lists, and their order is lost.
            extended: true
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
