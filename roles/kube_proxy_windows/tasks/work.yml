---
- name: Run kube-proxy on the Windows nodes
  podnet.cni._step:
    name: kube_proxy_windows
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: kube_proxy_windows_result
