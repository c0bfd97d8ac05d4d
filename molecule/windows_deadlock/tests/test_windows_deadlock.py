import json

import pytest

from tests.lab.client import is_true
from tests.lab.windows.stories import seen_on


def requests_to_hns(scenario, name):
    return [json.loads(body) for _, body in seen_on(scenario.variables["lab_disks"][name])["hns_writes"]]


@pytest.mark.parametrize("name", ["windows-0", "windows-1", "windows-2"])
def test_the_deadlock_has_ended(scenario, name):
    seen = seen_on(scenario.variables["lab_disks"][name])
    assert seen["networks"] == {"External": "Overlay", "Calico": "Overlay"}
    assert seen["endpoints"] == ["Calico_ep"] and seen["proxy_serves"]
    assert is_true(scenario.api.get("Node", name), "Ready")


def test_the_real_address_was_all_that_the_first_node_needed(scenario):
    assert requests_to_hns(scenario, "windows-0") == []


def test_a_lost_connection_and_a_late_address_made_one_network_on_the_oddly_named_adapter(scenario):
    (request,) = requests_to_hns(scenario, "windows-1")
    assert request["NetworkAdapterName"] == "Team 'A' \"uplink\" $(Restart-Computer) $env:x {{ 7 * 7 }}"


def test_a_network_lost_to_a_reboot_was_made_again(scenario):
    assert [request["Name"] for request in requests_to_hns(scenario, "windows-2")] == ["External", "External"]


def test_no_trigger_pod_is_left_and_the_working_kube_proxy_was_not_replaced(scenario):
    assert scenario.api.list("Pod", "kube-system", labelSelector="k8s-app=podnet-cni-hns-trigger") == []
    assert scenario.api.get("DaemonSet", "kube-proxy-windows", "kube-system")["metadata"]["generation"] == 1
