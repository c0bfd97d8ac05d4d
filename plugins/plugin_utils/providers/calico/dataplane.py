"""The Linux dataplane, and kube-proxy, whose place eBPF takes.

Neither way leaves Services without a proxy: the two run side by side while Felix changes over.
"""

from __future__ import annotations

from dataclasses import dataclass

from ...base.errors import CniError
from ...base.objects import Object, containers, dig, labels_of, merged, named, pod_spec
from ...base.snapshot import Snapshot
from ...cluster.owners import owner_of
from ...kube import rollout
from ...kube.changes import Want
from ...kube.paths import stub
from ...settings.networking import Components
from ..plan.choices import Choices
from ..plan.model import Common, Inputs
from . import stored
from .releases import Release
from .status import NAMESPACE

PARKED = "podnet.cni/parked"
# Ours, and the one that upstream's manual has people set.
_PARKING = (PARKED, "non-calico")
_BY_OPERATOR = "operator.tigera.io/disable-kube-proxy"


@dataclass(frozen=True)
class DataplanePlan:
    name: str
    # None on a first install.
    running: str | None
    # The live DaemonSet, where there is one.
    kube_proxy: Object | None
    # Who else decides whether kube-proxy runs.
    proxy_keeper: str | None
    # What keeps Felix from fighting a running kube-proxy.
    side_by_side: Object

    @property
    def is_leaving_bpf(self) -> bool:
        return self.running == "BPF" != self.name

    @property
    def parks_proxy(self) -> bool:
        return self.name == "BPF" and bool(self.kube_proxy) and not self.proxy_keeper


def kube_proxy_of(live: Snapshot) -> Object | None:
    return named(live["daemonsets"], "kube-system", "kube-proxy")


def is_parked(kube_proxy: Object | None, keys: tuple[str, ...] = (*_PARKING, _BY_OPERATOR)) -> bool:
    return any(key in dig(pod_spec(kube_proxy or {}), "nodeSelector", default={}) for key in keys)


def decide_dataplane(
    inputs: Inputs, common: Common, release: Release, override: Object, felix: Object, choices: Choices
) -> DataplanePlan | None:
    """None where it is not asked for. `felix` has the user's own fields."""
    installation, proxy = inputs.live.one("installation"), kube_proxy_of(inputs.live)
    overridden = dig(override, "calicoNetwork", "linuxDataplane")
    is_undone = common.is_exact and not overridden and is_parked(proxy, (PARKED,))
    asked = (inputs.settings(Components).calico_dataplane, "calico_dataplane")
    if not (name := choices.maybe("dataplane", asked, ("Iptables" if is_undone else None, "cni_exact"))):
        return None
    if overridden not in (None, name):
        raise CniError(f"calico_dataplane is {name}, and calico_installation_override has {overridden}. Remove one.")
    network = merged(dig(installation, "spec", "calicoNetwork", default={}), override.get("calicoNetwork") or {})
    keeper = owner.name if (owner := owner_of(proxy or {})) else None
    if labels_of(proxy or {}).get("addonmanager.kubernetes.io/mode") == "Reconcile":
        keeper = "the addon manager"
    flags: Object = {"bpfKubeProxyIptablesCleanupEnabled": False}
    flags |= {"bpfKubeProxyHealthzPort": 0} if release.has("bpf_healthz_port") else {}
    return DataplanePlan(
        name,
        dig(installation, "spec", "calicoNetwork", "linuxDataplane", default="Iptables") if installation else None,
        proxy,
        "the operator" if network.get("kubeProxyManagement") == "Enabled" else keeper,
        {key: value for key, value in flags.items() if key not in felix},
    )


def _selecting(selector: Object) -> Want:
    spec = {"template": {"spec": {"nodeSelector": selector}}}
    return Want(stub("apps/v1", "DaemonSet", "kube-proxy", "kube-system", spec=spec), "patch").of_these_fields()


def unparking(keys: tuple[str, ...] = _PARKING) -> Want:
    return _selecting(dict.fromkeys(keys))


def _felix(api: str, fields: Object) -> Want:
    return stored.want(stub(api, "FelixConfiguration", "default", spec=fields))


def before_the_switch(plan: DataplanePlan, api: str) -> list[Want]:
    is_joining = plan.name == "BPF" and plan.kube_proxy and not is_parked(plan.kube_proxy)
    flags = [_felix(api, plan.side_by_side)] if is_joining or plan.is_leaving_bpf else []
    return flags + ([unparking()] if plan.name != "BPF" and is_parked(plan.kube_proxy, _PARKING) else [])


def parking(plan: DataplanePlan) -> list[Want]:
    return [_selecting({PARKED: "true"})] if plan.parks_proxy and not is_parked(plan.kube_proxy) else []


def after_the_switch(plan: DataplanePlan, api: str) -> list[Want]:
    """With kube-proxy gone, Felix clears its rules away and takes over its health port."""
    is_alone = plan.name != "BPF" or plan.parks_proxy or is_parked(plan.kube_proxy)
    return [_felix(api, dict.fromkeys(plan.side_by_side))] if is_alone else []


def unready_for(plan: DataplanePlan, live: Snapshot) -> list[str]:
    """What must come before the Installation names the new dataplane."""
    if plan.is_leaving_bpf and not plan.proxy_keeper:
        proxy = kube_proxy_of(live)
        return ["kube-proxy is parked"] if is_parked(proxy, _PARKING) else proxy_unsettled(live)
    if plan.name != "BPF" or plan.running in (None, "BPF"):
        return []
    agent = named(live["daemonsets"], NAMESPACE, "calico-node")
    if not any(
        entry["name"] == "KUBERNETES_SERVICE_HOST" for one in containers(agent or {}) for entry in one.get("env", [])
    ):
        return ["calico-node has not been told the API's address"]
    return rollout.daemonset(agent, "calico-node")


def proxy_unsettled(live: Snapshot) -> list[str]:
    if not (proxy := kube_proxy_of(live)):
        return []
    left = dig(proxy, "status", "numberMisscheduled")
    return rollout.daemonset(proxy, "kube-proxy") or [f"kube-proxy still runs on {left} nodes"] * bool(left)


def bpf_not_on(release: Release, live: Snapshot) -> list[str]:
    """Before 3.28 it is a variable of calico-node's, which has rolled out by now."""
    is_on = not release.has("operator_sets_bpf") or dig(live.one("felix"), "spec", "bpfEnabled")
    return [] if is_on else ["the operator has not set bpfEnabled in the FelixConfiguration yet"]
