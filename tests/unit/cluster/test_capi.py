"""Cluster API Clusters: TKG's, a Supervisor's and plain ones."""

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.errors import CniError
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.documents import ClusterNotFound

from tests.unit.cluster.descriptions import RELEASE, bootstrap, cluster, pool, resource, supervisor_cluster
from tests.unit.cluster.reading import read

WAITS = {"tkg.tanzu.vmware.com/custom-clusterbootstrap": ""}
CAPI = "cluster.x-k8s.io/v1beta1"


def plan_based(*others):
    reference = {"kind": "KubeadmControlPlane", "name": "shop-cp"}
    return [
        resource(CAPI, "Cluster", annotations={"tkg/plan": "dev"}, spec={"controlPlaneRef": reference}),
        resource("controlplane.cluster.x-k8s.io/v1beta1", "KubeadmControlPlane", "shop-cp", spec={"replicas": 3}),
        *others,
    ]


ADDON = resource("v1", "Secret", "shop-calico-addon", annotations={"tkg.tanzu.vmware.com/addon-type": "cni/calico"})
CNI_CASES = {
    "the variable alone": ([cluster(variables={"cni": "none"})], "antrea"),
    "the variable says calico": ([cluster(variables={"cni": "calico"})], "antrea"),
    "unmanaged": ([bootstrap(unmanaged=True), cluster(variables={"cni": "antrea"})], "none"),
    "no cni and no annotation": ([bootstrap(), cluster()], "antrea"),
    "a package": ([bootstrap("calico.tanzu.vmware.com.3.24.1+vmware.1"), cluster()], "calico"),
    "too late": ([cluster(), bootstrap(unmanaged=True)], "antrea"),
    "late, but awaited": ([cluster(annotations=WAITS), bootstrap(unmanaged=True)], "none"),
    "another cluster's": ([bootstrap(name="other", unmanaged=True), cluster()], "antrea"),
    "another namespace's": ([bootstrap(namespace="other", unmanaged=True), cluster()], "antrea"),
    "Supervisor add-on": (
        [supervisor_cluster(variables={"bootstrapAddons": {"cniRef": {"name": "cilium"}}})],
        "cilium",
    ),
    "plain": ([cluster(pools=[pool(pool_class="worker")], **{"class": "quick-start"})], "none"),
    "plan with an add-on": (plan_based(ADDON), "calico"),
    "plan without": (plan_based(), "none"),
}


@pytest.mark.parametrize("case", CNI_CASES)
def test_the_cni_is_the_one_that_will_be_installed(case):
    documents, cni = CNI_CASES[case]
    assert read(*documents).cni == cni


def test_several_clusters_need_a_name():
    documents = [cluster("a"), cluster("b"), cluster("b", "test")]
    with pytest.raises(CniError, match=r"several Clusters: retail/a, retail/b, test/b.*cni_cluster_name"):
        read(*documents)
    with pytest.raises(ClusterNotFound, match=r"no Cluster named c\. It holds retail/a"):
        read(*documents, name="c")
    assert read(*documents, name="a").name == "a"
    assert read(*documents, name="b", namespace="test").namespace == "test"


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"apiServerEndpoint": ""}, None),
        ({"apiServerEndpoint": "203.0.113.7"}, "203.0.113.7:6443"),
        ({"apiServerEndpoint": "https://API.example.com/", "apiServerPort": 443}, "api.example.com:443"),
        ({"apiServerEndpoint": "2001:db8::7"}, "[2001:db8::7]:6443"),
        ({"apiServerEndpoint": "[2001:db8::7]:8443", "apiServerPort": 443}, "[2001:db8::7]:8443"),
    ],
)
def test_the_endpoint(variables, expected):
    assert read(cluster(variables=variables)).api_endpoint == expected


def test_the_declared_endpoint_wins():
    described = cluster(variables={"apiServerEndpoint": "203.0.113.7"})
    described["spec"]["controlPlaneEndpoint"] = {"host": "203.0.113.8", "port": 443}
    assert read(described).api_endpoint == "203.0.113.8:443"


def test_the_proxy_loses_its_credentials_and_gains_what_tkg_adds():
    proxy = {"httpProxy": "http://me:p@ss@proxy.example.com:3128", "noProxy": ["corp.example.com"]}
    found = read(cluster(variables={"proxy": proxy})).proxy
    assert found.http == "http://proxy.example.com:3128"
    assert {"corp.example.com", "100.64.0.0/13", "100.96.0.0/11", ".svc"} <= set(found.no_proxy)


@pytest.mark.parametrize(
    ("selector", "windows"),
    [
        ("os-name=ubuntu, os-type == windows", True),
        ("os-type in (windows)", True),
        ("os-type!=windows", False),
        ("os-type notin (windows)", False),
        ("ova-template=windows", False),
    ],
)
def test_windows_pools_are_told_by_their_selector(selector, windows):
    assert read(supervisor_cluster(selector)).windows is windows


def test_a_plan_has_its_pools_as_objects():
    def deployment(name, owner):
        return resource(CAPI, "MachineDeployment", name, spec={"clusterName": owner, "replicas": 2})

    facts = read(*plan_based(deployment("shop-md-0-windows-containerd", "shop"), deployment("other-md-0", "other")))
    assert [(one.replicas, one.windows) for one in facts.pools] == [(2, True)]
    assert facts.control_plane.replicas == 3


@pytest.mark.parametrize(
    ("version", "labels", "expected"),
    [
        ("v1.26.5+vmware.2-tkg.1", None, RELEASE),
        ("v1.33.6---vmware.1-fips-vkr.2", None, "v1.33.6---vmware.1-fips-vkr.2"),
        ("v1.26.5+vmware.2", None, None),
        ("v1.26", {"run.tanzu.vmware.com/tkr": RELEASE}, RELEASE),
    ],
)
def test_the_release_is_known_only_when_exact(version, labels, expected):
    assert read(cluster(version=version, labels=labels)).tkr_name == expected


OFF = {"machineHealthCheck": {"enable": False}}
V1BETA1 = {"unhealthyConditions": [{"type": "Ready", "status": "False", "timeout": "1h5m"}]}
V1BETA2 = {"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}]}}


@pytest.mark.parametrize(
    ("plane", "workers", "seconds"),
    [
        ({}, {}, 720),
        (OFF, OFF, None),
        (OFF, {"machineHealthCheck": V1BETA1}, 3900),
        ({}, {"healthCheck": V1BETA2}, 300),
    ],
)
def test_the_shortest_health_check_counts(plane, workers, seconds):
    assert read(cluster(controlPlane=plane, pools=[pool(**workers)])).unready_timeout == seconds


def test_a_tanzu_kubernetes_cluster():
    facts = read("""
apiVersion: run.tanzu.vmware.com/v1alpha3
kind: TanzuKubernetesCluster
metadata: {name: shop, namespace: retail}
spec:
  topology:
    controlPlane: {replicas: 3, tkr: {reference: {name: v1.26.5---vmware.2-tkg.1}}}
    nodePools: [{name: np, replicas: 4}]
  settings: {network: {cni: {name: Calico}, services: {cidrBlocks: [198.51.100.0/24]}}}
""")
    assert (facts.kind, facts.cni, facts.tkr_name) == ("tkc", "calico", RELEASE)
    assert (facts.pod_cidrs, facts.service_cidrs) == (("192.168.0.0/16",), ("198.51.100.0/24",))
    assert (facts.control_plane.replicas, facts.pools[0].replicas) == (3, 4)
