---
- name: Run podnet.cni.migrate
  ansible.builtin.import_playbook: podnet.cni.migrate
