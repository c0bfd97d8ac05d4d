---
- name: Ask what is about to change
  podnet.cni.plan_info:
    variables: {calico_mtu: 1380}
  register: site_plan
