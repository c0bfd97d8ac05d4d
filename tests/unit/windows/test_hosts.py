import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.errors import CniError
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.hosts import InventoryHost as Host
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.hosts import match_hosts

NODE = {"metadata": {"name": "win-0"}, "status": {"addresses": [{"type": "InternalIP", "address": "192.0.2.5"}]}}


@pytest.mark.parametrize(
    ("hosts", "chosen"),
    [
        ([Host("WIN-0")], "WIN-0"),
        ([Host("win-0.example.com")], "win-0.example.com"),
        ([Host("192.0.2.5")], "192.0.2.5"),
        ([Host("alias", "192.0.2.5")], "alias"),
        ([Host("alias", "win-0.example.com")], "alias"),
        ([Host("win-0", "127.0.0.1")], "win-0"),
        ([Host("win-0", "198.51.100.5", cluster="blue")], "win-0"),
        ([Host("alias", "198.51.100.5", cluster="blue", node="win-0")], "alias"),
        ([Host("win-0", "green.example.com"), Host("blue-win-0", "192.0.2.5")], "blue-win-0"),
        ([Host("a", "192.0.2.5"), Host("b", "192.0.2.5", cluster="blue")], "b"),
        ([Host("win-0", "198.51.100.5")], None),
        ([Host("win-0", "192.0.2.5", cluster="green")], None),
        ([Host("win-0", "192.0.2.5", node="win-1")], None),
        ([Host("win-01")], None),
    ],
)
def test_a_node_gets_its_own_host_and_never_a_namesake(hosts, chosen):
    host = match_hosts([NODE], hosts, "blue").get("win-0")
    assert (host and host.name) == chosen


def test_two_equally_good_hosts_are_refused():
    with pytest.raises(CniError, match=r"a and b both match node win-0 of blue.*cni_cluster_host"):
        match_hosts([NODE], [Host("a", "192.0.2.5"), Host("b", "192.0.2.5")], "blue")
