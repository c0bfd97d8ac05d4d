---
- name: Run podnet.cni.install
  ansible.builtin.import_playbook: podnet.cni.install
