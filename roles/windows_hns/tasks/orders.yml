---
# These run in check mode too, where the step orders nothing but inspections.
- name: Run the script through ansible.windows.win_shell
  podnet.cni._windows_shell:
    order: "{{ _windows_hns_order }}"
  delegate_to: "{{ _windows_hns_order.host | default(omit) }}"
  check_mode: false
  loop: "{{ windows_hns_round.inventory }}"
  loop_control:
    loop_var: _windows_hns_order
    label: "{{ _windows_hns_order.title }}"
  register: windows_hns_inventory

- name: Do the same on nodes that are not in the inventory
  podnet.cni._windows_shell:
    order: "{{ _windows_hns_order }}"
  delegate_to: "{{ _windows_hns_order.host | default(omit) }}"
  check_mode: false
  vars:
    ansible_connection: ssh
    ansible_shell_type: powershell
    ansible_user: "{{ hostvars[inventory_hostname].windows_hns_round.ssh.user }}"
    ansible_port: "{{ hostvars[inventory_hostname].windows_hns_round.ssh.port }}"
    ansible_ssh_extra_args: "{{ hostvars[inventory_hostname].windows_hns_round.ssh.arguments }}"
  loop: "{{ windows_hns_round.direct }}"
  loop_control:
    loop_var: _windows_hns_order
    label: "{{ _windows_hns_order.title }}"
  register: windows_hns_direct

- name: Go on with what the nodes reported
  ansible.builtin.import_tasks: round.yml
