"""What an export holds: each object once, as install would leave it, in layers that are applied in turn."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ...base.errors import Stopped
from ...base.findings import Finding, some
from ...base.objects import Object, merged, namespace_of, pod_spec, qualified
from ...base.redact import scrub
from ...engine.run import Run
from ...engine.settled import settled
from ...kube.changes import CRD
from ...kube.paths import path_of
from ...providers.calico.plan import calico_of
from ...providers.plan.agents import is_held
from ...settings.export import Export
from ..install import preflight
from . import calico

CRDS, CORE, SETTINGS, NETWORK, WINDOWS, EXTRA = (
    "10-crds",
    "20-core",
    "30-settings",
    "40-network",
    "50-windows",
    "80-extra",
)
_BY_KIND = {
    CRD: CRDS,
    **dict.fromkeys(("Installation", "APIServer", "Goldmane", "Whisker"), NETWORK),
    # Calico makes these by itself on first use, and a set never changes what exists.
    **dict.fromkeys(calico.SETTINGS, SETTINGS),
    "IPAMConfiguration": SETTINGS,
}


@dataclass(frozen=True)
class Contents:
    # In order, and none empty.
    layers: dict[str, list[Object]]
    # As namespace/name: the Secrets that the objects need, and that are not among them.
    secrets: list[str]


def has_secret(obj: Object) -> bool:
    return obj["kind"] == "Secret" or (obj["kind"] != CRD and scrub(obj) != obj)


def refusal(summary: str, remedy: str, *evidence: str) -> Finding:
    return Finding("export-refused", "error", summary, evidence, remedy)


def refuse(run: Run, finding: Finding) -> Stopped:
    """For what leaves nothing to write, so that cni_ignore does not apply."""
    run.report.add(finding)
    return Stopped([finding], "Nothing was changed.")


def contents(run: Run) -> Contents:
    """After the same checks as `plan`."""
    preflight.refuse_unknown(run)
    preflight.decide_and_check(run)
    preflight.pending_changes(run)
    run.stop_on(run.record(_objections(run)))
    if calico_of(run.plan):
        calico.first_delivery(run)
    by_stage = settled(run, run.provider.stages(run.plan))
    final = {path: obj for found in by_stage.values() for path, obj in found.items()}
    objects = calico.completed(run, final) if calico_of(run.plan) else list(filter(None, final.values()))
    written = objects
    if not run.settings(Export).export_secrets:
        written = [obj for obj in objects if obj["kind"] != "Secret"]
        if holders := [f"{obj['kind']} {qualified(obj)}" for obj in written if has_secret(obj)]:
            remedy = "Set export_secrets: true, and keep the files as you keep other secrets."
            raise refuse(run, refusal(f"{some(holders)} holds a password or a key", remedy))
    extras = {path_of(obj) for obj in getattr(run.plan.cni, "extra_objects", run.plan.extra_objects)}
    layers: dict[str, list[Object]] = {}
    for obj in written:
        layers.setdefault(_layer(obj, extras), []).append(obj)
    at_hand = {qualified(obj) for obj in written if obj["kind"] == "Secret"}
    needed = {name for obj in objects for name in _secrets_of(obj)}
    return Contents(dict(sorted(layers.items())), sorted(needed - at_hand))


def _objections(run: Run) -> Iterator[Finding]:
    if is_held(run.agents.holder):
        yield refusal("A change is under way on this cluster", "Finish it with podnet.cni.install, or roll it back.")
    for reason, remedy in calico.obstacles(run) if calico_of(run.plan) else ():
        yield refusal(reason, remedy)
    for reason, remedy in calico.left_to_install(run) if calico_of(run.plan) else ():
        yield Finding("export-incomplete", "warning", reason, (), remedy)


def _layer(obj: Object, extras: set[str]) -> str:
    if path_of(obj) in extras and obj["kind"] not in (CRD, "BGPConfiguration"):
        return EXTRA
    # Their pods are not ready before the Linux side is up, and a layer is waited for.
    if obj["kind"] == "DaemonSet" and pod_spec(obj).get("nodeSelector", {}).get("kubernetes.io/os") == "windows":
        return WINDOWS
    return _BY_KIND.get(obj["kind"], CORE)


def _secrets_of(obj: Object) -> Iterator[str]:
    if obj["kind"] == "Secret":
        yield qualified(obj)
    # The operator copies pull secrets from its own namespace into Calico's.
    home = namespace_of(obj) if namespace_of(obj) not in ("", "calico-system") else "tigera-operator"
    yield from (f"{home}/{each['name']}" for each in pod_spec(obj).get("imagePullSecrets") or [])
    yield from (f"calico-system/{name}" for name in calico.password_secrets(obj))


def annotated(obj: Object, notes: dict[str, str]) -> Object:
    return dict(merged(obj, {"metadata": {"annotations": notes}})) if notes else obj
