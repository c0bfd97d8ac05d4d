"""Any one value of the wrong shape is read or refused, and never crashes a reader or the editor."""

import copy
import json
from contextlib import suppress

import pytest
import yaml
from ansible_collections.podnet.cni.plugins.plugin_utils.base.errors import CniError
from ansible_collections.podnet.cni.plugins.plugin_utils.operations.prepare.cluster_file import ClusterFile

from tests.unit.cluster.descriptions import bootstrap, cluster, pool, resource

OVERRIDDEN = pool(
    "md", "tkg-worker-windows", "os-name=windows", variables={"overrides": [{"name": "cni", "value": "a"}]}
)
VARIABLES = {"cni": "antrea", "apiServerEndpoint": "203.0.113.7", "proxy": {"httpProxy": "p", "noProxy": ["a"]}}
NODE = {
    "spec": {"podCIDR": "10.8.0.0/24", "podCIDRs": ["10.8.0.0/24"]},
    "status": {
        "addresses": [{"type": "InternalIP", "address": "192.0.2.1"}],
        "nodeInfo": {"kubeletVersion": "v1.30.1"},
    },
}
SERVER = {"name": "kube-apiserver", "command": ["--v=2"], "env": [{"name": "HTTP_PROXY", "value": "p"}]}
DESCRIPTIONS = {
    "tkg": [cluster(variables=VARIABLES, pools=[OVERRIDDEN]), bootstrap("antrea*")],
    "new": [cluster()],
    "rke1": yaml.safe_load("""
- nodes: [{address: 192.0.2.1, role: [controlplane]}]
  network: {plugin: canal, options: {canal_iface: eth1}}
  services: {kubelet: {extra_env: [A=b]}, kube-controller: {cluster_cidr: 10.8.0.0/16}}
"""),
    "running": [
        resource("v1", "Node", labels={"a": "b"}, annotations={"k3s.io/node-args": "[]"}, **NODE),
        resource("v1", "Pod", spec={"containers": [SERVER]}),
        resource("networking.k8s.io/v1", "ServiceCIDR", spec={"cidrs": ["10.9.0.0/16"]}),
    ],
}


def places(value, above=()):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield (*above, key)
        yield from places(value[key], (*above, key))


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_a_value_of_the_wrong_shape(name, tmp_path):
    path, outcomes = tmp_path / "c.json", set()
    for *above, key in places(DESCRIPTIONS[name]):
        for wrong in (None, "", "x", 7, ["x"], {"x": 1}):
            holder = documents = copy.deepcopy(DESCRIPTIONS[name])
            for step in above:
                holder = holder[step]
            holder[key] = wrong
            path.write_text(json.dumps(documents))
            outcome = "refused"
            with suppress(CniError):
                file = ClusterFile(str(path))
                outcome = "read"
                assert file.without_cni().facts.cni == "none", (above, key, wrong)
            outcomes.add(outcome)
    assert outcomes == {"read", "refused"}
