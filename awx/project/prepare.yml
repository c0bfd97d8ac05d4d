---
- name: Run podnet.cni.prepare
  ansible.builtin.import_playbook: podnet.cni.prepare
