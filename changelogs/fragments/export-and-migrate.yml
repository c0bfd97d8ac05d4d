---
major_changes:
  - export - new playbook and role that write the checked plan for kubectl, Argo CD, Flux or a ClusterResourceSet.
  - migrate - new playbook and role that move a running cluster to Calico from Flannel, Canal, Antrea or a Calico
    manifest, and back. The way from Antrea has run only against a stand-in.
minor_changes:
  - prepare - with ``export_format`` set to ``cluster-resource-set``, put the pod network in the cluster's file.
  - plan - look at a cluster that Argo CD or Flux keeps, and report its drift.
  - doctor - report a ClusterResourceSet that is not applied, is stale or lacks a payload.
bugfixes:
  - preflight - keep live settings in the files of ``cni_render_dir``.
  - all roles - quote text such as ``y`` and ``1e3`` in the YAML that is written, as Kubernetes reads it differently.
