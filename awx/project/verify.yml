---
- name: Run podnet.cni.verify
  ansible.builtin.import_playbook: podnet.cni.verify
