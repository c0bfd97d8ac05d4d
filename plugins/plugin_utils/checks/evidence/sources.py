"""What doctor reads beyond `sources.WORKLOAD`. Each round asks only for what the one before makes worth reading.

roles/doctor/files/rbac.yaml grants exactly these reads.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from urllib.parse import quote

from ...base.objects import Object, dig, is_true, name_of, namespace_of, pod_spec
from ...base.snapshot import Snapshot
from ...cluster.sources import APISERVICE, CIDR_EVENTS, NATIVE, WINDOWS_CONFIG, WORKLOAD, calico_api
from ...kube.api import Api, Listing, Query
from . import failing, logs, settings, slim, strays
from .workloads import NAMESPACES, counts, is_part, network_agents, selector

SANDBOX_REASONS = ("FailedCreatePodSandBox", "FailedKillPod")
_WORKLOAD_REASONS = ("FailedCreate", "Failed", "FailedMount", "Unhealthy")
# A field selector has no "or", and each query makes the server read every event. So one query names what is not wanted.
_NOISE = (*_WORKLOAD_REASONS, "BackOff", "FailedScheduling", "NetworkNotReady", "NodeNotReady")
_MOST_EVENT_PODS = 200
_RBAC = "/apis/rbac.authorization.k8s.io/v1"
_ADMISSION = "/apis/admissionregistration.k8s.io/v1"

Queries = Mapping[str, list[Query]]


def _events(path: str, fields: str, reasons: tuple[str, ...]) -> Query:
    return Query(path, fields=fields, keep=lambda obj: slim.event(obj) if obj.get("reason") in reasons else None)


def sandbox_events() -> Query:
    return _events("/api/v1/events", "type=Warning" + "".join(f",reason!={each}" for each in _NOISE), SANDBOX_REASONS)


def _only(wanted: Callable[[Object], object], *fields: str) -> Callable[[Object], Object | None]:
    return lambda obj: slim.identity(obj, *fields) if wanted(obj) else None


def _is_terminating(obj: Object) -> bool:
    return bool(dig(obj, "metadata", "deletionTimestamp"))


def _first_round(live: Snapshot) -> Queries:
    homes = {namespace_of(agent.daemonset) for agent in network_agents(live.if_allowed("daemonsets"))}
    namespaces = sorted({*NAMESPACES, "kube-system", *homes})
    terminating = [f"{_RBAC}/clusterroles", f"{_RBAC}/clusterrolebindings"]
    terminating += [f"/apis/operator.tigera.io/v1/{plural}" for plural in ("goldmanes", "whiskers")]
    terminating += ["/api/v1/namespaces/calico-system/serviceaccounts"]
    deployments = partial(Query, keep=lambda obj: obj if is_part(obj) else None)
    return {
        "api_groups": [Query("/apis", bare=True, keep=lambda obj: {"names": [g["name"] for g in obj["groups"]]})],
        "cni_deployments": [deployments(f"/apis/apps/v1/namespaces/{name}/deployments") for name in namespaces],
        "cni_namespaces": [Query("/api/v1/namespaces", name, keep=slim.identity) for name in namespaces],
        "warnings": [
            sandbox_events(),
            *(_events(f"/api/v1/namespaces/{name}/events", "type=Warning", _WORKLOAD_REASONS) for name in namespaces),
        ],
        "cidr_events": [CIDR_EVENTS],
        "apiservice": [APISERVICE],
        "ipam_blocks": [
            Query(f"/apis/{calico_api(live)}/{plural}", keep=slim.block) for plural in ("blockaffinities", "ipamblocks")
        ],
        "terminating": [Query(path, keep=_only(_is_terminating)) for path in terminating],
        "rke2_canal_config": [Query("/api/v1/namespaces/kube-system/configmaps", "rke2-canal-config")],
        "windows_config": [WINDOWS_CONFIG],
    }


def pod_queries(workloads: list[Object], node: str | None = None) -> list[Query]:
    """A namespace of the network's own is read whole, and any other by each workload's labels."""
    asked = {
        (where, None if where in NAMESPACES else ",".join(map("=".join, selector(each).items()))): None
        for each in workloads
        if (where := namespace_of(each)) in NAMESPACES or selector(each)
    }
    fields = node and f"spec.nodeName={node}"
    return [Query(f"/api/v1/namespaces/{where}/pods", None, labels, fields, keep=slim.pod) for where, labels in asked]


def pod_query(namespace: str, name: str) -> Query:
    return Query(f"/api/v1/namespaces/{quote(namespace, safe='')}/pods", quote(name, safe=""), keep=slim.pod)


def _event_pods(warnings: list[Object]) -> list[Query]:
    """The pod of each node's latest sandbox failure, and those of events that do not name their node."""
    events = sorted((each for each in warnings if each["reason"] == SANDBOX_REASONS[0]), key=lambda each: each["time"])
    latest = {each["node"] or each["name"]: (each["namespace"], each["name"]) for each in events if each["name"]}
    return [pod_query(*pod) for pod in list(latest.values())[-_MOST_EVENT_PODS:]]


def _grants_tokens(role: Object) -> bool:
    resources = {resource for rule in role.get("rules") or [] for resource in rule.get("resources") or []}
    return bool(resources & {"serviceaccounts/token", "*/token", "*"})


def _token_rbac(live: Snapshot) -> list[Query]:
    daemonsets = [agent.daemonset for agent in network_agents(live.if_allowed("daemonsets"))]
    accounts = {pod_spec(each).get("serviceAccountName") or "default" for each in daemonsets}

    def binds(binding: Object) -> bool:
        subjects = (subject["name"] for subject in binding.get("subjects") or [])
        return any(name in accounts or name.startswith("system:serviceaccount") for name in subjects)

    scopes = [f"{_RBAC}/cluster", *sorted({f"{_RBAC}/namespaces/{namespace_of(each)}/" for each in daemonsets})]
    roles = [Query(f"{scope}roles", keep=_only(_grants_tokens, "rules")) for scope in scopes]
    return roles + [Query(f"{scope}rolebindings", keep=_only(binds, "subjects", "roleRef")) for scope in scopes]


def _second_round(live: Snapshot) -> Queries:
    warnings = live.if_allowed("warnings")
    said = " ".join({each["message"] for each in warnings})
    said += str([each.get("status") for each in live.if_allowed("cni_deployments")])
    hooks = [
        Query(f"{_ADMISSION}/{kind}webhookconfigurations", keep=slim.webhooks) for kind in ("validating", "mutating")
    ]
    return {
        "cni_pods": pod_queries(live.if_allowed("cni_workloads")),
        "event_pods": _event_pods(warnings),
        "token_rbac": _token_rbac(live) if "unauthorized" in said.lower() else [],
        "webhooks": hooks if "calling" in said else [],
    }


def _neighbour(pod: Object, only_failing: bool = False) -> Object | None:
    return slim.pod(pod) if failing.neighbour(pod) and not (only_failing and is_true(pod, "Ready")) else None


def _suspect_nodes(live: Snapshot, containers: list[failing.Container]) -> list[str]:
    """Where something fails, the gravest first."""
    ailing = sorted((each for each in containers if each.why), key=lambda each: (each.severity != "error", each.node))
    events = sorted(live.if_allowed("warnings"), key=lambda each: -each["time"])
    refused = [each["node"] for each in events if each["reason"] in SANDBOX_REASONS]
    return list(dict.fromkeys(filter(None, [*(each.node for each in ailing), *refused])))


def _with_logs(api: Api, live: Snapshot) -> Snapshot:
    """`neighbours` has DNS, the kube-proxy and Multus pods that fail, and those beside a failure. Then `logs`."""
    pods = partial(Query, "/api/v1/namespaces/kube-system/pods", cached=True, keep=_neighbour)
    queries = [pods(labels="k8s-app=kube-dns")]
    for each in live.if_allowed("daemonsets"):
        if failing.neighbour(each) and selector(each) and counts(each)[2] < counts(each)[0]:
            queries += [replace(one, keep=partial(_neighbour, only_failing=True)) for one in pod_queries([each])]
    live = _read(api, {"neighbours": queries}, live)
    containers = failing.watched(live, api.now())
    if suspect := _suspect_nodes(live, containers):
        beside = api.read({node: pods(fields=f"spec.nodeName={node}") for node in suspect[:2]})
        found = [pod for listing in beside.values() for pod in listing.items]
        if found and "neighbours" not in live.denied:
            live |= Snapshot({"neighbours": [*live["neighbours"], *found]})
            containers = failing.watched(live, api.now())
    return live | Snapshot({"logs": logs.read(api, logs.choose(containers, set(suspect)))})


def _is_unserved(query: Query, groups: list[Object]) -> bool:
    """The server refuses before it looks a kind up, so a 403 may be for a kind that it does not even have."""
    _, root, group, *_ = [*query.path.split("/"), ""]
    return root == "apis" and bool(group and groups) and group not in groups[0]["names"]


def _read(api: Api, queries: Queries, earlier: Snapshot) -> Snapshot:
    found = api.read({f"{name} {index}": each for name, many in queries.items() for index, each in enumerate(many)})
    groups = earlier.if_allowed("api_groups") or found.get("api_groups 0", Listing()).items
    objects: dict[str, list[Object]] = {name: [] for name in queries}
    denied: dict[str, str] = {}
    for name, many in queries.items():
        for index, query in enumerate(many):
            listing = found[f"{name} {index}"]
            objects[name] += listing.items
            if listing.denied and not _is_unserved(query, groups):
                denied[name] = f"{denied.get(name, '')} {listing.denied}".lstrip()
    return earlier | Snapshot({name: found for name, found in objects.items() if name not in denied}, denied)


def _with_workloads(live: Snapshot) -> Snapshot:
    if denial := live.denied.get("daemonsets") or live.denied.get("cni_deployments"):
        return live | Snapshot({}, {"cni_workloads": denial})
    own = {(namespace_of(agent.daemonset), name_of(agent.daemonset)) for agent in network_agents(live["daemonsets"])}
    daemonsets = [each for each in live["daemonsets"] if (namespace_of(each), name_of(each)) in own or is_part(each)]
    return live | Snapshot({"cni_workloads": [*daemonsets, *live["cni_deployments"]]})


def read(api: Api, base: Snapshot) -> Snapshot:
    """`base`, which holds `sources.WORKLOAD`, with doctor's own sources."""
    live = _with_workloads(_read(api, _first_round(base), base))
    live = _read(api, _second_round(live), live)
    objects, denied = dict(live.objects), dict(live.denied)
    if "cni_workloads" in denied:
        objects.pop("cni_pods", None)
        denied["cni_pods"] = denied["cni_workloads"]
    for name in [name for name in denied if name in WORKLOAD]:
        if _is_unserved(
            (WORKLOAD | NATIVE if live.if_allowed("native_api") else WORKLOAD)[name], live.if_allowed("api_groups")
        ):
            objects[name] = []
            del denied[name]
    live = Snapshot(objects, denied) | settings.read(api, base)
    return _with_logs(api, live | strays.read(api, live, calico_api(base)))


def names() -> list[str]:
    """The sources that rules need. A bundle may lack those of `_with_logs`, `settings` and `strays`."""
    return [*WORKLOAD, *_first_round(Snapshot()), "cni_workloads", *_second_round(Snapshot())]
