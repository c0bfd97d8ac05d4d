"""What is said, and what is refused, before anything is removed."""

from __future__ import annotations

from collections import Counter

from ...base.errors import CniError
from ...base.findings import Finding, some
from ...base.objects import Object, dig, name_of, namespace_of, qualified
from ...cluster.agents import Agent, agents
from ...kube.api import Api, Query
from ...providers.catalog import PROVIDERS
from ...providers.plan.provider import Provider

# The namespaces that go with it.
_OWN_NAMESPACES = ("calico-system", "calico-apiserver")


def others(daemonsets: list[Object], provider: Provider, was_named: bool) -> list[Agent]:
    """The CNIs that stay. One that the removal would damage, or that the user probably meant, is refused."""
    running = agents(daemonsets)
    staying = [agent for agent in running if not provider.owns(agent)]
    for agent in staying:
        where = f"DaemonSet {qualified(agent.daemonset)}"
        can_remove = agent.cni in PROVIDERS and PROVIDERS[agent.cni].owns(agent)
        if can_remove and running == staying and (not was_named or agent.cni in provider.kin):
            raise CniError(
                f"This cluster runs {agent.cni} ({where}), not {provider.name}. To remove that, set cni_provider: "
                f"{agent.cni}. Nothing was changed."
            )
        if agent.cni in provider.kin:
            raise CniError(
                f"{where} is a {agent.cni} that this run would not remove, and it shares roles, CRDs or node files "
                f"with the {provider.name} that it would. Remove it with the tool that installed it. "
                "Nothing was changed."
            )
    return staying


def _on_pod_network(pod: Object) -> Object | None:
    spec = pod.get("spec", {})
    if spec.get("hostNetwork") or not spec.get("nodeName") or namespace_of(pod) in _OWN_NAMESPACES:
        return None
    return {"metadata": {"name": name_of(pod), "namespace": namespace_of(pod)}, "node": spec["nodeName"]}


def losses(api: Api, provider: Provider, nodes: list[Object], with_crds: bool) -> Finding:
    pods = api.items(Query("/api/v1/pods", fields="status.phase!=Succeeded,status.phase!=Failed", keep=_on_pod_network))
    spread = [f"{name} ({count})" for name, count in Counter(map(namespace_of, pods)).most_common()]
    evidence = [f"pods by namespace: {some(spread, 12)}"] if pods else []
    if provider.crd_groups:
        fate = "are deleted with the CRDs" if with_crds else "stay, with the CRDs"
        evidence.append(f"no network policy is enforced any more; Calico's own policies and pools {fate}")
    return Finding(
        "network-removed",
        "warning",
        f"Removing {provider.name} takes the network from {len(pods)} pod{'s' * (len(pods) != 1)}, and no new pod can "
        f"start on {len(nodes)} node{'s' * (len(nodes) != 1)} unless another CNI serves it",
        tuple(evidence),
        "Install a CNI afterwards, then restart those pods. Pods on the host network are not affected.",
        tuple(sorted({pod["node"] for pod in pods})),
    )


def operator_finalizers(obj: Object) -> list[str]:
    return [each for each in dig(obj, "metadata", "finalizers", default=[]) if each.split("/")[0].endswith("tigera.io")]


def unreleased(held: list[Object]) -> Finding:
    return Finding(
        "stuck-finalizer",
        "error",
        "Calico's objects have finalizers that only the operator releases, and no operator is running",
        tuple(f"{obj['kind']} {qualified(obj)}: {', '.join(operator_finalizers(obj))}" for obj in held),
        "Get the Deployment tigera-operator/tigera-operator running, or set uninstall_strip_finalizers: true.",
    )


def unnamed_management_cluster(name: str | None) -> Finding:
    return Finding(
        "wrong-cluster",
        "error",
        "The credentials reach a management cluster that was not named",
        ("it serves the API group cluster.x-k8s.io",),
        f"If you do mean to take its network away, set cni_cluster_name: {name or '<its name>'}.",
    )


def site_objects_lost(objects: list[Object]) -> list[Finding]:
    names = [f"{obj['kind']} {qualified(obj)}" for obj in objects]
    remedy = "Save those that you will need again. The backup holds the ConfigMaps, and never a Secret."
    summary = f"Objects of your own go with their namespace: {some(names, 3)}"
    return [Finding("site-objects-deleted", "warning", summary, tuple(names), remedy)] if names else []
