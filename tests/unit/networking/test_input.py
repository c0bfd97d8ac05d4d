"""Bad values of the networking variables, and files of extra objects as people save them."""

import json
import re
from contextlib import suppress
from copy import deepcopy

import pytest
import yaml
from ansible_collections.podnet.cni.plugins.plugin_utils.base.errors import CniError
from ansible_collections.podnet.cni.plugins.plugin_utils.base.snapshot import Snapshot
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.before import bgp, dataplane, felix, policy
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.evidence.rule import Facts, evaluate
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.catalog import asked_sources
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.plan.extras import extra_objects

from tests.unit.networking.sites import RANGE, TOR, peers, site, theirs, written
from tests.unit.planning import cluster, plan

PASSWORD = "hunter2"
DENY = {
    "apiVersion": "networking.k8s.io/v1",
    "kind": "NetworkPolicy",
    "metadata": {"name": "deny", "namespace": "shop"},
    "spec": {"podSelector": {}},
}
SECRET = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "s", "namespace": "shop"}}


def peer(**fields):
    return peers({"password": PASSWORD, **fields})


def rule(**fields):
    return {"calico_bgp_filters": [{"name": "f", "importV4": [{"action": "Accept", **fields}]}]}


def extra(*objects):
    return {"cni_extra_objects": list(objects)}


def global_policy(**spec):
    return extra(theirs("GlobalNetworkPolicy", "p", **spec))


IN_RANGE = {"cidr": RANGE, "matchOperator": "In"}
# The variables, and what the message must say, in this order.
BAD = [
    ({"calico_as_number": "AS65000"}, "calico_as_number…from 1 to 4294967295"),
    ({"calico_as_number": 0}, "calico_as_number…from 1 to"),
    ({"calico_bgp_mesh": "partial"}, "calico_bgp_mesh…true or false"),
    ({"calico_bgp_peers": TOR | {"password": PASSWORD}}, "calico_bgp_peers…a list of dictionaries"),
    ({"calico_bgp_peers": f"- name: tor\n password: {PASSWORD}"}, "calico_bgp_peers…line 2…indentation"),
    ({"calico_bgp_peers": f"[{{name: tor, peerIP: 10.0.0.1, asNumber: 1, password:{PASSWORD}}}]"}, "peers[0]…a space"),
    (peer(name=None), "calico_bgp_peers[0] has no name"),
    (peer(name="Rack 1"), "calico_bgp_peers[0].name…lower-case"),
    (peers({}, {}), "calico_bgp_peers…tor twice"),
    (peer(peerIP="router.example"), "calico_bgp_peers[0].peerIP…an IP address"),
    (peer(peerIP="10.0.0.1:70000"), "calico_bgp_peers[0].peerIP…an IP address"),
    (peer(peerIP={"password": PASSWORD}), "calico_bgp_peers[0].peerIP…text"),
    (peer(asNumber={"password": PASSWORD}), "calico_bgp_peers[0].asNumber…a whole number"),
    (peer(filters=[{"password": PASSWORD}]), "calico_bgp_peers[0].filters…a list"),
    (peer(peerIP=None), "calico_bgp_peers[0]…Give it peerIP"),
    (peer(asNumber=None), "calico_bgp_peers[0] has no asNumber"),
    (peer(node="a", nodeSelector="all()"), "calico_bgp_peers[0] has both node and nodeSelector…Remove one"),
    (peer(peerSelector="all()"), "calico_bgp_peers[0] has both peerIP and peerSelector"),
    (peer(nodeSelector="rack=1"), "calico_bgp_peers[0].nodeSelector…rack == 'a'"),
    (peer(reachableBy="2001:db8::1"), "calico_bgp_peers[0].reachableBy…same address family"),
    (peer(maxRestartTime=120), "calico_bgp_peers[0].maxRestartTime…120s"),
    (peers({"pasword": PASSWORD}), "BGPPeer tor…did you mean password…calico_bgp_peers"),
    (peer(password=PASSWORD * 12), "calico_bgp_peers[0].password…at most 80"),
    (peer(password=f'{PASSWORD}"'), 'calico_bgp_peers[0].password…without "'),
    (peer(password=[PASSWORD]), "calico_bgp_peers[0].password must be text"),
    (peer(password=1234), "calico_bgp_peers[0].password…in quotes"),
    (peer(password={"value": PASSWORD}), "calico_bgp_peers[0].password…secretKeyRef with name and key"),
    (peer(password={"secretKeyRef": {"name": "s", "key": [PASSWORD]}}), "calico_bgp_peers[0].password…name and key"),
    ({"calico_bgp_filters": "f"}, "calico_bgp_filters…a list of dictionaries"),
    ({"calico_bgp_filters": [{"name": "f", "import": [{}]}]}, "BGPFilter f…did you mean importV…calico_bgp_filters"),
    (rule(action="Allow"), "calico_bgp_filters[0].importV4[0].action…Accept, Reject"),
    (rule(action=None), "importV4[0] has no action…Accept or Reject"),
    (rule(cidr=RANGE), "importV4[0] needs both cidr and matchOperator"),
    (rule(cidr="10.0.0.0", matchOperator="In"), "importV4[0].cidr…prefix length"),
    (rule(cidr="fd00::/8", matchOperator="In"), "importV4[0].cidr…other family"),
    (rule(**IN_RANGE, prefixLength=24), "importV4[0].prefixLength…a dictionary"),
    (rule(**IN_RANGE, prefixLength={"max": 33}), "importV4[0].prefixLength.max…0 to 32"),
    ({"calico_route_reflectors": True}, "calico_route_reflectors…route-reflector=true"),
    ({"calico_route_reflectors": "true"}, "calico_route_reflectors…route-reflector=true"),
    ({"calico_route_reflectors": ["a", "b"]}, "calico_route_reflectors…a label selector"),
    ({"calico_route_reflectors": "rack is 1"}, "calico_route_reflectors…a label selector"),
    ({"calico_advertise": True}, "calico_advertise…a dictionary"),
    ({"calico_advertise": {"clusterIPs": True}}, "calico_advertise…clusterIPs…Use cluster_ips"),
    ({"calico_advertise": {"external_ips": True}}, "calico_advertise.external_ips…List them"),
    ({"calico_advertise": {"external_ips": "192.0.2.1"}}, "calico_advertise.external_ips…prefix length"),
    ({"calico_felix": ["a"]}, "calico_felix…a dictionary"),
    ({"calico_felix": {"spec": {}}}, "calico_felix…under `spec:`"),
    ({"calico_felix": {"logSeverityScren": "Info"}}, "did you mean logSeverityScreen…calico_felix"),
    ({"calico_felix": {"healthPort": "high"}}, "healthPort must be of type integer…calico_felix"),
    ({"calico_felix": {"natOutgoingAddress": "fd00::1"}}, "calico_felix.natOutgoingAddress…only IPv4"),
    ({"calico_wireguard": "ipv4"}, "calico_wireguard…true or false"),
    ({"calico_dataplane": "eBPF"}, "calico_dataplane…Iptables, Nftables, BPF"),
    (
        {"calico_dataplane": "BPF", "calico_installation_override": {"calicoNetwork": {"linuxDataplane": "Nftables"}}},
        "calico_dataplane…calico_installation_override…Remove one",
    ),
    ({"calico_whisker": {}}, "calico_whisker…true or false"),
    ({"calico_image_digests": "sha256:1"}, "calico_image_digests…true or false"),
    ({"calico_retire_pools": "default-ipv4-ippool"}, "calico_retire_pools…not a CIDR"),
    ({"calico_retire_pools": [{"cidr": RANGE}]}, "calico_retire_pools…a list"),
    (
        {"calico_ip_pools": [{"cidr": "10.9.0.0/24", "allowedUses": "LoadBalancer", "encapsulation": "VXLAN"}]},
        "calico_ip_pools[0]…encapsulation to None",
    ),
    (extra(5), "cni_extra_objects…objects and of files' paths"),
    (extra("/nonexistent/policy.yaml"), "cni_extra_objects[0]…no such file"),
    (extra({"kind": "List", "items": []}), "cni_extra_objects[0] holds no object"),
    (extra(DENY, DENY), "cni_extra_objects…shop/deny twice…Remove one"),
    (extra(DENY | {"apiVersion": None}), "cni_extra_objects[0], apiVersion is missing…such as"),
    (extra(DENY | {"kind": "y"}), "cni_extra_objects[0], kind is not valid…such as NetworkPolicy"),
    (extra(DENY | {"metadata": {"name": "a", "namespace": 2024}}), "metadata.namespace is not valid…in quotes"),
    (extra(DENY | {"metadata": {"name": "a", "labels": {"v": 1}}}), "cni_extra_objects[0], metadata.labels…Quote"),
    (extra(SECRET | {"data": PASSWORD, "stringData": {}}), "cni_extra_objects[0], the data of shop/s is no dictionary"),
    (extra(SECRET | {"stringData": [PASSWORD]}), "stringData of shop/s in cni_extra_objects[0]…a dictionary"),
    (extra(theirs("BGPPeer", "tor")), "cni_extra_objects, BGPPeer tor…Use calico_bgp_peers"),
    (extra(theirs("BGPConfiguration", "default", asNumber=1)), "cni_extra_objects…Use calico_as_number"),
    (extra(theirs("NetworkSet", "s")), "cni_extra_objects, NetworkSet s needs a metadata.namespace"),
    (global_policy(selector="app=web"), "cni_extra_objects…spec.selector…app == 'web'"),
    (global_policy(order="100"), "spec.order must be of type number…cni_extra_objects"),
    (global_policy(egress={"action": "Allow"}), "cni_extra_objects…spec.egress must be a list"),
    (global_policy(egress=[{"action": "Accept"}]), "cni_extra_objects…spec.egress[0].action…Allow"),
    (global_policy(egress=[{"action": "Allow", "destination": {"ports": 53}}]), "spec.egress[0]…as a list"),
    (global_policy(egress=[{"action": "Allow", "destination": {"ports": ["80:90"]}}]), "spec.egress[0]…no protocol"),
]


def checked(variables):
    """All that a run does with the variables before it writes."""
    live = site()
    asked_sources(variables.get, Snapshot(live))
    facts = Facts(cluster(), live=Snapshot(live), planned=plan(variables, **live), variables=variables.get)
    return evaluate([*bgp.RULES, *dataplane.RULES, *felix.RULES, *policy.RULES], facts), written(variables, live)


@pytest.mark.parametrize(("variables", "words"), BAD, ids=[words for _, words in BAD])
def test_a_bad_value_is_named_with_its_fix(variables, words):
    with pytest.raises(CniError, match=".*".join(map(re.escape, words.split("…")))) as raised:
        checked(variables)
    assert PASSWORD not in str(raised.value)


def spoilt(data, value):
    """Copies, each with `value` in one place."""
    yield value
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        for inner in spoilt(data[key], value):
            copy = deepcopy(data)
            copy[key] = inner
            yield copy


END = {"selector": "all()", "namespaceSelector": "all()", "nets": ["0.0.0.0/0"], "ports": [53], "notPorts": ["1:2"]}
PEER = {"podSelector": {"matchLabels": {"a": "b"}}, "namespaceSelector": {"matchExpressions": [{"key": "a"}]}}
GOOD = {
    "calico_bgp_peers": [
        TOR | {"nodeSelector": "all()", "filters": ["f"], "password": {"secretKeyRef": {"name": "s", "key": "k"}}},
        {"name": "racks", "peerSelector": "all()", "filters": ["f"], "password": "p"},
    ],
    **rule(**IN_RANGE, prefixLength={"min": 11, "max": 32}),
    "calico_route_reflectors": {"rack": "1"},
    "calico_advertise": {"external_ips": ["192.0.2.0/24"]},
    "calico_felix": {"externalNodesList": ["192.0.2.0/24"], "vxlanPort": 4789, "wireguardListeningPort": 51820},
    "calico_retire_pools": ["10.9.0.0/24"],
    "cni_extra_objects": [
        theirs("Tier", "t", order=1, defaultAction="Pass"),
        theirs(
            "GlobalNetworkPolicy",
            "p",
            tier="t",
            order=1,
            types=["Egress"],
            egress=[{"action": "Deny", "protocol": "UDP", "destination": END}],
        ),
        theirs("BGPConfiguration", "default", listenPort=179),
        DENY
        | {"spec": {"podSelector": {}, "policyTypes": ["Egress"], "egress": [{"to": [PEER], "ports": [{"port": 53}]}]}},
        SECRET | {"data": {"a": "eA=="}, "stringData": {"b": "y"}},
    ],
}


@pytest.mark.parametrize("variable", GOOD)
def test_a_value_of_the_wrong_type_anywhere_gives_no_traceback(variable):
    others = {key: GOOD[key] for key in ("calico_bgp_peers", "calico_bgp_filters") if "bgp" in variable}
    assert checked(others | {variable: GOOD[variable]})[1]
    for value in (None, 7, "x", ["x"], {"x": 1}):
        for each in spoilt(GOOD[variable], value):
            with suppress(CniError):
                checked(others | {variable: each})


TEXT = yaml.safe_dump(DENY)
BOOKS = {
    "uid": "1",
    "resourceVersion": "2",
    "managedFields": [{}],
    "annotations": {"kubectl.kubernetes.io/last-applied-configuration": "{}"},
}
EXPORTED = {"apiVersion": "v1", "kind": "List", "items": [DENY | {"metadata": DENY["metadata"] | BOOKS, "status": {}}]}
SAVED = {
    "Notepad": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell's >": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "helm template": f"---\n# Source: a.yaml\n---\n# Source: b.yaml\n{TEXT}---\n".encode(),
    "kubectl get -o yaml": yaml.safe_dump(EXPORTED).encode(),
    "kubectl get -o json": json.dumps(EXPORTED, indent="\t").encode(),
    "jq .items": json.dumps(EXPORTED["items"]).encode(),
}


@pytest.mark.parametrize("saved_by", SAVED)
def test_a_file_is_read_however_it_was_saved(saved_by, tmp_path):
    (file := tmp_path / "my policy.yaml").write_bytes(SAVED[saved_by])
    assert extra_objects({"cni_extra_objects": str(file)}.get) == (DENY,)


@pytest.mark.parametrize("value", [DENY, TEXT, [TEXT], json.dumps([DENY])])
def test_a_survey_may_give_the_objects_as_text(value):
    assert extra_objects({"cni_extra_objects": value}.get) == (DENY,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing yet\n", "holds no object"),
        (f"```yaml\n{TEXT}```\n", "line 1: this is a Markdown code fence"),
        (TEXT.replace("  ", "\t"), "line 4: it is indented with a tab"),
        (TEXT.replace("deny", "dény"), "metadata.name is not valid"),
        (
            f"{TEXT}---\n{TEXT.replace('kind: NetworkPolicy', 'kind: NetworkPolicy.')}",
            "object 2 of .*kind is not valid",
        ),
        (TEXT + TEXT.replace("deny", "other"), "put `---` between two documents"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(text, message, tmp_path):
    (file := tmp_path / "policy.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(CniError, match=message) as raised:
        extra_objects(extra(str(file)).get)
    assert "cni_extra_objects[0]" in str(raised.value)
    assert str(file) in str(raised.value)
