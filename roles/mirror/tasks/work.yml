---
- name: List, save or copy the manifests and images
  podnet.cni._step:
    name: mirror
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  # The clusters of a fleet share one folder and one registry.
  throttle: 1
  register: mirror_result
