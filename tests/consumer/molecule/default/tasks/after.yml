---
- name: Hold the role to what was planned
  ansible.builtin.assert:
    that:
      - site_plan.errors == []
      - calico_result.changes | difference(site_plan.pending) == []
      - calico_result.changed == ('Installation' in site_plan.pending | map(attribute='kind'))

- name: Leave a mark
  ansible.builtin.set_fact:
    site_hook_result: true
