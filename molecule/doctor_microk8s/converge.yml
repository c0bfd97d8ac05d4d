---
- name: Diagnose and repair
  ansible.builtin.import_playbook: podnet.cni.doctor
