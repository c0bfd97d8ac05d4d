---
# Private: a playbook goes here once a canary or too many clusters have failed.
- name: Start no more clusters
  ansible.builtin.meta: end_play
