"""The user's own objects: whether the server knows them, and whether their policy cuts off what the cluster needs."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.findings import Finding, some
from ...base.objects import dig, namespace_of, qualified
from ...kube.changes import CRD
from ...kube.paths import collection_path
from ...providers.calico.plan import calico_of
from ...providers.catalog import PROVIDERS
from ..evidence.flows import Flow, Pod, denying
from ..evidence.rule import Facts, Rules

RULES = Rules()
_DNS = Pod("kube-system", {"k8s-app": "kube-dns"}, "coredns")
_API_PORT = 6443


@RULES.add("extra-object-unknown")
def extra_object_unknown(facts: Facts) -> Iterator[Finding]:
    objects, own = facts.plan.extra_objects if facts.live.online else (), PROVIDERS[facts.plan.provider].crd_groups
    coming = {*own, *(dig(obj, "spec", "group") for obj in objects if obj["kind"] == CRD)}
    for obj in (obj for obj in objects if obj["apiVersion"].rpartition("/")[0] not in coming):
        served = dig(facts.live.one(f"api {obj['apiVersion']}"), "resources", default=[])
        plural = collection_path(obj["apiVersion"], obj["kind"]).rpartition("/")[2]
        found = next((each for each in served if (each["kind"], each["name"]) == (obj["kind"], plural)), None)
        if not found:
            fault, remedy = f"this cluster serves no {plural} in {obj['apiVersion']}", "Correct its apiVersion or kind."
        elif found["namespaced"] != bool(namespace_of(obj)):
            fault, remedy = f"it {'needs a' if found['namespaced'] else 'takes no'} metadata.namespace", "Correct that."
        else:
            continue
        summary = f"cni_extra_objects has {obj['kind']} {qualified(obj)}, and {fault}"
        yield Finding("extra-object-unknown", "error", summary, (), remedy)


def _vital(facts: Facts) -> Iterator[Flow]:
    """Pods on the host's network, such as calico-node and the operator, are beyond the reach of policy."""
    calico, anyone = calico_of(facts.plan), Pod("default", {})
    yield Flow("pods asking DNS", _DNS, "ingress", anyone, "UDP", 53)
    yield Flow("DNS reading the API", _DNS, "egress", None, "TCP", _API_PORT)
    # From 3.32 the operator allows its own pods their traffic, in a tier that comes first.
    if calico and calico.release.has("own_policy_tier"):
        return
    name = "calico-kube-controllers"
    controllers = Pod("calico-system" if calico else "kube-system", {"k8s-app": name}, name)
    yield Flow(f"{name} reading the API", controllers, "egress", None, "TCP", _API_PORT)
    if calico and calico.apiserver:
        where = "calico-system" if calico.release.has("apiserver_in_calico_system") else "calico-apiserver"
        server = Pod(where, {"k8s-app": "calico-apiserver", "apiserver": "true"}, "calico-apiserver")
        yield Flow("Calico's API server reading the API", server, "egress", None, "TCP", _API_PORT)


@RULES.add("policy-cuts-off")
def policy_cuts_off(facts: Facts) -> Iterator[Finding]:
    """Of these policies alone. One that the cluster has already may allow the traffic."""
    objects = facts.plan.extra_objects
    if not objects or not PROVIDERS[facts.plan.provider].crd_groups:
        return
    if cut := {flow.title: names for flow in _vital(facts) if (names := denying(objects, flow))}:
        yield Finding(
            "policy-cuts-off",
            "error",
            f"The policy of cni_extra_objects would stop {some(cut, 3)}",
            tuple(f"{title}: stopped by {some(names)}" for title, names in cut.items()),
            "Leave the namespaces kube-system, calico-system and calico-apiserver out of it, or allow that traffic. If "
            "a policy that the cluster has already allows it, add policy-cuts-off to cni_ignore.",
        )
    namespaces = dict.fromkeys(["default", *filter(None, map(namespace_of, objects))])
    asking = (Flow(name, Pod(name, {}), "egress", _DNS, "UDP", 53) for name in namespaces)
    if blind := {flow.title: names for flow in asking if (names := denying(objects, flow))}:
        yield Finding(
            "policy-cuts-off",
            "warning",
            f"The policy of cni_extra_objects would keep pods of the namespace {some(blind)} from asking DNS",
            tuple(f"{name}: stopped by {some(names)}" for name, names in blind.items()),
            "Allow egress to UDP and TCP port 53 of the pods with k8s-app: kube-dns, unless that is meant.",
        )
