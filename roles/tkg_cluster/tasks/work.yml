---
- name: Wait for the cluster's kubeconfig and API
  podnet.cni._step:
    name: tkg_cluster
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: tkg_cluster_result
