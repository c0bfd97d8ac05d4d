import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.snapshot import Snapshot
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.evidence.rule import Facts
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.running import windows

from tests.unit.planning import NOW, cluster, daemonset, findings, node

NODES = [node("linux-0"), node("win-0", os="windows"), node("win-1", os="windows")]
CALICO = [daemonset("calico-system", "calico-node")]
RUNNING = {"running": {"startedAt": "2027-01-15T07:50:00Z"}}


def facts(**sources):
    return Facts(cluster(), live=Snapshot({"nodes": NODES, **sources}), now=NOW)


@pytest.mark.parametrize("config", [[], [{"spec": {"strictAffinity": False}}]])
def test_strict_affinity(config):
    (finding,) = windows.windows_strict_affinity(facts(daemonsets=CALICO, ipam_config=config))
    assert (finding.severity, finding.nodes) == ("error", ("win-0", "win-1"))


@pytest.mark.parametrize(
    "changed",
    [
        {"ipam_config": [{"spec": {"strictAffinity": True}}]},
        {"nodes": NODES[:1]},
        {"daemonsets": [daemonset("kube-system", "antrea-agent")]},
        {"installation": [{"spec": {"cni": {"ipam": {"type": "HostLocal"}}}}]},
    ],
)
def test_strict_affinity_near_misses(changed):
    assert not windows.windows_strict_affinity(facts(**{"daemonsets": CALICO, **changed}))


def pod(node_name, ready=False, since="2027-01-15T07:50:00Z", state=RUNNING):
    return {
        "metadata": {"name": f"calico-{node_name}", "labels": {"k8s-app": "calico-node-windows"}},
        "spec": {"nodeName": node_name, "hostNetwork": True},
        "status": {
            "startTime": since,
            "conditions": [{"type": "Ready", "status": str(ready)}],
            "containerStatuses": [{"name": "node", "state": state}],
        },
    }


def deadlock(host, first, manifest=False):
    calico = daemonset("calico-system", "calico-node-windows")
    source = {"envFrom": [{"configMapRef": {"name": "calico-windows-config"}}]}
    source = source if manifest else {"env": [{"name": "KUBERNETES_SERVICE_HOST", "value": host}]}
    calico["spec"]["template"]["spec"]["containers"] = [{"name": "node", **source}]
    config = [{"data": {"KUBERNETES_SERVICE_HOST": host}}] if manifest else []
    pods = [first, pod("win-1", ready=True)]
    return windows.windows_hns_deadlock(facts(daemonsets=[calico], cni_pods=pods, windows_config=config))


def test_the_deadlock_names_the_address_and_only_the_stuck_nodes():
    (finding,) = deadlock("100.64.0.1", pod("win-0"))
    assert finding.nodes == ("win-0",)
    assert "100.64.0.1, which is the API's ClusterIP" in finding.evidence[0]
    assert "203.0.113.10:6443" in finding.remedy


def test_3_26_with_its_address_left_empty():
    (finding,) = deadlock("", pod("win-0", state={"waiting": {"reason": "CrashLoopBackOff"}}), manifest=True)
    assert "no KUBERNETES_SERVICE_HOST" in finding.evidence[0]


@pytest.mark.parametrize(
    ("host", "first", "manifest"),
    [
        ("203.0.113.10", pod("win-0"), False),
        ("203.0.113.10", pod("win-0"), True),
        ("100.64.0.1", pod("win-0", ready=True), False),
        ("100.64.0.1", pod("win-0", since="2027-01-15T07:59:30Z"), False),
        ("100.64.0.1", pod("win-0", state={"waiting": {"reason": "ImagePullBackOff"}}), False),
    ],
)
def test_deadlock_near_misses(host, first, manifest):
    assert not deadlock(host, first, manifest)


def health(variables=None, **annotations):
    spec = {"unhealthyConditions": [{"type": "Ready", "status": "False", "timeout": "12m0s"}]}
    check = {"metadata": {"name": "md-0", "annotations": annotations}, "spec": spec}
    waiting = [node("a", ready=False)]
    return findings("machine-health-check", variables, management={"machine_health_checks": [check]}, nodes=waiting)


def test_the_health_check_is_no_warning_where_install_holds_it():
    assert [finding.severity for finding in health({"_cni_playbook": "install"})] == ["info"]
    assert [finding.severity for finding in health({"_cni_playbook": "install", "cni_wait": "false"})] == ["warning"]


def test_a_hold_that_was_left_behind_is_reported():
    (finding,) = health(**{"cluster.x-k8s.io/paused": "podnet.cni", "podnet.cni/hold": "{}"})
    assert "was killed" in finding.summary
    assert not health(**{"cluster.x-k8s.io/paused": ""})
