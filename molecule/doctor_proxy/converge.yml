---
- name: Diagnose, with repairs allowed
  ansible.builtin.import_playbook: ../doctor_canal/converge.yml
