---
- name: Run podnet.cni.mirror
  ansible.builtin.import_playbook: podnet.cni.mirror
