"""Recognise the deployment tool that keeps an object, by the marks that it leaves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..base.findings import Finding
from ..base.objects import Object, annotations_of, dig, labels_of, qualified
from ..base.snapshot import Snapshot
from .agents import agents


@dataclass(frozen=True)
class Owner:
    name: str
    # How to make it let go without deleting anything.
    release: str


def owner_of(obj: Object) -> Owner | None:
    """The outermost tool: Flux and Argo CD may work through Helm."""
    labels, notes = labels_of(obj), annotations_of(obj)
    for group, kind in (("helm", "HelmRelease"), ("kustomize", "Kustomization")):
        if name := labels.get(f"{group}.toolkit.fluxcd.io/name"):
            where = labels.get(f"{group}.toolkit.fluxcd.io/namespace", "flux-system")
            return Owner(f"Flux ({kind} {where}/{name})", f"suspend the {kind}")
    managers = {entry.get("manager") for entry in dig(obj, "metadata", "managedFields", default=[])}
    application = notes.get("argocd.argoproj.io/tracking-id", "").partition(":")[0]
    application = application or labels.get("argocd.argoproj.io/instance", "")
    if application or managers & {"argocd-controller", "argocd-application-controller"}:
        application = application or labels.get("app.kubernetes.io/instance", "unknown")
        return Owner(f"Argo CD (Application {application})", "delete the Application with --cascade=false")
    if app := labels.get("kapp.k14s.io/app"):
        return Owner(f"a Tanzu package (kapp application {app})", "set spec.paused on its PackageInstall")
    if release := notes.get("meta.helm.sh/release-name"):
        where = notes.get("meta.helm.sh/release-namespace", "default")
        return Owner(f"Helm (release {where}/{release})", "never upgrade or uninstall the release again")
    return None


def foreign_owners(
    live: Snapshot, provider: str, sources: Iterable[str], only_looks: bool = False
) -> Iterator[Finding]:
    """One finding for each tool that keeps a part of the provider: its agent, or an object of those sources."""
    objects = [agent.daemonset for agent in agents(live["daemonsets"]) if agent.cni == provider and not agent.windows]
    objects += [obj for source in sources for obj in live[source]]
    kept: dict[Owner, list[str]] = {}
    for obj in objects:
        # The operator copies labels of the user's choosing to what it makes.
        if not dig(obj, "metadata", "ownerReferences") and (owner := owner_of(obj)):
            kept.setdefault(owner, []).append(f"{obj['kind']} {qualified(obj)}")
    for owner, names in kept.items():
        if only_looks and owner.name.startswith(("Flux", "Argo CD")):
            remedy = "To change it, run podnet.cni.export and commit the files."
            yield Finding(
                "owned-elsewhere", "info", f"This {provider} is managed by {owner.name}", tuple(names), remedy
            )
            continue
        yield Finding(
            "owned-elsewhere",
            "error",
            f"This {provider} is managed by {owner.name}, which would undo what this run does",
            tuple(names),
            f"Make the change there. To take it over, {owner.release}, and add owned-elsewhere to cni_ignore.",
        )
