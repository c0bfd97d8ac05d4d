---
# Two new clusters whose Windows nodes have the same names: one gets Calico 3.26's manifest, one the operator's.
scenario:
  name: windows_fresh
