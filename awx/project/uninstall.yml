---
- name: Run podnet.cni.uninstall
  ansible.builtin.import_playbook: podnet.cni.uninstall
