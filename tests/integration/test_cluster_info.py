"""cluster_info and the readers behind it, on real API servers."""

import json
from dataclasses import replace

import pytest
import yaml
from ansible_collections.podnet.cni.plugins.modules import cluster_info
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.catalog import read_catalog
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.management import ClusterNotFound, read_cluster
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.os_images import usable_releases
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.result import as_result
from ansible_collections.podnet.cni.plugins.plugin_utils.engine.task import Task
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.errors import Forbidden

from tests.lab.supervisor import make_supervisor, serve
from tests.unit.cluster.descriptions import SELECTOR, as_yaml, cluster, resource, supervisor_cluster
from tests.unit.cluster.reading import read
from tests.unit.cluster.supervisor import IMAGES, LINUX_LIBRARY, library, release


@pytest.fixture(scope="module", params=["v1beta1", "v1beta2"])
def management(module_lab, request):
    found = module_lab.management(request.param)
    found.add_cluster("shop", "retail", windows=2, cni="none", pod_cidr="100.96.1.0/16,fd00:100:96::/48")
    found.add_cluster("shop", "test")
    found.add_bootstrap("shop", "test")
    return found


def connect(kubeconfig):
    return Task(lambda _name: None, kubeconfig.parent, environ={}).api({"kubeconfig": str(kubeconfig)})


def results_of(lab, folder, *arguments, **options):
    """The registered results of cluster_info, after a pass through a template, for each set of arguments."""
    out = folder / "results.json"
    tasks = [
        {"podnet.cni.cluster_info": one, "register": f"result{index}", "ignore_errors": True}
        for index, one in enumerate(arguments)
    ]
    names = ", ".join(task["register"] for task in tasks)
    tasks.append({"copy": {"content": f"{{{{ [{names}] | to_json }}}}", "dest": str(out)}, "check_mode": False})
    playbook = folder / "play.yml"
    playbook.write_text(json.dumps([{"hosts": "localhost", "gather_facts": False, "tasks": tasks}]))
    lab.play(playbook, check=True, **options).ok()
    return json.loads(out.read_text())


def test_the_module_on_a_management_cluster(module_lab, management, tmp_path):
    mark = management.audit.mark()
    managed, unmanaged, several, absent, denied = results_of(
        module_lab,
        tmp_path,
        {"name": "shop", "namespace": "retail"},
        {"namespace": "test"},
        {"name": "shop"},
        {"name": "gone", "namespace": "retail"},
        {"name": "shop", "namespace": "retail", "kubeconfig": str(management.plane.kubeconfig("nobody"))},
        env={"K8S_AUTH_KUBECONFIG": management.kubeconfig},
    )
    expected = {
        "kind": "tkg-cluster",
        "cni": "antrea",
        "windows": True,
        "pod_cidrs": ["100.96.0.0/16", "fd00:100:96::/48"],
        "service_cidrs": ["100.64.0.0/13"],
        "api_endpoint": "203.0.113.10:6443",
        "class_name": "tkg-vsphere-default-v1.1.0",
    }
    assert {key: managed["cluster"][key] for key in expected} == expected
    assert (unmanaged["cluster"]["cni"], unmanaged["cluster"]["windows"], unmanaged["changed"]) == (
        "none",
        False,
        False,
    )
    assert "several Clusters: retail/shop, test/shop" in several["msg"]
    assert "no Cluster named gone in namespace retail" in absent["msg"]
    assert denied["failed"] and "403" in denied["msg"]
    assert management.audit.writes(since=mark) == []


def test_a_cluster_without_a_class_is_read_through_its_references(management):
    capi, azure = f"cluster.x-k8s.io/{management.api_version}", "infrastructure.cluster.x-k8s.io"
    serve(management, capi, "MachineDeployment", "machinedeployments")
    serve(management, f"{azure}/v1beta1", "AzureMachineTemplate", "azuremachinetemplates")
    group = {"apiVersion": f"{azure}/v1beta1"} if management.api_version == "v1beta1" else {"apiGroup": azure}
    machine = {"infrastructureRef": {**group, "kind": "AzureMachineTemplate", "name": "win"}}
    disk = {"template": {"spec": {"osDisk": {"osType": "Windows"}}}}
    for version, kind, name, spec in (
        (capi, "Cluster", "plain", {"clusterNetwork": {"pods": {"cidrBlocks": ["10.8.0.0/16"]}}}),
        (capi, "MachineDeployment", "md", {"clusterName": "plain", "replicas": 3, "template": {"spec": machine}}),
        (f"{azure}/v1beta1", "AzureMachineTemplate", "win", disk),
    ):
        management.api.apply(resource(version, kind, name, "default", spec=spec))
    facts = read_cluster(connect(management.kubeconfig), "plain", None)
    assert (facts.kind, facts.cni, facts.windows, facts.pools[0].replicas) == ("capi-cluster", "none", True, 3)


def test_absence_and_denial_are_told_apart(management):
    with pytest.raises(ClusterNotFound):
        read_cluster(connect(management.kubeconfig), None, "kube-system")
    with pytest.raises(Forbidden, match="cni_cluster_namespace"):
        read_cluster(connect(management.plane.kubeconfig("nobody")), "shop", None)


def test_a_supervisors_catalog(management):
    api, facts = connect(management.kubeconfig), read(supervisor_cluster(None))
    assert (read_catalog(api, facts).images, read_catalog(api, facts).libraries) == (None, None)

    capi = f"cluster.x-k8s.io/{management.api_version}"
    serve(management, capi, "ClusterClass", "clusterclasses")
    metadata = {"metadata": {"annotations": {SELECTOR: "os-name=photon"}}}
    pools = [{"class": "node-pool", **({"template": metadata} if management.api_version == "v1beta1" else metadata)}]
    its_class = resource(capi, "ClusterClass", facts.class_name, spec={"workers": {"machineDeployments": pools}})
    libraries = [library(LINUX_LIBRARY), library("cl-ours", "retail"), library("cl-theirs", "test")]
    make_supervisor(management, [*IMAGES, release(IMAGES[:2]), its_class, *libraries])
    catalog = read_catalog(api, facts)
    assert catalog.libraries == {LINUX_LIBRARY: "linux images", "cl-ours": "ours images"}
    assert [image.name for image in usable_releases(catalog)[0].images] == ["vmi-photon", "vmi-ubuntu"]
    assert catalog.selector(facts.pools[0], False) == "os-name=photon"

    assert list(read_catalog(api, replace(facts, namespace=None)).denied) == ["content-library-missing"]
    denied = read_catalog(connect(management.plane.kubeconfig("nobody")), facts)
    assert (set(denied.denied), denied.libraries) == ({"os-image-unresolved", "content-library-missing"}, None)


def test_the_module_on_files_and_on_a_running_cluster(lab, tmp_path):
    workload = lab.cluster(
        "bare", linux=1, windows=1, pod_cidr="10.8.0.0/16", service_cidr="10.9.0.0/16", running=False
    )
    (tmp_path / "jinja.yaml").write_text(as_yaml(cluster("${NAME}", variables={"imageRepository": "{{ 7 * 7 }}"})))
    running, denied, jinja, missing = results_of(
        lab,
        tmp_path,
        {"kubeconfig": str(workload.kubeconfig)},
        {"kubeconfig": str(workload.plane.kubeconfig("nobody"))},
        {"src": "jinja.yaml", "variables": {"NAME": "shop"}},
        {"src": "gone.yaml"},
    )
    expected = {"kind": "running", "name": "bare", "pod_cidrs": ["10.8.0.0/16"], "service_cidrs": ["10.9.0.0/16"]}
    assert {key: running["cluster"][key] for key in expected} == expected
    assert running["cluster"]["windows"]
    assert denied["failed"] and "403" in denied["msg"]
    assert (jinja["cluster"]["name"], jinja["cluster"]["registry"]) == ("shop", "{{ 7 * 7 }}")
    assert "gone.yaml: no such file" in missing["msg"]


def test_every_returned_field_is_documented():
    assert set(yaml.safe_load(cluster_info.RETURN)["cluster"]["contains"]) == set(as_result(read(cluster())))
