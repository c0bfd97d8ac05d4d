"""Through kubectl, so that every kind of kubeconfig works."""

import ipaddress
import json

import pytest

from tests.lab.client import is_true
from tests.lab.programs import kubernetes_bin


@pytest.fixture
def get(scenario, host):
    def run(*arguments):
        words = [kubernetes_bin() / "kubectl", "--kubeconfig", scenario.variables["cni_kubeconfig"], "get", *arguments]
        return json.loads(host.check_output("%s " * len(words) + "--output json", *map(str, words)))

    return run


def test_calico_is_available(get):
    assert is_true(get("tigerastatus", "calico"), "Available")


def test_every_linux_node_is_ready_and_runs_calico(get):
    nodes = get("nodes", "--selector", "kubernetes.io/os=linux")["items"]
    pods = get("pods", "--namespace", "calico-system", "--selector", "k8s-app=calico-node")["items"]
    assert nodes
    assert all(is_true(obj, "Ready") for obj in nodes + pods)
    assert {pod["spec"]["nodeName"] for pod in pods} == {node["metadata"]["name"] for node in nodes}


def test_pods_have_addresses_from_calicos_pools(get):
    pools = [ipaddress.ip_network(pool["spec"]["cidr"]) for pool in get("ippools.crd.projectcalico.org")["items"]]
    (pod,) = get("pods", "--namespace", "calico-system", "--selector", "k8s-app=calico-kube-controllers")["items"]
    assert any(ipaddress.ip_address(pod["status"]["podIP"]) in pool for pool in pools)
