---
- name: Check the file as it was first written
  ansible.builtin.import_playbook: podnet.cni.plan
  vars:
    cni_ignore: [cni-still-managed, os-image-selector]
