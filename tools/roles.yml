---
# Each role's result, besides the keys that all have, and an example. `make generate` writes them into the argument
# specs, the READMEs and the reference. tests/integration/test_own_play.py holds the roles to these keys.
every role:
  changed: Whether the role changed anything.
  changes: What the role changed, each with action, kind, namespace and name.
  report: The report of the run so far.
calico:
  example: {calico_encapsulation: VXLAN, calico_mtu: 1400}
canal:
  example: {calico_version: v3.32.1, flannel_interface: eth1}
doctor:
  example: {doctor_bundle_file: bundle.json.gz}
  result:
    verdict: healthy, attention or incomplete. A broken cluster fails the role.
export:
  example: {export_dir: clusters/blue/cni, export_format: flux}
  result:
    format: The format that it wrote.
    files: The files, as paths under export_dir.
    secrets: The Secrets that the site must supply, as namespace/name.
    label: For a ClusterResourceSet, the label that the Cluster needs.
flannel:
  example: {flannel_backend: host-gw}
kube_proxy_windows:
  example: {kube_proxy_windows_dsr: false}
migrate:
  example: {cni_confirm: true, migrate_nodes: [worker-1]}
  result:
    phase: preparing, switching, undoing or finishing. It is null where no migration is under way.
    switched: The nodes that are on Calico, in a migration that goes node by node.
    remaining: The other nodes.
mirror:
  example: {mirror_action: copy, cni_registry: harbor.example.com/mirror}
  result:
    provider: The provider whose files were listed.
    version: Its release.
    manifests: The manifests, as paths under cni_manifest_source.
    images: The images, each with purpose, source, destination and status.
node_checks:
  example: {node_checks_ports: false}
preflight:
  example: {cni_cluster_file: cluster.yaml}
  result:
    provider: The provider of the plan.
    windows: Whether the plan covers Windows nodes.
    roles: The roles that the plan needs, in order.
    pending: What those roles would change.
rollback:
  example: {cni_confirm: true}
  result:
    undone: The numbers of the revisions that it undid.
    revisions: The cluster's revisions, each with number, made_at, state, release and changed.
tigera_operator:
  example: {calico_version: v3.32.1}
tkg_cluster:
  example: {cni_management_kubeconfig: ~/.kube/management, cni_cluster_name: blue}
uninstall:
  example: {cni_provider: flannel, cni_confirm: true}
verify:
  example: {verify_junit_file: verify.xml}
  result:
    verify: The counts passed, failed and skipped, and the results of each check on each node.
windows_hns:
  example: {windows_hns_grace: 300}
