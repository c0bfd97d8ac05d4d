---
- name: Install Calico
  ansible.builtin.import_playbook: podnet.cni.install
  vars:
    cni_management_kubeconfig: "{{ scenario_management }}"
    cni_cluster_name: windows-cluster
    cni_registry: registry.example.com/dockerhub-proxy-cache
    calico_version: v3.26.1
    cni_timeout: 240
