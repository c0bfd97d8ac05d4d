---
# Private: what `install` does after preflight, where preflight ran as a role.
- name: Give the result of each role that has nothing left to do
  ansible.builtin.set_fact:
    "{{ _cni_role }}_result":  # noqa: var-naming[no-jinja]
      changed: false
      changes: []
      report: "{{ preflight_result.report }}"
  loop: "{{ preflight_result.next.idle | default([]) }}"
  loop_control:
    loop_var: _cni_role

- name: Run the roles that the plan needs
  ansible.builtin.include_role:
    name: podnet.cni.{{ _cni_role.name }}
    tasks_from: "{{ _cni_role.tasks }}"
  loop: "{{ preflight_result.next.roles | default([]) }}"
  loop_control:
    loop_var: _cni_role
    label: "{{ _cni_role.name }}"
    # Else Ansible merges the includes of clusters with different lists, and their order is lost.
    extended: true
