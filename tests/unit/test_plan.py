import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.errors import CniError
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.compare import contains
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.calico import releases
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.unit.planning import cluster, installation, installed, ippool, kubeadm_config, node, plan, pool

DUAL = ("100.96.0.0/11", "fd00:100:96::/48")


def spec(variables=None, described=None, **sources):
    return installation(variables, described, **sources)["spec"]


def pools(*arguments, **sources):
    return spec(*arguments, **sources)["calicoNetwork"].get("ipPools")


def test_defaults():
    assert spec() == {
        "calicoNetwork": {
            "bgp": "Enabled",
            "ipPools": [pool(name="default-ipv4-ippool")],
            "nodeAddressAutodetectionV4": {"kubernetes": "NodeInternalIP"},
        }
    }


def test_windows_gets_plain_vxlan_without_bgp_and_no_pool_name_before_3_28():
    network = spec({}, cluster(windows=True, kubernetes_version="v1.26.5+vmware.2"))["calicoNetwork"]
    assert (network["bgp"], network["ipPools"]) == ("Disabled", [pool(encapsulation="VXLAN")])


def test_dual_stack_and_ipip_leaves_ipv6_routed():
    network = spec({"calico_encapsulation": "ipip"}, cluster(pod_cidrs=DUAL))["calicoNetwork"]
    assert [(p["name"], p["blockSize"], p["encapsulation"]) for p in network["ipPools"]] == [
        ("default-ipv4-ippool", 26, "IPIP"),
        ("default-ipv6-ippool", 122, "None"),
    ]
    assert network["nodeAddressAutodetectionV6"] == {"firstFound": True}


def test_ipv6_only_detects_no_ipv4_address():
    assert "nodeAddressAutodetectionV4" not in spec({}, cluster(pod_cidrs=DUAL[1:]))["calicoNetwork"]


def test_survey_answers_are_read_as_their_kind():
    answers = {"calico_mtu": "1400", "calico_nat_outgoing": "false", "calico_bgp": "", "cni_pod_cidrs": "100.96.1.0/16"}
    network = spec(answers)["calicoNetwork"]
    assert (network["mtu"], network["bgp"]) == (1400, "Enabled")
    assert network["ipPools"] == [pool("100.96.0.0/16", natOutgoing="Disabled", name="default-ipv4-ippool")]


def test_each_value_knows_its_source():
    origins = plan({"calico_mtu": 1400}, **installed(registry="mirror.example.com/")).origins
    assert {origin.name.strip(): origin.source for origin in origins}.items() >= {
        "MTU": "calico_mtu",
        "registry": "the running cluster",
        "service ranges": "cluster.yaml",
        "provider": "default",
    }.items()


def test_unset_variables_keep_every_live_value():
    live = installed(
        pools=[pool(encapsulation="IPIP", blockSize=24, allowedUses=["Workload"], name="old"), pool("10.9.0.0/16")],
        network={"mtu": 1300, "nodeAddressAutodetectionV4": {"interface": "eth1"}},
        registry="mirror.example.com/",
        imagePullSecrets=[{"name": "theirs"}],
        controlPlaneNodeSelector={"role": "infra"},
    )
    assert spec(**live) == live["installation"][0]["spec"]


def test_a_registry_stored_without_its_slash_is_not_drift():
    live = installed("v3.32.1", registry="mirror.example.com")
    assert contains(live["installation"][0]["spec"], spec({"cni_registry": "mirror.example.com/"}, **live))


def test_variables_change_our_pool_and_leave_the_ones_that_others_added():
    theirs = pool("100.112.0.0/16", name="theirs", disableNewAllocations=True)
    live = installed(pools=[pool("100.96.0.0/16", name="ours"), theirs])
    assert pools({"calico_nat_outgoing": False}, **live) == [
        pool("100.96.0.0/16", name="ours", natOutgoing="Disabled"),
        theirs,
    ]


def test_listing_a_second_range_adds_a_pool():
    live = installed(pools=[pool("100.96.0.0/16", name="default-ipv4-ippool")])
    found = pools({"cni_pod_cidrs": ["100.97.0.0/16", "100.96.0.0/16"]}, **live)
    assert found == [
        pool("100.96.0.0/16", name="default-ipv4-ippool"),
        pool("100.97.0.0/16", name="pool-100-97-0-0-16"),
    ]


def test_pools_managed_elsewhere_stay_so():
    assert pools(**installed(pools=[]), ippools=[ippool()]) is None


def test_a_pool_left_by_an_uninstall_is_taken_as_it_is():
    left = ippool("100.96.0.0/16", blockSize=25, ipipMode="Always", nodeSelector="all()")
    assert pools(ippools=[left]) == [
        pool("100.96.0.0/16", name="default-ipv4-ippool", blockSize=25, encapsulation="IPIP")
    ]


@pytest.mark.parametrize(("version", "cidr"), [("v3.26.1", "100.96.1.0/16"), ("v3.29.7", "100.96.0.0/16")])
def test_live_host_bits_are_respelled_only_for_an_operator_that_compares_text(version, cidr):
    live = {**installed("v3.26.1", pools=[pool("100.96.1.0/16")]), "ippools": [ippool("100.96.0.0/16")]}
    assert pools({"calico_version": version}, **live)[0]["cidr"] == cidr


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.integers(96, 103), unique=True, min_size=1), st.lists(st.integers(96, 103), unique=True))
def test_a_live_pool_is_never_dropped_without_being_marked_as_replaced(live, asked):
    cidr = "100.{}.0.0/16".format
    decided = plan({"cni_pod_cidrs": list(map(cidr, asked))}, **installed(pools=[pool(cidr(n)) for n in live])).cni
    assert [each.live_cidr for each in decided.pools if each.live] == list(map(cidr, live))
    assert set(map(cidr, asked)) <= set(decided.pod_cidrs)
    assert len(set(decided.pod_cidrs)) == len(decided.pod_cidrs)


def test_a_new_detection_method_or_selector_replaces_the_live_one():
    live = installed(network={"nodeAddressAutodetectionV4": {"firstFound": True}}, controlPlaneNodeSelector={"a": "b"})
    found = spec(
        {"calico_address_detection": "cidr=10.0.0.1/8", "calico_control_plane_node_selector": {"c": 1}}, **live
    )
    assert found["calicoNetwork"]["nodeAddressAutodetectionV4"] == {"firstFound": None, "cidrs": ["10.0.0.0/8"]}
    assert found["controlPlaneNodeSelector"] == {"a": None, "c": "1"}


def test_the_override_is_merged_last_and_its_pools_go_through_the_plan():
    override = {
        "registry": "other.example.com",
        "nodeMetricsPort": 9091,
        "calicoNetwork": {"mtu": None, "hostPorts": "Disabled", "ipPools": [{"cidr": "100.96.1.0/11"}]},
    }
    found = spec({"calico_installation_override": override, "cni_registry": "a.example.com"}, **installed())
    assert (found["registry"], found["nodeMetricsPort"]) == ("other.example.com/", 9091)
    assert found["calicoNetwork"] == {"bgp": "Enabled", "mtu": None, "hostPorts": "Disabled", "ipPools": [pool()]}


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.text(st.characters(exclude_categories=["Cs"]), min_size=1).map(lambda text: f"a {{{{ 1 }}}} {text} '\": #z"))
def test_text_stays_text_in_the_template(text):
    assert pools({"calico_pool_node_selector": text})[0]["nodeSelector"] == text


@pytest.mark.parametrize(
    ("variables", "operator", "component"),
    [
        ({}, "quay.io/tigera/operator:v1.36.16", "docker.io/calico/node:v3.29.7"),
        (
            {"cni_registry": "https://r.example/hub/"},
            "quay.io/tigera/operator:v1.36.16",
            "r.example/hub/calico/node:v3.29.7",
        ),
        (
            {"cni_registry_map": {"docker.io": "r.example/hub", "quay.io": "r.example/quay"}},
            "r.example/quay/tigera/operator:v1.36.16",
            "r.example/hub/calico/node:v3.29.7",
        ),
        (
            {"cni_registry_map": {"docker.io": "r.example/hub", "quay.io": "r.example/q"}, "calico_version": "3.30.4"},
            "r.example/q/tigera/operator:v1.38.7",
            "r.example/q/calico/node:v3.30.4",
        ),
        (
            {"tigera_operator_registry": "r.example", "calico_image_path": "net/", "calico_image_prefix": "c-"},
            "r.example/tigera/operator:v1.36.16",
            "docker.io/net/c-node:v3.29.7",
        ),
    ],
)
def test_images(variables, operator, component):
    images = plan({"calico_version": "v3.29.7", **variables}).cni.images
    assert [image.destination for image in images[:2]] == [operator, component]


def test_the_operators_live_repository_survives_an_upgrade_and_its_digest_a_rerun():
    live = installed(image="r.example/tigera/operator:v1.36.16@sha256:" + "0" * 64)
    assert plan(**live).cni.images[0].destination.endswith("@sha256:" + "0" * 64)
    assert plan({"calico_version": "v3.32.1"}, **live).cni.images[0].destination == "r.example/tigera/operator:v1.42.3"


@pytest.mark.parametrize(
    ("kubernetes", "version"),
    [("v1.21.2", "v3.26.5"), ("v1.26.5+vmware.2", "v3.26.5"), ("v1.30.1", "v3.29.7"), ("v1.40.0", "v3.32.1")],
)
def test_the_default_release_fits_the_kubernetes(kubernetes, version):
    assert plan({}, cluster(kubernetes_version=kubernetes)).cni.version == version


def test_the_default_release_is_the_installed_one_or_one_that_the_source_has():
    assert plan(**installed("v3.26.1")).cni.version == "v3.26.1"
    assert releases.newest_for("v1.26.5", lambda each: each.version in ("v3.26.1", "v3.32.1")).version == "v3.26.1"


def test_an_unpinned_operator_is_known_by_what_it_reports_only_within_its_own_series():
    assert releases.of_operator("v1.42.9", "v3.32.4") == "v3.32.4"
    assert releases.of_operator("v1.42.9", "v3.31.2") is None


def test_the_endpoint_comes_from_the_variable_then_the_live_config_then_the_cluster():
    def config(host):
        return [{"data": {"KUBERNETES_SERVICE_HOST": host, "KUBERNETES_SERVICE_PORT": "443"}}]

    assert plan({"cni_api_endpoint": "https://api.example.com"}).api_endpoint == "api.example.com:6443"
    assert plan(endpoint_config=config("203.0.113.99")).api_endpoint == "203.0.113.99:443"
    assert plan(endpoint_config=config("100.64.0.1")).api_endpoint == "203.0.113.10:6443"
    assert plan({}, cluster(api_endpoint=None), kubeadm_config=kubeadm_config()).api_endpoint == "203.0.113.10:6443"


def test_a_live_windows_node_is_enough_to_plan_for_windows():
    assert plan(nodes=[node("w", os="windows")]).dns_address == "100.64.0.10"


def test_an_installation_without_an_apiserver_gets_one_only_for_windows():
    live = {**installed(), "apiservers": []}
    assert plan(**live).cni.apiserver is None
    assert plan({}, cluster(windows=True), **live).cni.apiserver == "default"


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"cni_pod_cidrs": "100.96.0.0/33"}, "cni_pod_cidrs: '100.96.0.0/33' is not a CIDR"),
        ({"calico_version": 3.3}, "calico_version is 3.3. Set it to a full version"),
        ({"calico_version": "v3.25.2"}, "knows Calico v3.26 to v3.32"),
        ({"calico_mtu": "big"}, "calico_mtu is 'big'"),
        ({"calico_encapsulation": "GRE"}, "one of VXLANCrossSubnet"),
        ({"calico_encapsulation": "IPIP", "calico_bgp": "no"}, "needs BGP"),
        ({"calico_ip_pools": [{"name": "a"}]}, r"calico_ip_pools\[0\] has no cidr"),
        ({"calico_ip_pools": [{"cidr": "10.0.0.0/16"}, {"cidr": "10.0.1.0/16"}]}, "twice"),
        ({"calico_version": "v3.26.1", "cni_pod_cidrs": "10.0.0.0/16,10.1.0.0/16"}, "takes one IPv4 pool"),
        ({"calico_address_detection": "eth0"}, "interface=REGEX"),
        ({"calico_installation_override": {"spec": {}}}, "what goes under `spec:`"),
        ({"cni_registry_username": "me"}, "go together"),
        ({"cni_registry": "me:hunter2@r.example"}, "^(?!.*hunter2)cni_registry has a value of the wrong form"),
    ],
)
def test_bad_variables_are_named_with_the_fix(variables, words):
    with pytest.raises(CniError, match=words):
        plan(variables)


def test_a_cluster_without_a_pod_range_needs_one():
    with pytest.raises(CniError, match="Set cni_pod_cidrs"):
        plan({}, cluster(pod_cidrs=()))
