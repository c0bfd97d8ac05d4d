---
- name: Run podnet.cni.rollback
  ansible.builtin.import_playbook: podnet.cni.rollback
