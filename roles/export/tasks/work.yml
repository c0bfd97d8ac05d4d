---
- name: Write the files
  podnet.cni._step:
    name: export
  delegate_to: "{{ cni_delegate_to | default(omit, true) }}"
  register: export_result
