"""What verify reads from the cluster: the port to open, whether policy applies, and why a pod is stuck."""

import json

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.operations.verify.pods import trouble, warnings_by_pod
from ansible_collections.podnet.cni.plugins.plugin_utils.operations.verify.scene import (
    Transport,
    transport_of,
    why_no_policy,
)


@pytest.mark.parametrize(
    ("encapsulation", "felix", "opening", "device"),
    [
        ("VXLAN", {}, "UDP 4789 (VXLAN)", "vxlan.calico"),
        ("VXLAN", {"vxlanPort": 8472}, "UDP 8472 (VXLAN)", "vxlan.calico"),
        ("VXLANCrossSubnet", {}, "UDP 4789 (VXLAN) and TCP 179 (BGP) and packets with pod addresses", "vxlan.calico"),
        ("IPIP", {}, "IP protocol 4 (IPIP) and TCP 179 (BGP)", None),
        ("None", {}, "TCP 179 (BGP) and packets with pod addresses", None),
    ],
)
def test_calicos_transport(encapsulation, felix, opening, device):
    installation = {"spec": {"calicoNetwork": {"ipPools": [{"encapsulation": encapsulation}]}}}
    assert transport_of(installation, {"spec": felix}, []) == Transport(opening, device, "calico_mtu")


@pytest.mark.parametrize(
    ("backend", "start", "device"),
    [
        ({"Type": "vxlan"}, "UDP 8472", "flannel.1"),
        ({"Type": "vxlan", "Port": 4789, "VNI": 4096}, "UDP 4789", "flannel.4096"),
        ({"Type": "wireguard"}, "UDP 51820", None),
        ({"Type": "host-gw"}, "packets with pod addresses", None),
    ],
)
def test_flannels_transport(backend, start, device):
    transport = transport_of(None, None, [{"data": {"net-conf.json": json.dumps({"Backend": backend})}}])
    assert transport.opening.startswith(start)
    assert transport.vxlan_device == device


def test_an_unknown_network_gets_the_usual_ports():
    assert "UDP 4789 or 8472" in transport_of(None, None, [{"data": {"net-conf.json": "{broken"}}]).opening


@pytest.mark.parametrize(
    ("wanted", "daemon_set", "tested"),
    [(None, "calico-node", True), (None, "kube-flannel", False), (True, "kube-flannel", True), (False, "canal", False)],
)
def test_policy_is_tested_where_the_cni_has_it(wanted, daemon_set, tested):
    assert (not why_no_policy(wanted, [{"metadata": {"name": daemon_set}}])) == tested


def pod(state, **status):
    return {"status": {"containerStatuses": [{"state": state}], **status}}


CREATING = {"waiting": {"reason": "ContainerCreating"}}
BACKING_OFF = {"waiting": {"reason": "ImagePullBackOff", "message": "Back-off pulling image"}}


@pytest.mark.parametrize(
    ("probe", "warnings", "text", "pull"),
    [
        (pod(BACKING_OFF), ["Failed to pull image: 401", "Error: ErrImagePull"], "Failed to pull image: 401", True),
        (pod(CREATING), ["Failed to create pod sandbox"], "Failed to create pod sandbox", False),
        (pod({"terminated": {"exitCode": 1, "message": "the image has no nc\n"}}), [], "1: the image has no nc", False),
        ({"status": {"phase": "Failed", "message": "Node didn't have enough resource: pods"}}, [], "pods", False),
        (None, [], "was deleted", False),
    ],
)
def test_why_a_pod_is_stuck(probe, warnings, text, pull):
    found = trouble(probe, warnings)
    assert found.text.endswith(text)
    assert found.pull == pull


def test_an_old_warning_does_not_count_against_a_pod_that_has_moved_on():
    about = {"involvedObject": {"name": "server-1"}}
    failed = {**about, "type": "Warning", "message": "no sandbox", "lastTimestamp": "2026-01-01T00:00:01Z"}
    pulling = {**about, "type": "Normal", "reason": "Pulling", "lastTimestamp": "2026-01-01T00:00:14Z"}
    assert trouble(pod(CREATING), warnings_by_pod([failed])["server-1"]).text == "no sandbox"
    assert trouble(pod(CREATING), warnings_by_pod([pulling, failed])["server-1"]) is None
    assert trouble(pod({"running": {}}), ["Readiness probe failed"]) is None
