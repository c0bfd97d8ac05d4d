import pytest

from tests.lab import upstream
from tests.lab.client import is_true, load_objects

OPERATORS = {"v3.26.1": "v1.30.4", "v3.29.7": "v1.36.16", "v3.32.1": "v1.42.3"}
pytestmark = pytest.mark.parametrize("version", OPERATORS)


def test_every_object_of_upstreams_manifests_exists(scenario, version):
    api = scenario.planes[version].api
    files = ["tigera-operator.yaml", *(["operator-crds.yaml"] if version == "v3.32.1" else [])]
    objects = [obj for name in files for obj in load_objects(upstream.file(f"calico/{version}/{name}"))]
    assert len(objects) > 20
    for obj in objects:
        meta = obj["metadata"]
        assert api.get(obj["kind"], meta["name"], meta.get("namespace", "")), meta


def test_the_operator_of_that_release_runs_in_a_privileged_namespace(scenario, version):
    api = scenario.planes[version].api
    pod = api.get("Deployment", "tigera-operator", "tigera-operator")["spec"]["template"]["spec"]
    assert pod["containers"][0]["image"] == f"quay.io/tigera/operator:{OPERATORS[version]}"
    labels = api.get("Namespace", "tigera-operator")["metadata"]["labels"]
    assert labels["pod-security.kubernetes.io/enforce"] == "privileged"


def test_the_installation_has_the_documented_defaults(scenario, version):
    network = scenario.planes[version].api.get("Installation", "default")["spec"]["calicoNetwork"]
    (pool,) = network["ipPools"]
    assert (pool["cidr"], pool["blockSize"], pool["encapsulation"]) == ("100.96.0.0/11", 26, "VXLANCrossSubnet")
    assert (pool["natOutgoing"], pool["nodeSelector"]) == ("Enabled", "all()")
    assert network["nodeAddressAutodetectionV4"] == {"kubernetes": "NodeInternalIP"}


def test_calico_is_available_and_the_nodes_are_ready(scenario, version):
    api = scenario.planes[version].api
    assert all(is_true(api.get("TigeraStatus", name), "Available") for name in ("calico", "apiserver"))
    assert [is_true(node, "Ready") for node in api.list("Node")] == [True] * 3
    assert api.get("ClusterInformation", "default")["spec"]["calicoVersion"] == version


def test_crds_were_written_first_and_nothing_twice(scenario, version):
    """The audit log spans check, converge and idempotence."""
    writes = [
        (w.resource, w.namespace, w.name) for w in scenario.planes[version].audit.writes() if w.resource != "leases"
    ]
    resources = [resource for resource, _, _ in writes]
    last_crd = max(index for index, resource in enumerate(resources) if resource == "customresourcedefinitions")
    assert last_crd < resources.index("deployments") < resources.index("installations")
    assert len(writes) == len(set(writes))
