---
major_changes:
  - install - preview a change to a running cluster, try it on one node, and roll it back if it does harm.
  - rollback - new playbook and role that undo a change, from revisions kept in the cluster.
minor_changes:
  - plan - add ``cni_fail_on_drift``, which AWX runs on a schedule.
  - install - add ``cni_exact``, ``cni_rollback_on_failure`` and ``cni_guard_seconds``.
  - uninstall - ``cni_confirm`` also takes the cluster's name.
  - all playbooks - name a misspelt variable, and refuse two hosts that reach one cluster.
security_fixes:
  - all roles - hide a URL's password whatever characters it has, and never quote a kubeconfig given in base64.
  - all roles - a kubeconfig's quoted ``insecure-skip-tls-verify`` of "false" no longer turns verification off.
bugfixes:
  - install - keep a site's edits of upstream's objects, and refuse to take a node's agent away.
  - install - keep every pool and the newer CRDs that an uninstall left, and refuse RKE's own plugin.
  - uninstall - name a site's Secrets and ConfigMaps that go with their namespace.
  - all roles - never replace a device, a pipe, a read-only file or an input with an output.
  - all roles - read ``1.10``, ``010`` and nulls in variables as they were written, and put a limit on every input.
