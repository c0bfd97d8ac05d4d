---
# The steps of podnet.cni.install, without its checks. Waits poll every second, not kubernetes.core's default of five.
- name: Install Calico with kubernetes.core
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Apply the operator's manifests
      kubernetes.core.k8s:
        src: "{{ item }}"
        apply: true
        server_side_apply: &server_side
          field_manager: peer
          force_conflicts: true
      loop: "{{ lookup('env', 'MANIFESTS').split(':') }}"

    - name: Wait for the operator
      kubernetes.core.k8s_info:
        api_version: apps/v1
        kind: Deployment
        namespace: tigera-operator
        name: tigera-operator
        wait: true
        wait_sleep: 1

    - name: Apply the Installation and APIServer
      kubernetes.core.k8s:
        src: "{{ playbook_dir }}/resources.yml"
        apply: true
        server_side_apply: *server_side

    - name: Wait for Calico and its API server
      kubernetes.core.k8s_info:
        api_version: operator.tigera.io/v1
        kind: TigeraStatus
        name: "{{ item }}"
        wait: true
        wait_sleep: 1
        wait_condition: {type: Available}
      loop: [calico, apiserver]

    - name: Wait for the Linux nodes
      kubernetes.core.k8s_info:
        kind: Node
        label_selectors: [kubernetes.io/os=linux]
        wait: true
        wait_sleep: 1
        wait_condition: {type: Ready}
