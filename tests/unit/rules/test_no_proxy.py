"""no-proxy-missing."""

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.before.proxy import no_proxy_missing
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.evidence.rule import Facts
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.facts import ClusterFacts, Proxy

from tests.unit.cluster.descriptions import cluster
from tests.unit.cluster.reading import read

RANGES = "10.8.0.0/16,10.96.0.0/12"


def to_add(no_proxy, endpoint=None):
    proxy = Proxy(https="http://proxy.example.com", no_proxy=tuple(no_proxy.split(",")))
    ranges = {"pod_cidrs": ("10.8.0.0/16",), "service_cidrs": ("10.96.0.0/12",)}
    found = no_proxy_missing(Facts(ClusterFacts("running", "x", proxy=proxy, api_endpoint=endpoint, **ranges)))
    return found[0].remedy.split()[1] if found else None


@pytest.mark.parametrize(
    ("no_proxy", "endpoint", "missing"),
    [
        (RANGES, None, None),
        ("*", "203.0.113.7:6443", None),
        ("10.0.0.0/8,fd00::/8,.svc", "10.1.1.1:6443", None),
        ("10.8.0.0/16,10.96.0.0/13,10.104.0.0/13", "127.0.0.1:6443", None),
        ("10.8.0.0/16,10.96.0.1", None, "10.96.0.0/12"),
        ("10.96.0.0/12,10.8.0.0/17", None, "10.8.0.0/16"),
        (f"{RANGES},203.0.113.7:6443", "203.0.113.7:6443", None),
        (f"{RANGES},203.0.113.7:443", "203.0.113.7:6443", "203.0.113.7"),
        (f"{RANGES},2001:db8::/64", "[2001:db8::7]:6443", None),
        (f"{RANGES},*.Example.com", "api.example.com:6443", None),
        (f"{RANGES},ample.com", "api.example.com:6443", "api.example.com"),
    ],
)
def test_what_the_list_lacks(no_proxy, endpoint, missing):
    assert to_add(no_proxy, endpoint) == missing


def test_tkg_adds_the_ranges_but_not_the_endpoint():
    proxy = {"httpProxy": "http://proxy.example.com", "httpsProxy": "http://proxy.example.com"}
    assert no_proxy_missing(Facts(read(cluster(variables={"proxy": proxy})))) == []
    (found,) = no_proxy_missing(Facts(read(cluster(variables={"proxy": proxy, "apiServerEndpoint": "203.0.113.7"}))))
    assert found.remedy.startswith("Add 203.0.113.7 to noProxy")


def test_without_a_proxy_there_is_nothing_to_list():
    assert no_proxy_missing(Facts(read("TKG_NO_PROXY: localhost"))) == []
