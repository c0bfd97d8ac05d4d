"""Where the real operator, calico-node and Felix are stricter or laxer than one might think."""

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.errors import CniError
from ansible_collections.podnet.cni.plugins.plugin_utils.base.snapshot import Snapshot
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.calico.operator import installed_version
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.calico.status import linux_side
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.catalog import PROVIDERS

from tests.unit.doctor.scenes import ids, only, sandbox, scene, status
from tests.unit.flannel.overlays import CANAL, FLANNEL, running
from tests.unit.planning import cluster, findings, installation, installed, ippool, kubeadm_config, node, plan, pool

OWNED = {"app.kubernetes.io/managed-by": "tigera-operator"}
DUAL = cluster(pod_cidrs=("100.96.0.0/11", "fd00:100:96::/48"))
INFRA = [{"key": "infra", "operator": "Exists"}]
CONTROL_PLANE = [{"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"}]


def severities(finding_id, *arguments, **sources):
    return [finding.severity for finding in findings(finding_id, *arguments, **sources)]


def owned(**spec):
    made = ippool(vxlanMode="CrossSubnet", **spec)
    made["metadata"]["labels"] = OWNED
    return made


def named(*names):
    return [{"metadata": {"name": name}} for name in names]


@pytest.mark.parametrize(
    ("variables", "sources", "expected"),
    [
        ({}, {"ippools": [ippool()]}, ["error"]),
        ({}, {"ippools": [ippool("192.168.0.0/16")]}, ["error"]),
        ({"calico_encapsulation": "None"}, {"ippools": [ippool()]}, []),
        ({"calico_encapsulation": "VXLAN"}, {"ippools": [ippool()]}, []),
        ({}, {"ippools": [ippool()], "block_ranges": [{"cidr": "100.96.0.64/26"}]}, []),
        ({}, {"ippools": [ippool(vxlanMode="Always")]}, []),
        ({}, {"ippools": [ippool(name="rack-1")]}, []),
        (CANAL, {"ippools": [ippool(vxlanMode="CrossSubnet")]}, ["error"]),
        (CANAL, {"ippools": [ippool(ipipMode="Always")], **running("canal")}, ["warning"]),
        (CANAL, {"ippools": [ippool()]}, []),
        (FLANNEL, {"ippools": [ippool(vxlanMode="Always")]}, []),
    ],
)
def test_a_pool_that_canal_left_is_not_calicos_and_the_reverse(variables, sources, expected):
    assert severities("leftover-pool", variables, **sources) == expected


NO_SUBNET = [
    {"metadata": {"name": "kubeadm-config"}, "data": {"ClusterConfiguration": "networking:\n  dnsDomain: a\n"}}
]


@pytest.mark.parametrize(
    ("variables", "sources", "expected"),
    [
        ({"cni_pod_cidrs": "100.96.0.0/16"}, {"kubeadm_config": NO_SUBNET}, ["error"]),
        ({}, {"kubeadm_config": kubeadm_config(pods="")}, ["error"]),
        ({}, {"kubeadm_config": kubeadm_config()}, []),
        ({}, {"nodes": []}, []),
        (FLANNEL, {"kubeadm_config": NO_SUBNET}, []),
        ({}, {"kubeadm_config": NO_SUBNET, "ippools": [ippool()], **installed("v3.27.3")}, ["error"]),
        ({}, {"kubeadm_config": NO_SUBNET, "ippools": [ippool()], **installed("v3.29.7")}, []),
    ],
)
def test_the_operator_needs_kubeadms_pod_subnet(variables, sources, expected):
    assert severities("pod-subnet-missing", variables, **sources) == expected


def test_without_any_pod_range_the_advice_is_one_that_works():
    with pytest.raises(CniError, match=r"networking\.podSubnet"):
        plan({}, cluster(pod_cidrs=()), kubeadm_config=NO_SUBNET)


def dual_stack_node(name):
    made = node(name)
    made["status"]["addresses"].append({"type": "InternalIP", "address": "2001:db8::10"})
    return made


@pytest.mark.parametrize(
    ("variables", "nodes", "method", "expected"),
    [
        ({}, [dual_stack_node("a"), node("w", os="windows")], {"kubernetes": "NodeInternalIP"}, []),
        ({}, [dual_stack_node("a"), node("b")], {"firstFound": True}, ["warning"]),
        (
            {"calico_address_detection_ipv6": "kubernetes-internal-ip"},
            [node("b")],
            {"kubernetes": "NodeInternalIP"},
            ["error"],
        ),
        ({"calico_address_detection_ipv6": "interface=eth1"}, [node("b")], {"interface": "eth1"}, []),
    ],
)
def test_ipv6_is_taken_from_the_node_only_where_every_node_reports_it(variables, nodes, method, expected):
    assert installation(variables, DUAL, nodes=nodes)["spec"]["calicoNetwork"]["nodeAddressAutodetectionV6"] == method
    assert severities("node-address-missing", variables, DUAL, nodes=nodes) == expected


def newer():
    return installed("v3.33.1", image="quay.io/tigera/operator:v1.44.1")


def test_a_newer_calico_is_planned_for_and_never_asked_for():
    assert installed_version(Snapshot(newer())) == plan(**newer()).cni.version == "v3.33.1"
    assert severities("release-unknown", **newer()) == ["warning"]
    assert ids(scene(**newer())) == []
    assert severities("release-unknown", **installed("v3.32.1")) == []
    with pytest.raises(CniError, match=r"not v3\.33\.1\. It does not know that release's manifests, its images"):
        plan({"calico_version": "v3.33.1"})


def workload(name, available, wanted=2):
    counts = {"desiredNumberScheduled": wanted, "updatedNumberScheduled": wanted, "numberAvailable": available}
    counts |= {"replicas": wanted, "updatedReplicas": wanted, "availableReplicas": available}
    return {"metadata": {"name": name, "namespace": "calico-system"}, "spec": {"replicas": wanted}, "status": counts}


def lacking(version="v3.29.7", typha=2, csi=2, statuses=(), room=None):
    sources = {
        **installed(version),
        "nodes": [node("a")],
        "tigerastatuses": [status("calico", "Available", ""), *statuses],
        "daemonsets": [workload("calico-node", 2), workload("csi-node-driver", csi)],
        "typha": [workload("calico-typha", typha)],
    }
    return " ".join(linux_side(Snapshot(sources), version, False, room))


def test_ready_covers_what_the_operators_status_does_not():
    assert lacking() == lacking(typha=1, room=1) == ""
    assert "calico-typha" in lacking(typha=1)
    assert "csi-node-driver" in lacking(csi=0)
    assert "whisker" in lacking(statuses=[status("whisker", "Progressing", "pulling")])
    assert lacking("v3.32.1", statuses=[status("tiers", "Degraded", "Waiting for Tigera API server")]) == ""


def test_the_control_planes_tolerations_do_not_take_typhas_away():
    spec = installation({"calico_control_plane_tolerations": INFRA})["spec"]
    kept = spec["typhaDeployment"]["spec"]["template"]["spec"]["tolerations"]
    assert {(each["operator"], each["effect"]) for each in kept} == {("Exists", "NoSchedule"), ("Exists", "NoExecute")}


@pytest.mark.parametrize(("workers", "expected"), [(0, ["error"]), (1, ["warning"]), (2, [])])
@pytest.mark.parametrize("planned", [True, False])
def test_a_cluster_whose_typha_has_lost_them_is_told_and_not_changed(workers, expected, planned):
    nodes = [node(f"c{n}", taints=CONTROL_PLANE) for n in range(3 - workers)] + [node(f"w{n}") for n in range(workers)]
    live = {**installed(controlPlaneTolerations=INFRA), "nodes": nodes}
    found = findings("unschedulable", planned=planned, **live)
    assert [finding.severity for finding in found] == expected
    assert all("calico_typha_tolerations" in finding.remedy for finding in found)
    assert "typhaDeployment" not in installation({"calico_control_plane_tolerations": INFRA}, **live)["spec"]


@pytest.mark.parametrize(("version", "runs"), [("v3.26.2", "v3.26.1"), ("v3.27.1", "v3.27.0"), ("v3.26.3", "v3.26.3")])
def test_two_operators_install_the_calico_before_their_own(version, runs):
    planned = plan({"calico_version": version})
    assert {image.source.rpartition(":")[2] for image in planned.cni.images[1:]} == {runs}
    live = Snapshot({"installation": [{"status": {"calicoVersion": runs}}]})
    assert "on its way" not in " ".join(PROVIDERS["calico"].parts(planned)[1].ready.stuck(live))


@pytest.mark.parametrize(("apiservers", "severity"), [([], "warning"), (named("default"), "error")])
def test_tiers_is_degraded_wherever_there_is_no_apiserver(apiservers, severity):
    tiers = status("tiers", "Degraded", "Waiting for Tigera API server to be ready")
    finding = only(scene(tigerastatuses=[tiers], apiservers=apiservers), "operator-degraded")
    assert (finding.severity, "calico_apiserver: true" in finding.remedy) == (severity, not apiservers)


@pytest.mark.parametrize(
    ("version", "variables", "expected"),
    [
        ("v3.29.7", {}, []),
        ("v3.29.7", {"calico_nat_outgoing": False}, ["error"]),
        ("v3.29.7", {"cni_pod_cidrs": "100.96.0.0/11,10.0.0.0/16"}, ["error"]),
        ("v3.29.7", {"calico_nat_outgoing": False, "calico_apiserver": True}, []),
        ("v3.27.3", {"calico_nat_outgoing": False}, []),
    ],
)
def test_a_pool_is_changed_only_through_the_apiserver(version, variables, expected):
    live = {**installed(version), "apiservers": [], "ippools": [owned()]}
    assert severities("apiserver-needed", variables, **live) == expected


@pytest.mark.parametrize(
    ("uses", "ippools", "expected"),
    [(["Workload"], [], ["error"]), (["Workload"], [owned()], ["warning"]), (["LoadBalancer"], [], [])],
)
def test_a_further_pool_may_lie_outside_the_pod_range(uses, ippools, expected):
    pools = [{"cidr": "100.96.0.0/11"}, {"cidr": "10.9.0.0/24", "allowedUses": uses}]
    live = {**installed("v3.32.1"), "ippools": ippools}
    assert severities("pool-outside-pod-cidr", {"calico_ip_pools": pools}, **live) == expected


@pytest.mark.parametrize(
    ("user", "expected"),
    [
        ("system:serviceaccount:kube-system:calico-cni-plugin", "cni-rbac-missing"),
        ("system:anonymous", "cni-token-stale"),
    ],
)
def test_a_403_is_missing_rbac(user, expected):
    said = (
        "error getting ClusterInformation: connection is unauthorized: "
        'clusterinformations.crd.projectcalico.org "default" '
        f'is forbidden: User "{user}" cannot get resource "clusterinformations" in API group "crd.projectcalico.org"'
    )
    assert only(scene(warnings=[sandbox("b", said)]), expected).nodes == ("b",)


def test_an_adopted_installs_other_resources_count():
    planned = plan(**installed("v3.32.1"), goldmanes=named("default"), whiskers=named("default"))
    names = {image.source.rpartition("/")[2].partition(":")[0] for image in planned.cni.images}
    assert {"goldmane", "whisker", "whisker-backend"} <= names


@pytest.mark.parametrize(
    ("sets", "expected"),
    [
        (["calico-v3.29.7"], ["error"]),
        (["calico-v3.29.7", "calico-v3.32.1"], []),
        (["enterprise-v3.20.0"], []),
        ([], []),
    ],
)
def test_an_upgrade_needs_its_image_set(sets, expected):
    assert (
        severities("image-set-missing", {"calico_version": "v3.32.1"}, **installed(), imagesets=named(*sets))
        == expected
    )


def test_a_second_pool_gets_a_name_and_the_first_ones_encapsulation():
    live = installed(pools=[pool("100.96.0.0/12", name="default-ipv4-ippool", encapsulation="IPIP")])
    second = installation({"cni_pod_cidrs": "100.96.0.0/12,100.112.0.0/16"}, **live)["spec"]["calicoNetwork"][
        "ipPools"
    ][1]
    assert (second["name"], second["encapsulation"]) == ("pool-100-112-0-0-16", "IPIP")


BY_NAME = cluster(windows=True, api_endpoint="api.example.com:6443")
TOLD = [{"data": {"KUBERNETES_SERVICE_HOST": "api.example.com", "KUBERNETES_SERVICE_PORT": "6443"}}]


@pytest.mark.parametrize(
    ("variables", "described", "sources", "policy", "expected"),
    [
        ({}, BY_NAME, {}, "Default", []),
        ({}, cluster(windows=True), {}, None, []),
        ({}, cluster(api_endpoint="api.example.com:6443"), {}, None, []),
        ({"calico_version": "v3.30.3"}, BY_NAME, {}, "Default", ["error"]),
        ({}, BY_NAME, {**installed(), "endpoint_config": TOLD}, None, ["warning"]),
        ({"tigera_operator_dns_policy": "Default"}, BY_NAME, {**installed(), "endpoint_config": TOLD}, "Default", []),
    ],
)
def test_an_api_endpoint_that_is_a_name_is_looked_up_through_the_host(variables, described, sources, policy, expected):
    assert plan(variables, described, **sources).cni.operator.dns_policy == policy
    assert severities("api-endpoint-is-name", variables, described, **sources) == expected


def test_too_few_node_ranges_are_seen_on_nodes_that_have_just_joined():
    nodes = [node("a", podCIDR="10.60.0.0/17"), node("b", podCIDR="10.60.128.0/17"), node("c")]
    nodes[2]["metadata"]["creationTimestamp"] = "2027-01-15T07:59:58Z"
    described = cluster(pod_cidrs=("10.60.0.0/16",))
    (finding,) = findings("node-cidr-exhausted", FLANNEL, described, nodes=nodes)
    assert (finding.severity, finding.nodes) == ("error", ("c",))

    roomy = {"described": cluster(pod_cidrs=("10.0.0.0/8",)), "nodes": nodes}
    assert severities("node-cidr-missing", FLANNEL, **roomy) == []
    assert severities("node-cidr-missing", FLANNEL, **roomy, cidr_events=[{"node": "c"}]) == ["error"]


@pytest.mark.parametrize(
    ("variables", "expected"), [({}, []), ({"flannel_mtu": 1350}, []), ({"flannel_mtu": 1300}, ["warning"])]
)
def test_flannels_devices_keep_their_mtu(variables, expected):
    assert severities("mtu-change", FLANNEL | variables, **running(MTU=1400)) == expected
