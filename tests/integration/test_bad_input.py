"""Bad input gives one clear message, a report, and no change."""

import json
import shutil
import socket

import pytest

from tests.lab import upstream
from tests.lab.client import new
from tests.lab.pki import Authority


@pytest.fixture(scope="module")
def cluster(module_lab):
    return module_lab.cluster(running=False)


@pytest.fixture
def refused(cluster):
    def check(variables, *phrases):
        since = cluster.audit.mark()
        result = cluster.play("install", {"calico_version": "v3.26.1", **variables}).failed(*phrases)
        assert (result.recap["localhost"]["failed"], result.changed) == (1, 0)
        assert result.report["format_version"] == 1
        assert cluster.audit.writes("admin", since) + cluster.audit.writes("nobody", since) == []
        return result

    return check


def capi_cluster(name, pods="100.96.0.0/11"):
    return json.dumps(new("Cluster", name, "default", spec={"clusterNetwork": {"pods": {"cidrBlocks": [pods]}}}))


def test_missing_file(refused, tmp_path):
    refused({"cni_cluster_file": tmp_path / "nowhere.yaml"}, "nowhere.yaml")


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("kind: Cluster\nspec: [unclosed\nmetadata: {}\n", ["line"]),
        (json.dumps(new("ConfigMap", "other")), ["Cluster"]),
        (f"{capi_cluster('red')}\n---\n{capi_cluster('blue')}", ["default/red", "default/blue", "cni_cluster_name"]),
        (capi_cluster("windows-cluster", "100.96.0.0/33"), ["100.96.0.0/33", "cidrBlocks"]),
    ],
    ids=["unparsable", "no Cluster", "several unnamed", "bad CIDR"],
)
def test_bad_file(refused, tmp_path, text, phrases):
    file = tmp_path / "cluster.yaml"
    file.write_text(text)
    refused({"cni_cluster_file": file}, "cluster.yaml", *phrases)
    assert file.read_text() == text


def test_bad_cidr_variable(refused):
    refused({"cni_pod_cidrs": "100.96.0/16"}, "cni_pod_cidrs", "100.96.0/16")


def test_manifest_that_differs_from_the_pinned_checksum(refused, tmp_path):
    relative = "calico/v3.26.1/tigera-operator.yaml"
    (tmp_path / relative).parent.mkdir(parents=True)
    with shutil.copyfile(upstream.file(relative), tmp_path / relative).open("a") as file:
        file.write("# edited\n")
    variables = {"cni_manifest_source": tmp_path, "cni_cache_dir": tmp_path / "cache"}
    refused(variables, "tigera-operator.yaml", "a9c79eb5472f62a9cad175012288cf121611980558ff825bb5093fab5ae33d46")


def test_wrong_checksum_of_the_user(refused):
    refused({"calico_checksums": {"tigera-operator.yaml": "0" * 64}}, "tigera-operator.yaml", "0" * 64)


def test_unreachable_api(refused, cluster):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        server = f"https://127.0.0.1:{closed.getsockname()[1]}"
        refused({"cni_kubeconfig": cluster.plane.kubeconfig(server=server)}, "Cannot reach", server)


def test_api_with_an_unknown_ca(refused, tmp_path):
    refused({"cni_auth": {"ca_cert": Authority(tmp_path, "other").cert}}, "not trusted")


def test_401(refused, cluster):
    result = refused({"cni_kubeconfig": cluster.plane.kubeconfig(token="expired-token")}, "401", cluster.plane.url)
    assert "expired-token" not in result.output


def test_403(refused, cluster):
    refused({"cni_kubeconfig": cluster.plane.kubeconfig("nobody")}, "403", "nobody")


@pytest.mark.parametrize(
    ("variables", "finding"),
    [({"cni_pod_cidrs": "10.0.0.0/16"}, "pool-outside-pod-cidr"), ({"calico_block_size": 12}, "ipam-capacity")],
)
def test_an_error_finding_stops_the_run_before_its_first_write(refused, variables, finding):
    assert refused(variables, finding).findings[finding]["severity"] == "error"
