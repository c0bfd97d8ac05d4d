"""Public cluster files, against the model-labelled record of what each says."""

import json
import re
from ipaddress import ip_network

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.load import from_file

from tests.lab import upstream

VARIABLES = {
    "CLUSTER_NAME": "shop",
    "VKS_CLUSTER_NAME": "shop",
    "VKS_POD_CIDR": "172.20.0.0/16",
    "VKS_SERVICE_CIDR": "172.21.0.0/16",
    "POD_CIDR": "172.22.0.0/16",
    "SERVICE_CIDR": "172.23.0.0/16",
}
# What each file's distribution installs, whether or not the file says.
CNI = {
    "capi-v1beta2-ipv6.yaml": "none",
    "capi-v1beta2-template.yaml": "none",
    "capz-dual-stack-template.yaml": "none",
    "capz-windows-template.yaml": "none",
    "kind-dual-stack.yaml": "none",
    "kubeadm-v1beta4-template.yaml": "none",
    "rke1-full-example.yml": "flannel",
    "tanzu-config-ipv6-first.yaml": "antrea",
    "tanzu-config-vsphere.yaml": "antrea",
    "tkg-bootstrap-calico.yaml": "calico",
    "tkg-vsphere-proxy.yaml": "antrea",
    "vks-bootstrap-antrea.yaml": "antrea",
    "vks-two-pools.yaml": "antrea",
    "vks-v1beta2-template.yaml": "antrea",
}


def filled(text):
    found = re.match(r"\$\{(\w+)", text)
    return VARIABLES[found.group(1)] if found else text


@pytest.mark.parametrize("name", CNI)
def test_a_public_file_reads_as_labelled(name):
    said = json.loads(upstream.shared("upstream/clusters/expected.json").read_text())[name]
    facts = from_file(str(upstream.shared(f"upstream/clusters/{name}")), variables=VARIABLES)
    assert (facts.kind, facts.cni, facts.windows) == (said["kind"], CNI[name], bool(said["windows"]))
    assert facts.name == filled(said["name"]) if said["name"] else facts.name is None or "name" in facts.defaulted
    for key in ("pod_cidrs", "service_cidrs"):
        assert (key in facts.defaulted) == (said[key] is None)
        if said[key]:
            assert getattr(facts, key) == tuple(str(ip_network(filled(one), strict=False)) for one in said[key])


def test_the_windows_sample():
    facts = from_file(str(upstream.shared("samples/windows-cluster.yaml")))
    assert (facts.cni, facts.api_endpoint, facts.registry) == (
        "antrea",
        "203.0.113.10:6443",
        "registry.example.com/tkg",
    )
    assert [(pool.name, pool.replicas, pool.windows) for pool in facts.pools] == [("md-0", 2, True), ("md-1", 3, False)]
    assert (facts.tkr_name, facts.dns_address) == ("v1.26.5---vmware.2-tkg.1", "100.64.0.10")
