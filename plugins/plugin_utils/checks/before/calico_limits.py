"""What the tigera-operator and calico-node refuse, or cannot start with."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...base.addresses import is_name
from ...base.findings import Finding, some
from ...base.objects import dig, name_of
from ...kube.nodes import addresses, lacking_family
from ...providers.calico.image_set import digests_of, own_sets
from ...providers.calico.ippools import ippool_of, is_owned
from ...providers.calico.operator import CLUSTER_DNS, tells_endpoint
from ...providers.calico.plan import INTERNAL_IP, calico_of
from ...providers.calico.pools import POD_SUBNET_FIX
from ..evidence.operated import checks_pod_subnet
from ..evidence.rule import Facts, Rules

RULES = Rules()


@RULES.add("pod-subnet-missing")
def pod_subnet_missing(facts: Facts) -> Iterator[Finding]:
    config = facts.live.one("kubeadm_config") if checks_pod_subnet(facts) else None
    if config and not any(
        re.search(r"podSubnet: *[\"']?[\w:]", text) for text in dig(config, "data", default={}).values()
    ):
        yield Finding(
            "pod-subnet-missing",
            "error",
            "kubeadm-config has no podSubnet, and the operator makes no pool until it has",
            ("the operator checks every pool against it, even one that the Installation spells out",),
            POD_SUBNET_FIX,
        )


@RULES.add("node-address-missing")
def node_address_missing(facts: Facts) -> Iterator[Finding]:
    calico = calico_of(facts.planned)
    if facts.planned and not calico:
        return
    network = dig(facts.live.one("installation"), "spec", "calicoNetwork", default={})
    for family in (4, 6):
        live = network.get(f"nodeAddressAutodetectionV{family}")
        method = (calico.detection_v4 if family == 4 else calico.detection_v6) if calico else live
        is_fatal, is_a_guess = method == INTERNAL_IP, method != live and dig(method, "firstFound")
        if (is_fatal or is_a_guess) and (nodes := lacking_family(facts.live["nodes"], family)):
            names, variable = tuple(map(name_of, nodes)), "calico_address_detection" + "_ipv6" * (family == 6)
            effect = "exits there" if is_fatal else "takes the first that it finds there, and exits if there is none"
            yield Finding(
                "node-address-missing",
                "error" if is_fatal else "warning",
                f"There is no IPv{family} InternalIP on {some(names)}, so calico-node {effect}",
                tuple(f"{name_of(node)} has {', '.join(addresses(node))}" for node in nodes[:5]),
                f"Give each kubelet a --node-ip of both families, or set {variable} to interface=REGEX or cidr=RANGE.",
                names,
            )


@RULES.add("apiserver-needed")
def apiserver_needed(facts: Facts) -> Iterator[Finding]:
    calico = calico_of(facts.plan)
    if not calico or not calico.release.has("reconciles_pools") or calico.native_crds:
        return
    ippools = facts.live["ippools"]
    if calico.apiserver or facts.live["apiservers"] or not ippools:
        return
    evidence = []
    for pool in calico.pools:
        changed = [key for key, value in pool.spec.items() if key != "cidr" and value != dig(pool.live, key)]
        if not (ippool := ippool_of(pool.spec, ippools)):
            evidence.append(f"the pool {pool.cidr} is new")
        elif changed and is_owned(ippool):
            evidence.append(f"the pool {pool.cidr} gets another {' and '.join(changed)}")
    evidence += [f"the pool {each.cidr} is to be deleted" for each in calico.retired]
    if evidence:
        yield Finding(
            "apiserver-needed",
            "error",
            "The operator adds and changes pools only through Calico's API server, which this cluster lacks",
            tuple(evidence),
            "Set calico_apiserver: true as well.",
        )


@RULES.add("image-set-missing")
def image_set_missing(facts: Facts) -> Iterator[Finding]:
    if not (calico := calico_of(facts.plan)):
        return
    going = own_sets(facts.live) if calico.pins_images is False else []
    found = [name_of(obj) for obj in facts.live["imagesets"] if name_of(obj).startswith("calico") and obj not in going]
    if calico.pins_images or not found:
        return
    pinned, wanted = digests_of(calico.image_set), calico.image_set_name
    new = [
        name for name in ("goldmane", "whisker", "whisker-backend") if calico.whisker and f"calico/{name}" not in pinned
    ]
    if wanted not in found or new:
        yield Finding(
            "image-set-missing",
            "error",
            f"This cluster pins its images with ImageSets, and the operator would stop for want of {wanted}",
            (f"it lacks {some(new)}" if wanted in found else f"there is only {some(found)}",),
            f"Create the ImageSet {wanted} with that release's digests, or have install do so with "
            "calico_image_digests: true. To go by tags, delete the others.",
        )


@RULES.add("api-endpoint-is-name")
def api_endpoint_is_name(facts: Facts) -> Iterator[Finding]:
    """The cluster's DNS needs the CNI, so the CNI must not need it."""
    plan, calico = facts.plan, calico_of(facts.plan)
    if not (calico and plan.api_endpoint and is_name(plan.api_endpoint)):
        return
    if not (tells_endpoint(plan) or facts.live["endpoint_config"]):
        return
    if calico.release.has("node_asks_cluster_dns") and not calico.release.has("node_asks_host_dns"):
        who, remedy = f"calico-node {calico.version}", "Set calico_version to v3.30.4 or later"
    elif calico.operator.dns_policy in (None, CLUSTER_DNS):
        who, remedy = "the operator", "Set tigera_operator_dns_policy: Default"
    else:
        return
    yield Finding(
        "api-endpoint-is-name",
        "warning" if calico.running_version else "error",
        f"Calico reaches the API by a name, which {who} asks the cluster's DNS for, and that needs Calico",
        (f"the API endpoint is {plan.api_endpoint}", "they wait for each other whenever no DNS pod is running"),
        f"{remedy}, or set cni_api_endpoint to an address.",
    )


@RULES.add("whisker-unavailable")
def whisker_unavailable(facts: Facts) -> Iterator[Finding]:
    calico = calico_of(facts.plan)
    if calico and calico.whisker and not calico.release.has("whisker"):
        summary = f"calico_whisker is true, and Calico {calico.version} has no Whisker"
        yield Finding("whisker-unavailable", "error", summary, (), "Set calico_version to v3.30.0 or later.")
    elif calico and "whisker" in calico.components and "goldmane" not in calico.components:
        summary = "This cluster has a Whisker without Goldmane, for which the operator would wait for ever"
        yield Finding("whisker-unavailable", "error", summary, (), "Set calico_whisker to true for both, or to false.")
