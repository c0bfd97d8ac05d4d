"""Folders that kustomize builds, one for each layer, and what Argo CD and Flux need to deliver them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ...base.objects import Object, merged, name_of, namespace_of, qualified
from ...kube.compare import without_nulls
from ...kube.paths import stub
from ...settings.export import Export
from .contents import CRDS, EXTRA, NETWORK, WINDOWS, Contents, annotated

NO_REPOSITORY = "https://git.invalid/set-export_repo_url.git"
# Deleting one of these takes a setting away. Deleting anything else takes the network with it.
_MAY_BE_PRUNED = ("BGPPeer", "BGPFilter", "ImageSet", "Goldmane", "Whisker")
_ARGO, _FLUX = "argocd.argoproj.io", "kustomize.toolkit.fluxcd.io"
_ARGO_HEALTH = """\
local health = {status = "Progressing", message = "Waiting for the operator"}
for _, each in ipairs(obj.status and obj.status.conditions or {}) do
  if each.type == "Ready" and each.status == "True" then
    return {status = "Healthy", message = each.message}
  elseif each.status == "True" then
    health.message = each.message
  end
end
return health
"""
_FLUX_HEALTH = {
    "apiVersion": "operator.tigera.io/v1",
    "kind": "Installation",
    "current": "has(status.conditions) && status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')",
}


@dataclass(frozen=True)
class Delivery:
    settings: Export
    cluster: str
    namespace: str

    @property
    def path(self) -> str:
        return (self.settings.export_repo_path or f"clusters/{self.cluster}/cni").removeprefix("./").strip("/") or "."

    def made(self, api_version: str, kind: str, suffix: str, namespace: str, spec: Object) -> Object:
        spec = without_nulls(merged(spec, self.settings.export_override or {}))
        return stub(api_version, kind, f"{self.cluster}-cni{suffix}", namespace, spec=spec)


def _kustomization(resources: list[str]) -> Object:
    return {"apiVersion": "kustomize.config.k8s.io/v1beta1", "kind": "Kustomization", "resources": resources}


def tree(found: Contents, delivery: Delivery) -> dict[str, list[Object]]:
    """The documents of each file."""
    tool, files = delivery.settings.export_format, dict[str, list[Object]]()
    for layer, members in found.layers.items():
        names: list[str] = []
        for obj in members:
            stem = re.sub(r"[^a-z0-9.]+", "-", f"{obj['kind']}-{qualified(obj)}".lower())[:200]
            names.append(f"{stem}.yaml" if f"{stem}.yaml" not in names else f"{stem}_{len(names)}.yaml")
            files[f"{layer}/{names[-1]}"] = [annotated(obj, _notes(tool, layer, obj))]
        files[f"{layer}/kustomization.yaml"] = [_kustomization(names)]
    if tool == "flux":
        # A Flux that is pointed at the whole folder must find only these, and not deliver the rest to its own cluster.
        return files | {"flux.yaml": _flux(found, delivery), "kustomization.yaml": [_kustomization(["flux.yaml"])]}
    files["kustomization.yaml"] = [_kustomization(list(found.layers))]
    if tool == "argocd":
        files["argocd/application.yaml"] = [_application(delivery)]
    if tool == "argocd" and NETWORK in found.layers:
        health = {"resource.customizations.health.operator.tigera.io_Installation": _ARGO_HEALTH}
        files["argocd/argocd-cm.yaml"] = [stub("v1", "ConfigMap", "argocd-cm", "argocd", data=health)]
    return files


def _notes(tool: str, layer: str, obj: Object) -> dict[str, str]:
    is_guarded = obj["kind"] not in _MAY_BE_PRUNED and (layer != EXTRA or obj["kind"] == "Namespace")
    if tool == "argocd":
        options = ["ServerSideApply=true", "SkipDryRunOnMissingResource=true"]
        options += ["Prune=false", "Delete=false"] * is_guarded
        return {f"{_ARGO}/sync-wave": layer[:2], f"{_ARGO}/sync-options": ",".join(options)}
    if tool == "flux":
        return {f"{_FLUX}/substitute": "disabled", **({f"{_FLUX}/prune": "disabled"} if is_guarded else {})}
    return {}


def _application(delivery: Delivery) -> Object:
    settings = delivery.settings
    spec = {
        "project": "default",
        "source": {
            "repoURL": settings.export_repo_url or NO_REPOSITORY,
            "path": delivery.path,
            "targetRevision": "HEAD",
        },
        "destination": {"name": "in-cluster" if settings.export_in_cluster else delivery.cluster},
        "syncPolicy": {
            "automated": {"prune": True, "selfHeal": True},
            "syncOptions": ["ServerSideApply=true"],
            "retry": {"limit": 5},
        },
    }
    return delivery.made("argoproj.io/v1alpha1", "Application", "", "argocd", spec)


def _flux(found: Contents, delivery: Delivery) -> list[Object]:
    """Beside the Cluster, as that is where Cluster API keeps its kubeconfig."""
    is_remote, chain = not delivery.settings.export_in_cluster, list[Object]()
    for layer in found.layers:
        spec = {
            "interval": "10m",
            "retryInterval": "30s",
            "timeout": "15m",
            "sourceRef": {"kind": "GitRepository", "name": "flux-system", "namespace": "flux-system"},
            "path": f"./{delivery.path}/{layer}".replace("././", "./"),
            "prune": True,
            "deletionPolicy": "Orphan",
            # A Windows node may take an hour to pull its images.
            "wait": layer != WINDOWS,
            "dependsOn": [{"name": name_of(chain[-1])}] if chain else None,
            "healthCheckExprs": [_FLUX_HEALTH] if layer == NETWORK else None,
            "kubeConfig": {"secretRef": {"name": f"{delivery.cluster}-kubeconfig"}} if is_remote else None,
        }
        home = delivery.namespace if is_remote else "flux-system"
        chain.append(delivery.made(f"{_FLUX}/v1", "Kustomization", f"-{layer}", home, spec))
    return chain


def commands(found: Contents, tool: str) -> list[str]:
    """What delivers the folder, run from inside it."""
    apply = "kubectl apply --server-side"
    if tool == "flux":
        return [f"{apply} -f flux.yaml"]
    if tool == "argocd":
        health = [f"{apply} --field-manager podnet.cni -f argocd/argocd-cm.yaml"] * (NETWORK in found.layers)
        return [*health, f"{apply} -f argocd/application.yaml"]
    lines = []
    for layer, members in found.layers.items():
        lines.append(f"{apply} --force-conflicts -k {layer}")
        if layer == CRDS:
            lines.append("kubectl wait --for condition=Established --timeout 2m customresourcedefinitions --all")
        if layer == NETWORK:
            lines.append("kubectl wait --for condition=Ready --timeout 15m installations.operator.tigera.io/default")
        lines += [
            f"kubectl rollout status --timeout 15m --namespace {namespace_of(obj)} {obj['kind'].lower()}/{name_of(obj)}"
            for obj in members
            if obj["kind"] in ("Deployment", "DaemonSet") and layer not in (WINDOWS, EXTRA)
        ]
    return lines
