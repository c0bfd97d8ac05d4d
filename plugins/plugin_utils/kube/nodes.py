"""What Node objects say."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from ..base.objects import Object, condition, dig, is_true, labels_of, name_of
from .compare import without_nulls

OS_LABEL = "kubernetes.io/os"
_NO_NETWORK = re.compile(r"cni (plugin not initialized|config uninitialized)|NetworkPluginNotReady|no CNI conf", re.I)
_KEPT_STATUS = ("allocatable", "addresses", "nodeInfo")
# What the DaemonSet controller lets every pod on the host's network tolerate.
_OF_EVERY_DAEMON = [
    {"key": f"node.kubernetes.io/{name}", "operator": "Exists", "effect": effect}
    for effect, names in {
        "NoExecute": ("not-ready", "unreachable"),
        "NoSchedule": ("disk-pressure", "memory-pressure", "pid-pressure", "unschedulable", "network-unavailable"),
    }.items()
    for name in names
]


def slim(node: Object) -> Object:
    """A Node less its image list and the other bulk that nothing here reads."""
    status = node.get("status", {})
    conditions = [each for each in status.get("conditions", []) if each["type"] in ("Ready", "NetworkUnavailable")]
    return {**node, "status": {"conditions": conditions, **{key: status[key] for key in _KEPT_STATUS if key in status}}}


def is_windows(node: Object) -> bool:
    return (labels_of(node).get(OS_LABEL) or dig(node, "status", "nodeInfo", "operatingSystem")) == "windows"


def linux_nodes(nodes: Iterable[Object]) -> list[Object]:
    return [node for node in nodes if not is_windows(node)]


def windows_nodes(nodes: Iterable[Object]) -> list[Object]:
    return [node for node in nodes if is_windows(node)]


def is_ready(node: Object) -> bool:
    return is_true(node, "Ready")


def why_not_ready(node: Object) -> str:
    return str(condition(node, "Ready").get("message") or "its kubelet has not reported")


def lacks_network(node: Object) -> bool:
    return not is_ready(node) and bool(_NO_NETWORK.search(why_not_ready(node)))


def addresses(node: Object, kinds: tuple[str, ...] = ("InternalIP",)) -> list[str]:
    return [each["address"] for each in dig(node, "status", "addresses", default=[]) if each.get("type") in kinds]


def tolerates(tolerations: Iterable[Object], taint: Object) -> bool:
    return any(
        each.get("effect") in (None, "", taint["effect"])
        and each.get("key") in (None, "", taint["key"])
        and (each.get("operator") == "Exists" or (each.get("key") and each.get("value", "") == taint.get("value", "")))
        for each in tolerations
    )


def admits(node: Object, selector: Mapping[str, str], tolerations: list[Object]) -> bool:
    """Whether labels and taints let such a pod be scheduled there."""
    taints = [taint for taint in dig(node, "spec", "taints", default=[]) if taint["effect"] != "PreferNoSchedule"]
    return selector.items() <= labels_of(node).items() and all(tolerates(tolerations, taint) for taint in taints)


def runs_daemon(node: Object, pod: Object) -> bool:
    """Whether a DaemonSet on the host's network, with that pod spec, has a pod there. No tolerations stands for all."""
    tolerations = [*dig(pod, "tolerations", default=[{"operator": "Exists"}]), *_OF_EVERY_DAEMON]
    terms = dig(pod, "affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms")
    return admits(node, without_nulls(pod.get("nodeSelector") or {}), tolerations) and any(
        _meets(node, term) for term in terms or [{}]
    )


def _meets(node: Object, term: Object) -> bool:
    def holds(demand: Object, values: Mapping[str, str]) -> bool:
        value, operator = values.get(demand.get("key", "")), demand.get("operator")
        found = value in (demand.get("values") or []) if operator in ("In", "NotIn") else value is not None
        return found != (operator in ("NotIn", "DoesNotExist"))

    known = {"matchExpressions": labels_of(node), "matchFields": {"metadata.name": name_of(node)}}
    return all(holds(demand, values) for key, values in known.items() for demand in term.get(key) or [])


def ranges_of(node: Object) -> list[str]:
    return list(dig(node, "spec", "podCIDRs") or filter(None, [dig(node, "spec", "podCIDR")]))


def in_family(node: Object, family: int) -> list[str]:
    return [address for address in addresses(node) if (":" in address) == (family == 6)]


def lacking_family(nodes: Iterable[Object], family: int) -> list[Object]:
    """The Linux nodes without an InternalIP of that family. One that has no address yet is still joining."""
    return [node for node in linux_nodes(nodes) if addresses(node) and not in_family(node, family)]


def kernel_of(node: Object) -> str:
    return str(dig(node, "status", "nodeInfo", "kernelVersion", default=""))
