"""Extra objects: those that the server does not know, and policy that cuts off what the cluster needs."""

import pytest

from tests.unit.flannel.overlays import FLANNEL
from tests.unit.networking.sites import severities, site, theirs
from tests.unit.planning import findings, plan

BOTH = ["Ingress", "Egress"]
SYSTEM = "kubernetes.io/metadata.name not in {'kube-system', 'calico-system', 'calico-apiserver'}"
ALLOW = {"action": "Allow"}
DNS = {"selector": "k8s-app == 'kube-dns'", "ports": [53]}
TO_DNS = ALLOW | {"protocol": "UDP", "destination": DNS}
DNS_PODS = {"podSelector": {"matchLabels": {"k8s-app": "kube-dns"}}}
CUT, BLIND = ["error", "warning"], ["warning"]


def calico(name="p", **spec):
    return theirs("GlobalNetworkPolicy", name, **spec) | {"apiVersion": "projectcalico.org/v3"}


def kubernetes(namespace, **spec):
    metadata = {"name": "p", "namespace": namespace}
    return {"apiVersion": "networking.k8s.io/v1", "kind": "NetworkPolicy", "metadata": metadata, "spec": spec}


def denying(**rule):
    return calico(egress=[{"action": "Deny", "protocol": "UDP", **rule}, ALLOW])


@pytest.mark.parametrize(
    ("objects", "expected"),
    [
        ([calico(types=BOTH)], CUT),
        ([calico()], ["error"]),
        ([calico(types=BOTH) | {"kind": "StagedGlobalNetworkPolicy"}], []),
        ([calico(types=BOTH, namespaceSelector=SYSTEM)], BLIND),
        ([calico(types=BOTH, namespaceSelector=SYSTEM, egress=[TO_DNS])], []),
        ([calico(types=BOTH, namespaceSelector=SYSTEM, egress=[TO_DNS | {"protocol": "TCP"}])], BLIND),
        ([calico(types=BOTH, selector="app == 'web'")], []),
        ([calico(types=BOTH, serviceAccountSelector="projectcalico.org/name == 'batch'")], []),
        ([calico(types=BOTH, serviceAccountSelector="projectcalico.org/name == 'coredns'")], ["error"]),
        ([calico(preDNAT=True, applyOnForward=True, ingress=[{"action": "Deny"}])], []),
        ([calico(order=1, ingress=[ALLOW], egress=[ALLOW]), calico("q", order=2, ingress=[{"action": "Deny"}])], []),
        ([calico(order=2, ingress=[ALLOW]), calico("q", order=1, ingress=[{"action": "Deny"}])], ["error"]),
        ([calico(ingress=[{"action": "Log"}])], ["error"]),
        ([theirs("Tier", "t", order=1), calico(tier="t", types=BOTH)], CUT),
        ([theirs("Tier", "t", order=1, defaultAction="Pass"), calico(tier="t", types=BOTH)], []),
        ([denying(destination={"ports": ["1:1024"]})], BLIND),
        ([denying(destination={"ports": ["54:1024"]})], []),
        ([denying(destination={"ports": ["syslog"]})], []),
        ([denying(destination={"nets": ["192.0.2.0/24"]})], []),
        ([denying(destination={"selector": "all()", "notSelector": DNS["selector"]})], []),
        ([denying(ipVersion=6)], []),
        ([kubernetes("kube-system")], ["error"]),
        ([kubernetes("kube-system", podSelector={"matchLabels": {"app": "other"}})], []),
        ([kubernetes("kube-system", ingress=[{"ports": [{"port": 53}]}])], ["error"]),
        ([kubernetes("kube-system", ingress=[{"ports": [{"port": 53, "protocol": "UDP"}]}])], []),
        ([kubernetes("shop")], []),
        ([kubernetes("shop", policyTypes=BOTH)], BLIND),
        ([kubernetes("shop", egress=[{"to": [DNS_PODS]}])], BLIND),
        ([kubernetes("shop", egress=[{"to": [DNS_PODS | {"namespaceSelector": {}}]}])], []),
    ],
)
def test_policy_that_stops_dns_or_the_networks_own_pods(objects, expected):
    assert severities("policy-cuts-off", {"cni_extra_objects": objects}, site("v3.29.7")) == expected


@pytest.mark.parametrize(("version", "expected"), [("v3.29.7", 1), ("v3.32.1", 0)])
def test_from_3_32_the_operator_looks_after_its_own_pods(version, expected):
    variables = {"cni_extra_objects": [kubernetes("calico-system", policyTypes=BOTH)]}
    errors = [each for each in findings("policy-cuts-off", variables, **site(version)) if each.severity == "error"]
    evidence = ("calico-kube-controllers reading the API: stopped by NetworkPolicy calico-system/p",)
    assert [each.evidence for each in errors] == [evidence] * expected


def test_flannel_enforces_no_policy():
    assert severities("policy-cuts-off", FLANNEL | {"cni_extra_objects": [kubernetes("kube-system")]}, {}) == []


@pytest.mark.parametrize(
    ("obj", "expected"),
    [
        (kubernetes("shop"), []),
        (kubernetes(""), ["error"]),
        (kubernetes("shop") | {"kind": "Networkpolicy"}, ["error"]),
        (kubernetes("shop") | {"apiVersion": "extensions/v1beta1"}, ["error"]),
        (calico(), []),
    ],
)
def test_the_server_must_know_the_kind(obj, expected):
    served = [{"resources": [{"kind": "NetworkPolicy", "name": "networkpolicies", "namespaced": True}]}]
    live = site(**{"api networking.k8s.io/v1": served})
    assert severities("extra-object-unknown", {"cni_extra_objects": [obj]}, live) == expected


@pytest.mark.parametrize(("version", "name"), [("v3.29.7", "default.p"), ("v3.32.1", "p")])
def test_a_policy_is_stored_as_calicos_api_would_store_it(version, name):
    (obj,) = plan({"cni_extra_objects": [calico(egress=[ALLOW])]}, **site(version)).cni.extra_objects
    assert (obj["apiVersion"], obj["metadata"]["name"]) == ("crd.projectcalico.org/v1", name)
    assert obj["spec"]["types"] == ["Egress"]
