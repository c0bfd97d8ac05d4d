---
- name: Wait for the cluster
  hosts: with_calico
  gather_facts: false
  roles: [podnet.cni.tkg_cluster]

- name: Check the plan
  hosts: with_calico
  gather_facts: false
  roles: [podnet.cni.preflight]

- name: Install the operator
  hosts: with_calico
  gather_facts: false
  roles: [podnet.cni.tigera_operator]

- name: Configure Calico
  hosts: with_calico
  gather_facts: false
  vars:
    site_team: network
    cni_template_dir: "{{ playbook_dir }}/templates"
    cni_tasks_before: {calico: tasks/before.yml}
    cni_tasks_after: {calico: tasks/after.yml}
  roles:
    - role: podnet.cni.calico
      calico_mtu: 1380

- name: Run kube-proxy on Windows
  hosts: with_calico
  gather_facts: false
  roles: [podnet.cni.kube_proxy_windows]

- name: Wait for the Windows nodes
  hosts: with_calico
  gather_facts: false
  roles: [podnet.cni.windows_hns]

- name: Install Flannel
  hosts: with_flannel
  gather_facts: false
  tasks:
    - name: Include the role
      ansible.builtin.include_role:
        name: podnet.cni.flannel
      vars:
        flannel_backend: host-gw

- name: Install Canal
  hosts: with_canal
  gather_facts: false
  tasks:
    - name: Import the role
      ansible.builtin.import_role:
        name: podnet.cni.canal

- name: Leave a role out by its tag
  hosts: with_canal
  gather_facts: false
  roles:
    - role: podnet.cni.uninstall
      tags: [retire]
      cni_provider: canal
      cni_confirm: true

- name: Keep the results for the test
  ansible.builtin.import_playbook: results.yml
