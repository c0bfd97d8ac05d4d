---
- name: Run podnet.cni.export
  ansible.builtin.import_playbook: podnet.cni.export
