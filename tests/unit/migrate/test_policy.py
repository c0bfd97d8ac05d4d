"""Antrea's policies as Calico's, judged by models that share nothing with the translator."""

import random
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from functools import cache

import pytest
import yaml
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.sources import BACKING_API, NATIVE_API
from ansible_collections.podnet.cni.plugins.plugin_utils.operations.migrate.policy.isolation import (
    Misfires,
    ingress_isolated,
)
from ansible_collections.podnet.cni.plugins.plugin_utils.operations.migrate.policy.translate import (
    Translation,
    translate,
)
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.calico.extras import as_stored
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.calico.releases import Release
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.calico.schema import problems

from tests.lab import upstream
from tests.lab.policy_models import kubernetes
from tests.lab.policy_models.antrea import Antrea
from tests.lab.policy_models.calico import Calico, selects
from tests.lab.policy_models.kubernetes import Cluster, Flow

SETS, FLOWS = 400, 40
DIRECTIONS = {"ingress": "from", "egress": "to"}
NAME = "kubernetes.io/metadata.name"
SPACES = {"a": {"env": "prod"}, "b": {"env": "dev"}, "c": {}}
POD_LABELS = [{"app": "web", "role": "front"}, {"app": "db"}, {}]


def made(kind, name, namespace=None, api="crd.antrea.io/v1beta1", **spec):
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    return {"apiVersion": api, "kind": kind, "metadata": metadata, "spec": spec}


def pod(space, number):
    index = list(SPACES).index(space)
    ports = [{"name": "http", "containerPort": 80 + number}, {"name": "dns", "containerPort": 53, "protocol": "UDP"}]
    return {
        "metadata": {"namespace": space, "name": f"p{number}", "labels": POD_LABELS[number]},
        "spec": {"serviceAccountName": f"sa{number % 2}", "containers": [{"ports": ports[number % 2 :]}]},
        "status": {"podIPs": [{"ip": f"10.0.{index}.{number + 2}"}, {"ip": f"fd00:{index + 1}::{number + 2}"}]},
    }


CLUSTER = Cluster(
    [pod(space, number) for space in SPACES for number in range(3)],
    [{"metadata": {"name": name, "labels": {NAME: name, **labels}}} for name, labels in SPACES.items()],
)
# A host endpoint, a GlobalNetworkSet and a NetworkSet, labelled like pods.
OTHERS = {
    "192.0.2.1": {"app": "web"},
    "192.0.2.200": {},
    "2001:db8::1": {"app": "db", "projectcalico.org/namespace": "a"},
}
GATEWAYS = ["10.0.0.1", "10.0.2.1", "192.0.2.9", "fd00:1::1", "2001:db8::9"]
BLOCKS = [
    {"cidr": "0.0.0.0/0"},
    {"cidr": "::/0"},
    {"cidr": "10.0.0.7/23"},
    {"cidr": "192.0.2.0/24", "except": ["192.0.2.128/25"]},
    {"cidr": "10.0.0.0/16", "except": ["10.0.1.0/24", "10.0.0.2/31"]},
    {"cidr": "fd00::/16", "except": ["fd00:2::/32"]},
]
WEB, DB = ({"podSelector": {"matchLabels": {"app": app}}} for app in ("web", "db"))
EVERY_POD = {"podSelector": {}}
A_WEB, A_DB, B_WEB, B_DB = "10.0.0.2", "10.0.0.3", "10.0.1.2", "10.0.1.3"


def acnp(name="x", **spec):
    return made("ClusterNetworkPolicy", name, **{"priority": 1, "appliedTo": [EVERY_POD], **spec})


def annp(name="x", namespace="a", **spec):
    return made("NetworkPolicy", name, namespace, **{"priority": 1, "appliedTo": [EVERY_POD], **spec})


def knp(name="k", namespace="a", **spec):
    return made("NetworkPolicy", name, namespace, "networking.k8s.io/v1", **{**EVERY_POD, **spec})


def ingress(action, *peers, **more):
    return {"action": action, **({"from": list(peers)} if peers else {}), **more}


class Draw(random.Random):
    """Valid policies, over few enough names that they often meet."""

    def some(self, make, least, most):
        return [make() for _ in range(self.randint(least, most))]

    def selector(self, labels):
        def expression():
            key, operator = self.choice(list(labels)), self.choice(["In", "NotIn", "Exists", "DoesNotExist"])
            values = {"values": self.sample(labels[key], self.randint(1, 2))} if "In" in operator else {}
            return {"key": key, "operator": operator, **values}

        key = self.choice(list(labels))
        exact = {"matchLabels": {key: self.choice(labels[key])}}
        return self.choice([{}, {}, exact, {"matchExpressions": self.some(expression, 1, 2)}])

    def pods(self, across=True):
        pods = {"podSelector": self.selector({"app": ["web", "db"], "role": ["front", ""]})}
        spaces = {"namespaceSelector": self.selector({"env": ["prod", "dev"], NAME: list(SPACES)})}
        return self.choice([pods, spaces, pods | spaces]) if across else pods

    def block(self):
        return {"ipBlock": self.choice(BLOCKS)}

    def entry(self, home, is_peer):
        options = [self.pods(is_peer or not home)] * 3
        options.append({"group": self.choice(["near", "nets", "both", *(["far"] if is_peer or not home else [])])})
        if not home:
            options.append({"serviceAccount": {"namespace": self.choice("ab"), "name": self.choice(["sa0", "sa1"])}})
        return self.choice(options + [self.block()] * 2 * is_peer)

    def port(self, names=True, source=False):
        port = self.choice([{}, {"port": 80}, {"port": 53}, {"port": 80, "endPort": 82}, {"port": 81, "endPort": 81}])
        if names and self.random() < 0.3:
            port = {"port": self.choice(["http", "dns"])}
        elif source and self.random() < 0.3:
            port |= self.choice([{"sourcePort": 1000}, {"sourcePort": 1001, "sourceEndPort": 1002}])
        return port | self.choice([{}, {}, {"protocol": "TCP"}, {"protocol": "UDP"}, {"protocol": "SCTP"}])

    def rule(self, home, direction, is_baseline):
        rule = {"action": self.choice(["Allow", "Allow", "Drop", "Reject", "Drop" if is_baseline else "Pass"])}
        rule[DIRECTIONS[direction]] = self.some(lambda: self.entry(home, True), 0, 2)
        if self.random() < 0.4:
            rule["ports"] = self.some(lambda: self.port(self.random() < 0.6, True), 0, 3)
        if self.random() < 0.2:
            rule["protocols"] = [{"icmp": self.choice([{}, {"icmpType": 0}, {"icmpType": 8, "icmpCode": 0}])}]
        return rule

    def policy(self, name):
        home = self.choice([None, None, None, "a", "b"])
        tier = self.choice(["", "application", "SecurityOps", "own", "baseline"])
        spec = {"tier": tier, "priority": self.choice([1, 1, 1.5, 10])}
        spec |= {way: self.some(lambda way=way: self.rule(home, way, tier == "baseline"), 0, 3) for way in DIRECTIONS}
        for holder in [spec] if self.random() < 0.7 else spec["ingress"] + spec["egress"]:
            holder["appliedTo"] = self.some(lambda: self.entry(home, False), 1, 2)
        return made("NetworkPolicy" if home else "ClusterNetworkPolicy", name, home, **spec)

    def antrea(self):
        objects = [made("Tier", "own", priority=self.choice([10, 120]))]
        for home in (None, "a", "b"):
            groups = {
                "near": self.pods(False),
                "far": self.pods(),
                "nets": {"ipBlocks": self.sample(BLOCKS, 2)},
                "both": {"childGroups": ["near", "nets"]},
            }
            objects += [made("Group" if home else "ClusterGroup", name, home, **spec) for name, spec in groups.items()]
        return objects + [self.policy(name) for name in ["p.q", "p-q", "r", "s" * 253, "t"][: self.randint(1, 5)]]

    def network_policy(self):
        def rule(side):
            peers = self.some(lambda: self.choice([self.pods(), self.pods(), self.block()]), 0, 2)
            return {side: peers, "ports": self.some(self.port, 0, 1)}

        rules = {way: self.some(lambda side=side: rule(side), 0, 2) for way, side in DIRECTIONS.items()}
        types = self.choice([[], ["Ingress"], ["Egress"], ["Ingress", "Egress"]])
        return knp(f"k{self.randrange(999)}", self.choice("abc"), **self.pods(False), **rules, policyTypes=types)

    def like(self, address, addresses):
        return self.choice([each for each in addresses if (":" in each) == (":" in address)])

    def flow(self, direction, outside=(*OTHERS, *GATEWAYS)):
        local = self.choice(list(CLUSTER.at))
        ends = [local, self.like(local, [*CLUSTER.at, *outside])]
        return Flow(
            *(ends[::-1] if direction == "ingress" else ends),
            self.choice(["TCP", "TCP", "TCP", "UDP", "SCTP", "ICMP"]),
            *(self.choice(each) for each in ([53, 80, 81, 82, 83], [1000, 1001, 1002, 1003], [0, 8], [0, 1])),
        )


@cache
def drawn(seed):
    draw = Draw(seed)
    objects = draw.antrea()
    return objects, draw.some(draw.network_policy, 0, 2), translate(objects)


def test_random_policies_give_the_same_verdicts():
    seen = Counter()
    for seed in range(SETS):
        objects, theirs, translation = drawn(seed)
        if translation.refusals:
            assert all("same priority" in line or "name for an ipBlock" in line for line in translation.refusals)
            continue
        seen["sets"] += 1
        before, after = Antrea(CLUSTER, objects, theirs), Calico(CLUSTER, translation.objects, theirs, OTHERS)
        assert not any(after.applies(policy, address) for policy in after.policies for address in OTHERS)
        draw = Draw(-seed)
        for direction in list(DIRECTIONS) * FLOWS:
            flow = draw.flow(direction)
            verdict = after.allows(flow, direction)
            assert before.verdicts(flow, direction) == {verdict}, (seed, direction, flow)
            seen[verdict] += 1
    assert seen["sets"] > SETS * 0.6
    assert min(seen[True], seen[False]) > seen["sets"] * FLOWS * 0.3


def test_misfires_list_every_pod_that_misjudges_a_masqueraded_source():
    seen = Counter()
    for seed in range(SETS // 2):
        objects, theirs, _ = drawn(seed)
        found, model = (
            ingress_isolated(CLUSTER.pods, CLUSTER.namespaces, theirs, objects),
            Antrea(CLUSTER, objects, theirs),
        )
        draw = Draw(-seed)
        for _ in range(FLOWS):
            flow = draw.flow("ingress", outside=())
            masked = replace(flow, source=draw.like(flow.source, GATEWAYS))
            real, judged = (model.verdicts(each, "ingress") for each in (flow, masked))
            if real != judged and len(real) == len(judged) == 1:
                listed = found.denied if True in real else found.admitted
                name = "{namespace}/{name}".format(**CLUSTER.at[flow.destination]["metadata"])
                assert any(name in pods for pods in listed.values()), (seed, flow, masked)
                seen[True in real] += 1
    assert min(seen[True], seen[False]) > 100


@pytest.mark.parametrize("path", ["v3.29.7/tigera-operator.yaml", "v3.32.1/operator-crds.yaml"])
def test_the_objects_fit_calicos_crds_as_they_are_stored(path):
    texts = upstream.file(f"calico/{path}").read_text().split("\n---")
    wanted = [f"name: {each}.crd.projectcalico.org\n" for each in ("tiers", "networkpolicies", "globalnetworkpolicies")]
    crds = [yaml.load(text, yaml.CSafeLoader) for text in texts if any(each in text for each in wanted)]
    assert len(crds) == 3
    for seed in range(60):
        objects = drawn(seed)[2].objects
        for obj in objects:
            stored = as_stored(obj, Release(path.split("/")[0]), BACKING_API)
            assert problems(crds, stored) == []
            assert as_stored(obj, Release("v3.32.1"), NATIVE_API)["spec"] == obj["spec"]
            assert (stored["metadata"]["name"], stored["spec"]) == (obj["metadata"]["name"], obj["spec"])
            assert stored["metadata"]["annotations"]["podnet.cni/translated-from"]
        assert len({(obj["metadata"].get("namespace"), obj["metadata"]["name"]) for obj in objects}) == len(objects)


def test_the_order_of_the_input_and_a_second_version_change_nothing():
    for seed in range(30):
        objects, _, translation = drawn(seed)
        given = [*objects[::-1], *({**obj, "apiVersion": "crd.antrea.io/v1alpha1"} for obj in objects)]
        kept = deepcopy(given)
        assert translate(given) == translation
        assert given == kept


def test_without_policies_nothing_is_needed():
    unused = [made("Tier", "baseline", priority=253), made("ClusterGroup", "g", nodeSelector={}), made("Egress", "e")]
    assert translate([*unused, acnp(), knp()]) == Translation([], [], [])


def test_a_policy_in_full():
    rule = ingress("Reject", WEB, ports=[{"port": 80}, {"port": 90, "endPort": 99}], enableLogging=True, name="n")
    found = translate([annp(appliedTo=[DB], ingress=[rule])])
    tier, policy = found.objects
    assert (tier["apiVersion"], tier["spec"]) == (NATIVE_API, {"order": 500, "defaultAction": "Pass"})
    assert policy["metadata"]["annotations"] == {"podnet.cni/translated-from": "NetworkPolicy a/x"}
    assert policy["spec"] == {
        "tier": "antrea",
        "order": 10,
        "selector": "projectcalico.org/orchestrator == 'k8s' && app == 'db'",
        "types": ["Ingress"],
        "ingress": [
            {
                "action": "Deny",
                "protocol": "TCP",
                "source": {"selector": "projectcalico.org/orchestrator == 'k8s' && app == 'web'"},
                "destination": {"ports": [80, "90:99"]},
            }
        ],
    }
    assert ["Reject" in found.notes[0], "log" in found.notes[1], found.refusals] == [True, True, []]


def test_what_windows_skips_is_noted_and_stands_apart():
    found = translate([acnp(ingress=[ingress("Drop", ports=[{"port": "http"}, {"port": 80}])])])
    assert [rule["destination"]["ports"] for rule in found.objects[1]["spec"]["ingress"]] == [["http"], [80]]
    assert ["Windows" in line for line in found.notes] == [True]


def to(*peers, **more):
    return acnp(egress=[{"action": "Allow", "to": list(peers), **more}])


def expression(**fields):
    return to({"podSelector": {"matchExpressions": [{"key": "k", **fields}]}})


GROUPS = [
    made("ClusterGroup", "svc", serviceReference={"name": "s", "namespace": "a"}),
    made("ClusterGroup", "loop", childGroups=["loop"]),
    made("ClusterGroup", "orphan", childGroups=["gone"]),
    made("Group", "wide", "a", namespaceSelector={}),
    made("Tier", "odd", priority=5, novel=1),
]
REFUSED = {
    "ClusterNetworkPolicy x: spec.egress[0].to[1].fqdn has no equivalent in Calico": to(WEB, {"fqdn": "example.com"}),
    "to[0].namespaces has no": to({"namespaces": {"match": "Self"}}),
    "to[0].nodeSelector has no": to({"nodeSelector": {}}),
    "to[0].externalEntitySelector has no": to({"externalEntitySelector": {}}),
    "to[0].scope has no": to({**WEB, "scope": "ClusterSet"}),
    "egress[0].toServices has no": to(toServices=[]),
    "egress[0].l7Protocols has no": to(l7Protocols=[{"http": {}}]),
    "protocols[0].igmp has no": to(protocols=[{"igmp": {}}]),
    "appliedTo[0].service has no": acnp(appliedTo=[{"service": {"name": "s", "namespace": "a"}}]),
    "appliedTo[0].nodeSelector has no": acnp(appliedTo=[{"nodeSelector": {}}]),
    "group(svc).serviceReference has no": to({"group": "svc"}),
    "group(wide) does not exist": to({"group": "wide"}),
    "group(orphan).childGroups(gone) does not exist": to({"group": "orphan"}),
    "is nested deeper": to({"group": "loop"}),
    "beyond the policy's namespace": annp(appliedTo=[{"group": "wide"}]),
    "to[0] must select in exactly one way": to({}),
    "to[1] must select in exactly one way": to(WEB, {**WEB, "ipBlock": BLOCKS[0]}),
    "needs a name, a namespace": to({"serviceAccount": {"name": "s"}}),
    "longer than the 62": to({"serviceAccount": {"name": "s" * 63, "namespace": "a"}}),
    "matchExpressions[0] is not valid": expression(operator="In", values=[]),
    "has a label that is not valid": expression(operator="In", values=["it's"]),
    "see differently": expression(key="internal.antrea.io/service-account", operator="Exists"),
    "holds no address": to({"ipBlock": {"cidr": "10.0.0.0/33"}}),
    "is multicast": to({"ipBlock": {"cidr": "225.1.2.3/32"}}),
    "only part of the pods' addresses": to({"ipBlock": {"cidr": "10.0.0.0/16"}}),
    "name for an ipBlock": to({"ipBlock": BLOCKS[0]}, ports=[{"port": "http"}]),
    "sourcePort cannot go with": to(ports=[{"port": "http", "sourcePort": 1}]),
    "neither a number nor": to(ports=[{"port": "80"}]),
    "port is no port or range": to(ports=[{"port": 0}]),
    "ports[0].protocol has no": to(ports=[{"protocol": "GRE"}]),
    "names no protocol": to(protocols=[{}]),
    "needs an icmpType": to(protocols=[{"icmp": {"icmpCode": 0}}]),
    "icmpType from 0 to 254": to(protocols=[{"icmp": {"icmpType": 255}}]),
    "action has no": to(action="Mirror"),
    "action is Pass": acnp(tier="baseline", ingress=[ingress("Pass")]),
    "either here or in spec": to(appliedTo=[WEB]),
    "spec.priority is missing": acnp(priority=None),
    "spec.tier(gone) does not exist": acnp(tier="gone"),
    "spec.tier(odd).novel has no": acnp(tier="odd"),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_refusal_names_its_field_and_leaves_the_policy_out(words):
    found = translate([*GROUPS, REFUSED[words]], ["10.0.0.0/16", "10.1.0.0/16"])
    assert [words in line for line in found.refusals] == [True]
    assert found.objects == []


def test_an_unknown_field_is_refused_at_any_depth():
    def holders(data):
        if isinstance(data, dict):
            yield data
            data = [value for key, value in data.items() if key != "matchLabels"]
        for each in data if isinstance(data, list) else ():
            yield from holders(each)

    peers = [{"ipBlock": BLOCKS[3]}, {"serviceAccount": {"name": "s", "namespace": "a"}}, {"group": "g"}]
    group = made("ClusterGroup", "g", namespaceSelector={"matchExpressions": [{"key": "k", "operator": "Exists"}]})
    objects = deepcopy([group, to(*peers, ports=[{"port": 1}], protocols=[{"icmp": {}}])])
    assert not translate(objects).refusals
    for holder in list(holders([obj["spec"] for obj in objects])):
        holder["novel"] = {}
        assert [".novel has no equivalent" in line for line in translate(objects).refusals] == [True]
        del holder["novel"]


def test_a_block_may_cover_all_pods_or_none():
    blocks = [{"ipBlock": {"cidr": cidr}} for cidr in ("10.0.0.0/8", "192.0.2.0/24", "fd00::/64")]
    assert not translate([to(*blocks)], ["10.0.0.0/16", "10.1.0.0/16"]).refusals


def test_equal_priorities_are_refused_only_where_antrea_defines_no_order():
    allow, drop = acnp("allow", ingress=[ingress("Allow", WEB)]), acnp("drop", ingress=[ingress("Drop")])
    assert Antrea(CLUSTER, [allow, drop]).verdicts(Flow(A_WEB, A_DB), "ingress") == {True, False}
    assert translate([allow, drop]) == Translation(
        [],
        [
            "ClusterNetworkPolicy allow: spec.ingress[0] may contradict ClusterNetworkPolicy drop at the same "
            "priority, where Antrea defines no order"
        ],
        [],
    )
    assert not translate([allow, acnp("drop", ingress=[ingress("Drop", DB)])]).refusals
    assert not translate([annp(ingress=[ingress("Allow")]), annp("y", "b", ingress=[ingress("Drop")])]).refusals
    for last, count in ((80, 0), (81, 1)):
        spans = {"Allow": {"port": 79, "endPort": last}, "Drop": {"port": 81, "endPort": 82}}
        for names in ("vw", "wv"):
            tied = [
                acnp(name, ingress=[ingress(way, ports=[spans[way]])]) for name, way in zip(names, spans, strict=True)
            ]
            assert len(translate(tied).refusals) == count
    both = [acnp(name, ingress=[ingress("Allow", peer), ingress("Drop")]) for name, peer in (("v", WEB), ("w", DB))]
    after = Calico(CLUSTER, translate(both).objects)
    assert [after.allows(Flow(each, B_DB), "ingress") for each in (A_WEB, A_DB, "10.0.0.4")] == [True, True, False]


A_PODS = ["a/p0", "a/p1", "a/p2"]
ANYWHERE = [{"ipBlock": block} for block in BLOCKS[:2]]


@pytest.mark.parametrize(
    ("theirs", "antrea", "denied", "admitted"),
    [
        ([knp()], [acnp(ingress=[ingress("Drop")])], {}, {}),
        ([knp(ingress=[{}]), knp("l", ingress=[{"from": [WEB]}])], [acnp(ingress=[ingress("Allow", WEB)])], {}, {}),
        ([knp(ingress=[{"from": [*ANYWHERE, WEB], "ports": [{"port": 80}]}])], [to({"fqdn": "example.com"})], {}, {}),
        ([knp(ingress=[{"from": [WEB]}], policyTypes=["Egress"])], [], {}, {}),
        (
            [knp()],
            [annp(ingress=[ingress("Pass", WEB), ingress("Allow")])],
            {"Antrea NetworkPolicy a/x": A_PODS},
            {"Antrea NetworkPolicy a/x": A_PODS},
        ),
        ([knp(ingress=[{"from": [WEB]}])], [], {"NetworkPolicy a/k": A_PODS}, {}),
        ([], [annp(appliedTo=[DB], ingress=[ingress("Drop", WEB)])], {}, {"Antrea NetworkPolicy a/x": ["a/p1"]}),
        (
            [],
            [acnp(appliedTo=[DB], ingress=[ingress("Allow", WEB), ingress("Drop")])],
            {"Antrea ClusterNetworkPolicy x": ["a/p1", "b/p1", "c/p1"]},
            {},
        ),
        (
            [],
            [annp(ingress=[ingress("Drop", {"nodeSelector": {}})])],
            {"Antrea NetworkPolicy a/x": A_PODS},
            {"Antrea NetworkPolicy a/x": A_PODS},
        ),
    ],
)
def test_misfires_name_only_what_depends_on_the_source(theirs, antrea, denied, admitted):
    on_host = {"metadata": {"namespace": "a", "name": "host"}, "spec": {"hostNetwork": True}}
    ended = {"metadata": {"namespace": "a", "name": "job"}, "status": {"phase": "Succeeded"}}
    found = ingress_isolated([*CLUSTER.pods, on_host, ended], CLUSTER.namespaces, theirs, antrea)
    assert found == Misfires(denied, admitted)


def test_the_kubernetes_model_does_as_documented():
    prod = {"namespaceSelector": {"matchLabels": {"env": "prod"}}}

    def verdicts(*peers):
        policies = [knp(namespace="b", **DB, ingress=[{"from": list(peers), "ports": [{"port": 6379}]}])]
        assert kubernetes.verdict(CLUSTER, policies, Flow(A_WEB, B_DB, port=80), "ingress") is False
        assert kubernetes.verdict(CLUSTER, policies, Flow(B_DB, A_WEB), "egress") is None
        return [
            kubernetes.verdict(CLUSTER, policies, Flow(at, B_DB, port=6379), "ingress") for at in (A_WEB, A_DB, B_WEB)
        ]

    assert verdicts(prod | WEB) == [True, False, False]
    assert verdicts(prod, WEB) == [True, True, True]
    assert verdicts({"ipBlock": {"cidr": "10.0.0.0/16", "except": ["10.0.1.0/24"]}}) == [True, True, False]


def test_the_antrea_model_does_as_documented():
    def allowed(objects, theirs=()):
        (verdict,) = Antrea(CLUSTER, objects, theirs).verdicts(Flow(B_WEB, A_DB), "ingress")
        return verdict

    def always(action, tier, priority=1):
        return acnp(tier=tier, priority=priority, ingress=[ingress(action)])

    assert allowed([acnp(ingress=[ingress("Allow", DB)])])
    assert not allowed([acnp(ingress=[ingress("Drop", WEB)])])
    assert allowed([annp(ingress=[ingress("Drop", WEB)])])
    assert allowed([always("Drop", "application", 10), always("Allow", "emergency", 20)], [knp()])
    assert allowed([always("Pass", "securityops"), always("Drop", "application")])
    assert not allowed([always("Pass", "securityops"), always("Drop", "baseline")])
    assert allowed([always("Drop", "baseline")], [knp(ingress=[{}])])
    assert not allowed([always("Allow", "baseline")], [knp()])


def test_the_calico_model_does_as_documented():
    def allowed(rules, theirs=(), namespace=None, source=B_WEB, **tier):
        kind = "NetworkPolicy" if namespace else "GlobalNetworkPolicy"
        policy = made(kind, "t.p", namespace, tier="t", order=1, selector="all()", types=["Ingress"], ingress=rules)
        model = Calico(CLUSTER, [made("Tier", "t", order=1, **tier), policy], theirs, OTHERS)
        return model.allows(Flow(source, A_DB), "ingress")

    web = [{"action": "Allow", "source": {"selector": "app == 'web'"}}]
    assert [allowed([]), allowed([], defaultAction="Pass")] == [False, True]
    assert [allowed([{"action": "Pass"}]), allowed([{"action": "Pass"}], [knp()])] == [True, False]
    assert [allowed(web), allowed(web, namespace="a"), allowed(web, source="192.0.2.1")] == [True, False, True]
    assert selects("k != 'v' && k not in {'v'} && !has(k)", {})
    assert selects("has(k) || has(l) && has(m)", {"k": ""})
