---
- name: Install Flannel and verify it
  ansible.builtin.import_playbook: podnet.cni.install
