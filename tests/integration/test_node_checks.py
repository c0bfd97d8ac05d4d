"""The node checks, over real SSH to hosts in namespaces, with a real firewall. containerd is a renamed `sleep`."""

import json

import pytest

from tests.lab import seed, ssh_hosts

NODES = {f"linux-{index}": f"198.51.100.{10 + index}" for index in range(3)}
FLANNEL = {"cni_provider": "flannel", "cni_wait": False}


@pytest.fixture
def site(lab):
    machines, inventory = ssh_hosts.start(lab, NODES)
    cluster = lab.cluster(linux=0, running=False)
    for index, (name, address) in enumerate(NODES.items()):
        seed.add_node(cluster.api, name, address, pod_cidr=f"100.96.{index}.0/24")
    return cluster, machines, inventory


def sockets(machine):
    return machine.run("ss -H -l -n -t -u").strip()


def test_each_fault_is_pinned_on_its_node_before_the_first_write(site):
    cluster, machines, inventory = site
    machines["linux-0"].run(
        "rm /proc/sys/net/bridge/bridge-nf-call-iptables; cp /bin/sleep /run/containerd; "
        "HTTPS_PROXY=http://bob:pr0xy-word@proxy.example.com:3128 NO_PROXY=100.96.0.0/11,203.0.113.10 "
        "/run/containerd infinity > /dev/null 2>&1 &"
    )
    machines["linux-1"].run("ip link set eth0 mtu 1400; echo 0 > /proc/sys/net/ipv4/ip_forward")
    machines["linux-2"].run("""echo '{"plugins": [{"type": "antrea"}]}' > /etc/cni/net.d/10-antrea.conflist""")
    machines["linux-2"].drop("udp dport 8472")

    result = cluster.play("install", FLANNEL | {"flannel_mtu": 1450}, inventory=inventory, args=["-v"])
    result.failed("Set flannel_mtu to 1350", "Open UDP 8472", "Add 100.64.0.0/13 to", "Nothing was changed")
    assert {name: finding["nodes"] for name, finding in result.findings.items()} == {
        "br-netfilter-missing": ["linux-0"],
        "no-proxy-missing": ["linux-0"],
        "mtu-too-large": ["linux-1"],
        "forwarding-off": ["linux-1"],
        "leftover-cni-file": ["linux-2"],
        "node-port-blocked": ["linux-2"],
    }
    assert "pr0xy-word" not in result.output + json.dumps(result.report)
    assert cluster.audit.writes() == []
    assert not any(map(sockets, machines.values()))


def test_sound_nodes_pass_and_one_out_of_reach_is_only_a_warning(site):
    cluster, machines, inventory = site
    (inventory.parent / "linux-2").write_text("ProxyCommand false\n")
    result = cluster.play("install", FLANNEL, inventory=inventory).ok()
    assert {name: finding["nodes"] for name, finding in result.findings.items()} == {"node-not-checked": ["linux-2"]}
    assert result.report["node_checks"] == {
        "checked": ["linux-0", "linux-1"],
        "ports": ["udp/8472"],
        "ports_not_tried": [],
    }
    assert not any(map(sockets, machines.values()))

    machines["linux-1"].run("echo 0 > /proc/sys/net/bridge/bridge-nf-call-iptables")
    result = cluster.play("doctor", inventory=inventory).failed()
    assert result.findings["br-netfilter-missing"]["nodes"] == ["linux-1"]
    assert result.report["node_checks"]["ports_not_tried"] == ["udp/8472"]


def test_the_role_alone_tries_the_ports_of_calico_in_check_mode(site, tmp_path):
    cluster, machines, inventory = site
    machines["linux-1"].drop("tcp dport 179")
    playbook = tmp_path / "own.yml"
    playbook.write_text("- {hosts: localhost, gather_facts: false, roles: [podnet.cni.node_checks]}\n")
    result = cluster.play(playbook, inventory=inventory, check=True).failed("TCP 179, which BGP needs")
    assert [(one["id"], one["nodes"]) for one in result.report["findings"]] == [("node-port-blocked", ["linux-1"])]
    assert result.report["node_checks"]["ports"] == ["tcp/179", "tcp/5473", "udp/4789"]
    assert result.changed == 0
