"""Cleaning Linux nodes. Each node is a mount and a network namespace, so this machine's own are out of reach."""

import os
import shlex
import subprocess
import sys

import pytest
import yaml

from tests.lab.nodes.packages import debian_root
from tests.lab.process import Process, wait_for
from tests.lab.upstream import Unavailable

CONFIRMED = {"cni_confirm": True}
# /etc and /opt get a private layer over this machine's; the rest starts empty.
ISOLATE = """
mount -t tmpfs none {layers}
for top in etc opt; do
  mkdir {layers}/$top {layers}/$top-work
  mount -t overlay none -o lowerdir=/$top,upperdir={layers}/$top,workdir={layers}/$top-work /$top
done
mount -t tmpfs none /var/lib
mount -t tmpfs none /run
echo ready
exec sleep infinity
"""
BYSTANDERS = """
mkdir -p /etc/cni/net.d /opt/cni/bin; touch /etc/cni/net.d/99-other.conf /opt/cni/bin/portmap
ip link add eth0 type veth peer name calibrate; ip link set calibrate up; ip link set eth0 up
ip address add 198.51.100.11/24 dev eth0
ip route add 203.0.113.0/24 via 198.51.100.1 proto bird
ipset create KUBE-CLUSTER-IP hash:ip; nft add table arp calibration
iptables -N KUBE-FORWARD; iptables -A FORWARD -j KUBE-FORWARD; iptables -A KUBE-FORWARD -j ACCEPT
iptables -t nat -A POSTROUTING -s 203.0.113.0/24 -j MASQUERADE
"""
FELIX = """
touch /etc/cni/net.d/calico-kubeconfig /opt/cni/bin/calico /opt/cni/bin/calico-ipam
mkdir -p /var/lib/calico /run/calico/cgroup; echo node > /var/lib/calico/nodename
mount --bind /opt/cni/bin /run/calico/cgroup
ip link add cali0123456789a type veth peer name pod0
iptables -N cali-FORWARD; iptables -N cali-from-wl-dispatch; iptables -A cali-FORWARD -g cali-from-wl-dispatch
iptables -I FORWARD -m comment --comment "cali:wUHhoiAYhphO9Mso" -j cali-FORWARD
iptables -A FORWARD -m comment --comment "cali:S93hcgKJrXEqnTfs" -m comment --comment "Policy accepted it." -j ACCEPT
ipset create cali40this-host hash:ip; iptables -A cali-FORWARD -m set --match-set cali40this-host src -j ACCEPT
nft add table arp calico-arp
"""
FLANNELD = """
mkdir -p /run/flannel; touch /run/flannel/subnet.env
ip link add flannel.1 type vxlan id 1 dstport 8472
ip route add 100.96.2.0/24 via 198.51.100.12
iptables -t nat -N FLANNEL-POSTRTG
iptables -t nat -A POSTROUTING -m comment --comment "flanneld masq" -j FLANNEL-POSTRTG
"""
TRACES = {
    "calico": FELIX
    + "touch /etc/cni/net.d/10-calico.conflist; ip link add vxlan.calico type vxlan id 4096 dstport 4789\n"
    + "ip route add blackhole 100.96.1.0/26 proto 80; ip route add 100.96.3.0/26 via 198.51.100.12 proto bird",
    "canal": FELIX + FLANNELD + "touch /etc/cni/net.d/10-canal.conflist",
    "flannel": FLANNELD
    + "touch /etc/cni/net.d/10-flannel.conflist /opt/cni/bin/flannel; ip link add cni0 type bridge\n"
    + "mkdir -p /var/lib/cni/networks/cbr0; touch /var/lib/cni/networks/cbr0/100.96.1.2",
}
LOOK = """
find /etc/cni /opt/cni /var/lib /run -type f ! -name xtables.lock | sort
ip -brief link | cut -d' ' -f1; ip route | sed 's/ linkdown//'; iptables -S; iptables -t nat -S
ipset list -name; nft list tables arp
"""


class Machine:
    def __init__(self, lab, name):
        folder, tools = lab.folder / name, debian_root() / "usr"
        (folder / "layers").mkdir(parents=True)
        command = ["unshare", "--mount", "--net", "sh", "-ec", ISOLATE.format(layers=folder / "layers")]
        process = Process(command, folder / "log")
        lab.callback(process.stop)
        wait_for(lambda: process.check() or "ready" in process.log.read_text(), name)
        for kind in ("mnt", "net"):
            assert os.readlink(f"/proc/{process.popen.pid}/ns/{kind}") != os.readlink(f"/proc/self/ns/{kind}")
        xtables = next(tools.glob("lib/*/xtables"))
        self._enter = ["nsenter", f"--target={process.popen.pid}", "--mount", "--net", "env"]
        self._enter += [f"PATH={tools}/sbin:/usr/sbin:/usr/bin:/sbin:/bin"]
        self._enter += [f"LD_LIBRARY_PATH={xtables.parent}", f"XTABLES_LIBDIR={xtables}"]
        python = folder / "python"
        python.write_text(f'#!/bin/sh\nexec {shlex.join([*self._enter, sys.executable])} "$@"\n')
        python.chmod(0o755)
        self.variables = {"ansible_connection": "local", "ansible_python_interpreter": str(python)}
        self.run(BYSTANDERS)

    def run(self, script):
        done = subprocess.run([*self._enter, "sh", "-ec", script], capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout


@pytest.fixture(scope="module")
def cluster(module_lab):
    if os.geteuid():
        raise Unavailable("namespaces need root")
    return module_lab.cluster(running=False)


def inventory(folder, hosts):
    file = folder / "inventory.yml"
    file.write_text(yaml.safe_dump({"cni_linux_nodes": {"hosts": hosts}}))
    return file


@pytest.mark.parametrize("provider", TRACES)
def test_only_the_providers_traces_go_and_only_on_this_clusters_nodes(lab, cluster, provider):
    node, stranger = Machine(lab, "node"), Machine(lab, "stranger")
    clean = node.run(LOOK)
    for machine in (node, stranger):
        machine.run(TRACES[provider])
    dirty, strangers = node.run(LOOK), stranger.run(LOOK)
    hosts = inventory(lab.folder, {"linux-1": node.variables, "another-node": stranger.variables})
    variables = {**CONFIRMED, "cni_provider": provider}

    if provider == "calico":
        rehearsed = cluster.play("uninstall", variables, inventory=hosts, check=True, diff=True).ok()
        assert "-/etc/cni/net.d/10-calico.conflist" in rehearsed.output
        assert node.run(LOOK) == dirty
    result = cluster.play("uninstall", variables, inventory=hosts).ok()
    assert node.run(LOOK) == clean != dirty
    assert stranger.run(LOOK) == strangers
    assert {(change["kind"], change["name"]) for change in result.report["changes"]} == {("LinuxHost", "linux-1")}
    assert "Skipped the cleaning of linux-0, linux-2" in result.text
    if provider == "flannel":
        node.run("ip link add cni0 type bridge")  # another CNI's, by now
        assert cluster.play("uninstall", variables, inventory=hosts).ok().changed == 0


def test_a_node_that_cannot_be_cleaned_is_named_and_does_not_stop_the_others(lab, cluster):
    namesake, node = Machine(lab, "namesake"), Machine(lab, "node")
    clean = node.run(LOOK)
    for machine in (namesake, node):
        machine.run(TRACES["calico"])
    namesake.run("rm -f /etc/machine-id; echo abc > /etc/machine-id")
    cluster.api.set_status(cluster.api.get("Node", "linux-0"), {"nodeInfo": {"machineID": "def"}})
    down = {"ansible_connection": "ssh", "ansible_host": "127.0.0.1", "ansible_ssh_executable": str(lab.folder / "ssh")}
    (lab.folder / "ssh").write_text("#!/bin/sh\necho Connection refused >&2\nexit 255\n")
    (lab.folder / "ssh").chmod(0o755)
    hosts = inventory(lab.folder, {"linux-0": namesake.variables, "linux-1": down, "linux-2": node.variables})
    dirty = namesake.run(LOOK)

    result = cluster.play("uninstall", CONFIRMED, inventory=hosts).failed("not every node was cleaned")
    assert "linux-0 (host linux-0): it is another machine" in result.report["error"]
    assert "linux-1 (host linux-1)" in result.report["error"] and "Connection refused" in result.report["error"]
    assert (namesake.run(LOOK), node.run(LOOK)) == (dirty, clean)
