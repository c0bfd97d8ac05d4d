---
# MicroK8s-style Calico in kube-system, with a stale token on one node of three.
scenario:
  name: doctor_microk8s
