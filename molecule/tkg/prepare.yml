---
- name: Turn Antrea off in the file
  ansible.builtin.import_playbook: podnet.cni.prepare
  vars:
    cni_cluster_file: "{{ scenario_file }}"

- name: Create the cluster
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Send the file to the management cluster, as the tanzu CLI does
      ansible.builtin.command:
        argv: ["{{ scenario_kubectl }}", --kubeconfig, "{{ scenario_kubeconfig }}", create, --filename, "{{ scenario_file }}"]
      changed_when: true
