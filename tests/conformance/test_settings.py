"""Calico's own settings on a running cluster. A stand-in answers for calico-node about sessions and keys."""

import json

import pytest

from tests.integration.changes import steps
from tests.integration.changes.steps import ok, step
from tests.lab.client import new
from tests.lab.pki import Authority
from tests.lab.process import wait_for
from tests.lab.registries import Registry
from tests.lab.tigera import v3
from tests.lab.tigera.reports import NodeReports

ROUTER = "198.51.100.1"
DENY = {
    "apiVersion": "projectcalico.org/v3",
    "kind": "NetworkPolicy",
    "metadata": {"name": "deny", "namespace": "shop", "labels": {"team": "shop"}},
    "spec": {"selector": "all()", "types": ["Ingress"]},
}
EVERYTHING = {
    "calico_as_number": 64601,
    "calico_bgp_peers": [
        {"name": "tor", "peerIP": ROUTER, "asNumber": 64600, "password": "s3cret", "maxRestartTime": "90s"}
    ],
    "calico_bgp_filters": [{"name": "none", "importV4": [{"action": "Reject"}]}],
    "calico_advertise": {"load_balancer_ips": ["203.0.113.128/25"]},
    "calico_ip_pools": [{"cidr": "203.0.113.128/25", "allowedUses": ["LoadBalancer"]}],
    "calico_felix": {"logSeverityScreen": "Warning", "routeRefreshInterval": "120s"},
    "calico_whisker": True,
    "cni_extra_objects": [new("Namespace", "shop"), DENY, new("ConfigMap", "notes", "shop", data={"a": "b"})],
}
OF_CALICO = ("BGPConfiguration", "BGPPeer", "BGPFilter", "FelixConfiguration", "crd.projectcalico.org/v1/NetworkPolicy")


@pytest.fixture(scope="module")
def site(module_lab):
    cluster = module_lab.cluster()
    cluster.reports = module_lab.enter_context(NodeReports(cluster.plane, {ROUTER: 64600}))
    steps.install(cluster, "calico", {"calico_version": "v3.32.1"})
    cluster.api.apply(new("FelixConfiguration", "default", spec={"reportingInterval": "0s"}), "calico-node")
    return cluster


def change(site, variables):
    """The writes, less those of the run's own bookkeeping. A second run must send none."""
    since = site.audit.mark()
    steps.install(site, "calico", variables)
    writes = [(each.resource, each.name) for each in site.audit.writes(since=since)]
    assert_no_write(site, variables)
    return [each for each in writes if each[0] != "leases" and "podnet-cni-revision" not in each[1]]


def assert_no_write(site, variables):
    since = site.audit.mark()
    assert not steps.install(site, "calico", variables)
    assert site.audit.writes(since=since) == []


def felix(site):
    return site.api.get("FelixConfiguration", "default")["spec"]


def network(site):
    return site.api.get("Installation", "default")["spec"]["calicoNetwork"]


def test_every_new_kind_is_written_once_and_rolled_back(site):
    api = site.api
    since = site.audit.mark()
    rehearsed = site.play("install", EVERYTHING, check=True, diff=True).ok()
    assert site.audit.writes(since=since) == []
    assert "BGPPeer tor" in rehearsed.output and "s3cret" not in rehearsed.output and "czNjcmV0" not in rehearsed.output

    order = [resource for resource, _ in change(site, EVERYTHING)]
    assert order.index("secrets") < order.index("rolebindings") < order.index("bgppeers")
    assert order.index("whiskers") < order.index("networkpolicies") < order.index("configmaps")
    assert api.get("Deployment", "whisker", "calico-system") and felix(site)["logSeverityScreen"] == "Warning"
    pools = {pool["spec"]["cidr"]: pool["spec"]["allowedUses"] for pool in api.list("IPPool")}
    assert pools == {"100.96.0.0/11": ["Workload", "Tunnel"], "203.0.113.128/25": ["LoadBalancer"]}

    for obj in (obj for kind in OF_CALICO for obj in api.list(kind) if "calico-system" not in json.dumps(obj)):
        respelt = json.loads(json.dumps(obj).replace('"90s"', '"1m30s"').replace('"120s"', '"2m0s"'))
        api.update(v3.stored(v3.served(respelt)))
    assert "projectcalico.org/metadata" in api.get("BGPPeer", "tor")["metadata"]["annotations"]
    assert_no_write(site, EVERYTHING)
    assert_no_write(site, {})

    api.patch("FelixConfiguration", "default", {"spec": {"logFilePath": "none"}})
    ok(step(site, "rollback", {"cni_confirm": True}))
    assert not (api.list("BGPPeer") or api.list("Whisker") or api.get("ConfigMap", "notes", "shop"))
    assert "routeRefreshInterval" not in felix(site) and felix(site)["logFilePath"] == "none"


def test_wireguard_fails_and_is_undone_unless_every_node_has_a_key(site):
    site.reports.without_wireguard = {"linux-2"}
    result = step(site, "calico", {"calico_wireguard": True, "cni_proof_timeout": 2})
    assert "no WireGuard key from linux-2" in result["msg"] and "was rolled back" in result["msg"]
    assert "wireguardEnabled" not in felix(site)

    site.reports.without_wireguard = set()
    report = ok(step(site, "calico", {"calico_wireguard": True}))["report"]
    assert felix(site)["wireguardEnabled"] is True
    assert "wireguard-clear-text" in [finding["id"] for finding in report["findings"]]
    assert change(site, {"calico_wireguard": False}) == [("felixconfigurations", "default")]
    assert "wireguardEnabled" not in felix(site)


def test_services_are_never_without_a_proxy_on_the_way_to_ebpf_and_back(site):
    labels, container = {"k8s-app": "kube-proxy"}, {"name": "kube-proxy", "image": "registry.k8s.io/kube-proxy:v1.34.0"}
    pod = {"hostNetwork": True, "containers": [container], "tolerations": [{"operator": "Exists"}]}
    spec = {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod}}
    site.api.create(new("DaemonSet", "kube-proxy", "kube-system", labels, spec=spec))

    for node in site.api.list("Node"):
        site.api.set_status(node, {"nodeInfo": {"kernelVersion": "6.1.0"}})

    def proxies():
        return len(site.api.list("Pod", "kube-system", labelSelector="k8s-app=kube-proxy"))

    def last(writes, entry):
        return max(index for index, each in enumerate(writes) if each == entry)

    wait_for(lambda: proxies() == 3, "kube-proxy")
    installation, proxy = ("installations", "default"), ("daemonsets", "kube-proxy")
    there = change(site, {"calico_dataplane": "BPF"})
    assert there.index(("configmaps", "kubernetes-services-endpoint")) < last(there, installation) < there.index(proxy)
    assert felix(site)["bpfEnabled"] and "bpfKubeProxyIptablesCleanupEnabled" not in felix(site) and not proxies()

    since = site.audit.mark()
    change(site, {"calico_dataplane": "Iptables"})
    unparked = next(each.received for each in site.audit.writes(since=since) if each.name == "kube-proxy")
    switched = [each for each in site.audit.writes("stand-in", since) if each.resource == "felixconfigurations"]
    assert all(each.received > unparked for each in switched)
    assert network(site)["linuxDataplane"] == "Iptables" and not felix(site)["bpfEnabled"] and proxies() == 3


def test_bgp_and_the_encapsulation_never_change_in_one_write(site):
    def passes_through(variables):
        version, seen = site.api.get("Installation", "default")["metadata"]["resourceVersion"], []
        change(site, variables)
        last = site.api.get("Installation", "default")["metadata"]["resourceVersion"]
        for event in site.api.watch("/apis/operator.tigera.io/v1/installations", version):
            now = event["object"]["spec"]["calicoNetwork"]
            seen.append((now["bgp"], now["ipPools"][0]["encapsulation"]))
            if event["object"]["metadata"]["resourceVersion"] == last:
                return list(dict.fromkeys(seen))
        return None

    off = passes_through({"calico_bgp": False, "calico_encapsulation": "VXLAN"})
    assert off[-2:] == [("Enabled", "VXLAN"), ("Disabled", "VXLAN")]
    on = passes_through({"calico_bgp": True, "calico_encapsulation": "IPIP"})
    assert on[-2:] == [("Enabled", "VXLAN"), ("Enabled", "IPIP")]


def test_digests_come_from_the_registry_and_are_renewed_before_an_upgrade(lab):
    cluster, authority = lab.cluster(linux=1), Authority(lab.folder / "ca")
    registry = Registry(lab, authority)
    given = {"cni_registry": registry.host, "tigera_operator_registry": registry.host, "calico_image_digests": True}
    given |= {"cni_registry_ca_cert": str(authority.cert), "cni_ignore": ["version-skip", "kubernetes-untested"]}

    def publish(version):
        asked = {**cluster.variables, **given, "calico_version": version, "calico_whisker": version == "v3.32.1"}
        listed = lab.play("mirror", asked).ok().report["mirror"]["images"]
        for image in listed:
            registry.publish(image["destination"].partition("/")[2])
        return {image["source"].rpartition("/")[2].partition(":")[0] for image in listed}

    def running():
        return cluster.api.get("DaemonSet", "calico-node", "calico-system")["spec"]["template"]["spec"]["containers"][0]

    publish("v3.29.7")
    steps.install(cluster, "calico", {**given, "calico_version": "v3.29.7"})
    pinned = running()["image"]
    assert "@sha256:" in pinned
    registry.publish("calico/node:v3.29.7", "the tag moves")
    assert_no_write(cluster, given)

    newer = {**given, "calico_version": "v3.32.1", "calico_image_digests": "", "calico_whisker": True}
    assert "lacks an image" in step(cluster, "tigera_operator", newer)["msg"]
    assert {"goldmane", "whisker", "whisker-backend", "key-cert-provisioner"} < publish("v3.32.1")
    writes = change(cluster, newer)
    assert writes.index(("imagesets", "calico-v3.32.1")) < writes.index(("deployments", "tigera-operator"))
    assert cluster.api.get("Installation", "default")["status"]["imageSet"] == "calico-v3.32.1"
    assert "@sha256:" in running()["image"] and running()["image"] != pinned
