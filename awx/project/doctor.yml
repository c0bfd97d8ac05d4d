---
- name: Run podnet.cni.doctor
  ansible.builtin.import_playbook: podnet.cni.doctor
