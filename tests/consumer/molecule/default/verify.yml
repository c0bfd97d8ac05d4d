---
- name: Diagnose Calico
  hosts: with_calico
  gather_facts: false
  roles: [podnet.cni.doctor]
  post_tasks:
    - name: Read the role's report
      ansible.builtin.assert:
        that: doctor_result.report.doctor.verdict in ['healthy', 'attention']

    - name: Ask the module
      podnet.cni.doctor_info:
      register: site_doctor

    - name: Ask about a change that cannot be made
      podnet.cni.plan_info:
        variables: {calico_block_size: 24}
      register: site_plan

    - name: Read the modules' reports
      ansible.builtin.assert:
        that:
          - site_doctor.verdict == doctor_result.verdict
          - site_plan.errors == ['pool-change']

- name: Check the Linux hosts, of which the inventory has none
  hosts: with_canal
  gather_facts: false
  roles: [podnet.cni.node_checks]
  post_tasks:
    - name: Read the role's report
      ansible.builtin.assert:
        that: node_checks_result.report.status == 'ok'

- name: Rehearse the probes, which a stand-in kubelet cannot run
  hosts: with_canal
  gather_facts: false
  check_mode: true
  roles: [podnet.cni.verify]
  post_tasks:
    - name: Read the role's report
      ansible.builtin.assert:
        that: verify_result.report.status == 'ok'

- name: List what an air-gapped site needs
  hosts: with_calico
  gather_facts: false
  roles: [podnet.cni.mirror]
  post_tasks:
    - name: Read the role's report
      ansible.builtin.assert:
        that: "'calico/node:v3.26.1' in mirror_result.report | to_json"

- name: Export Canal
  hosts: with_canal
  gather_facts: false
  roles:
    - role: podnet.cni.export
      cni_provider: canal
      export_dir: "{{ playbook_dir }}/exported"

- name: Roll back a migration that was never begun
  hosts: with_canal
  gather_facts: false
  roles:
    - role: podnet.cni.migrate
      migrate_action: rollback

- name: Change Flannel, and take the change back
  hosts: with_flannel
  gather_facts: false
  roles:
    - role: podnet.cni.flannel
      flannel_mtu: 1400
    - role: podnet.cni.rollback
      cni_confirm: true

- name: Remove Flannel
  hosts: with_flannel
  gather_facts: false
  roles:
    - role: podnet.cni.uninstall
      cni_provider: flannel
      cni_confirm: true

- name: Keep the results for the test
  ansible.builtin.import_playbook: results.yml
