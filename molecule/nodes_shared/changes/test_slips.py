"""A slip reaches one node's agent at most, while two pods on the other nodes keep talking."""

from __future__ import annotations

import pytest

from tests.lab import state
from tests.lab.client import new
from tests.lab.nodes.catalogue import PROBE
from tests.lab.nodes.layout import REGISTRY
from tests.lab.nodes.story import nodes_of
from tests.lab.process import wait_for

AGENTS = {"calico": ("calico-system", "k8s-app=calico-node"), "flannel": ("kube-flannel", "app=flannel")}
BAD_REGISTRY = {"cni_registry": f"{REGISTRY}/typo"}, "cannot pull"
SLIPS = {
    ("calico", "interface"): ({"calico_address_detection": "interface=ens999"}, "Autodetection of IPv4 address failed"),
    ("flannel", "interface"): ({"flannel_interface": "ens999"}, "keeps crashing"),
    ("calico", "registry"): BAD_REGISTRY,
    ("flannel", "registry"): BAD_REGISTRY,
}


def talker(api, node, script):
    container = {"name": "talk", "image": f"{REGISTRY}/{PROBE}", "command": ["sh", "-c", script]}
    spec = {"nodeName": node, "containers": [container], "terminationGracePeriodSeconds": 0}
    api.create(new("Pod", f"talk-{node}", "default", spec=spec))
    return wait_for(lambda: api.get("Pod", f"talk-{node}", "default")["status"].get("podIP"), "its address", 120)


@pytest.fixture(scope="module")
def answers(scenario):
    """A function that gives the outcome of each ping so far, from a pod on node-1 to one on node-3."""
    address = talker(scenario.api, "node-3", "sleep 3600")
    talker(scenario.api, "node-1", f"while sleep 0.5; do ping -c1 -W3 {address} >/dev/null; echo $?; done")

    def read():
        log = nodes_of(scenario).run("node-1", "sh", "-c", "cat /var/log/pods/default_talk-*/talk/0.log; true")
        return [line.endswith(" 0") for line in log.splitlines()]

    wait_for(lambda: any(read()), "the first answer")
    yield read
    for node in ("node-1", "node-3"):
        scenario.api.delete("Pod", f"talk-{node}", "default")


@pytest.mark.parametrize("slip", ["interface", "registry"])
def test_a_slip_is_undone(scenario, answers, slip):
    api, provider = scenario.api, scenario.variables.get("cni_provider", "calico")
    (namespace, labels), (variables, cause) = AGENTS[provider], SLIPS[provider, slip]

    def agents():
        return {
            pod["spec"]["nodeName"]: pod["metadata"]["uid"] for pod in api.list("Pod", namespace, labelSelector=labels)
        }

    kinds = ("Installation",) if provider == "calico" else ("DaemonSet", "ConfigMap")
    objects, pods, earlier = state.objects(api, kinds), agents(), len(answers())
    scenario.play("install", {**variables, "cni_verify": False}).failed("change-failed", cause, "was rolled back")
    assert len(answers()) > earlier + 5 and all(answers()[earlier:])
    # Under the operator the DaemonSet's controller picks the node, so it may be one of the two that talk.
    touched = {node for node, uid in agents().items() if pods[node] != uid}
    assert len(touched) <= 1 if provider == "calico" else touched == {"node-2"}
    assert state.differences(objects, state.objects(api, kinds)) == []


def test_verify_passes_afterwards(scenario):
    assert scenario.play("verify").ok().report["findings"] == []
