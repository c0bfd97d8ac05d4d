---
- name: Run podnet.cni.plan
  ansible.builtin.import_playbook: podnet.cni.plan
