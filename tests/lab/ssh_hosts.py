"""Linux hosts in namespaces of their own, joined by a bridge, each reached through a real sshd.

sshd runs in inetd mode as ssh's ProxyCommand, so no port is opened on this machine. A host has its own /run, its own
layer over /etc and plain files in place of the bridge sysctls, so nothing done on it reaches the machine's settings.
"""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from tests.lab import debian
from tests.lab.lab import Lab
from tests.lab.nodes.cluster import PATH, why_unavailable
from tests.lab.process import Process, wait_for
from tests.lab.upstream import Unavailable

_BOOT = """set -e
mount -t tmpfs none /run && mkdir /run/sshd /run/upper /run/work
mount -t overlay -o lowerdir=/etc,upperdir=/run/upper,workdir=/run/work none /etc
mount -t tmpfs none /proc/sys/net/bridge
echo 1 > /proc/sys/net/bridge/bridge-nf-call-iptables
echo 1 > /proc/sys/net/ipv4/ip_forward
mkdir -p /etc/cni/net.d && mount -t tmpfs none /etc/cni/net.d
grep -q ^sshd: /etc/passwd || echo sshd:x:990:65534::/run/sshd:/bin/false >> /etc/passwd
sed -i 's/^root:[^:]*/root:*/' /etc/shadow
ip link set lo up
echo booted
"""


class Machine:
    def __init__(self, lab: Lab, name: str) -> None:
        unshare = ["unshare", "--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
        process = Process(
            [*unshare, "sh", "-c", _BOOT + "exec sleep infinity"], lab.folder / f"{name}.log", {"PATH": PATH}
        )
        lab.callback(process.stop)
        wait_for(lambda: process.check() or "booted" in process.log.read_text(), f"{name} to boot")
        self.name, parent = name, process.popen.pid
        self.pid = Path(f"/proc/{parent}/task/{parent}/children").read_text().split()[0]
        self.enter = [str(shutil.which("nsenter", path=PATH)), "--target", self.pid, "--net", "--mount", "--pid"]

    def run(self, script: str) -> str:
        done = subprocess.run([*self.enter, "sh", "-ec", script], env={"PATH": PATH}, capture_output=True, text=True)
        assert not done.returncode, done.stderr
        return done.stdout

    def drop(self, match: str) -> None:
        """Have its firewall drop incoming packets, such as `udp dport 8472`."""
        chain = f"table inet lab {{ chain input {{ type filter hook input priority 0; {match} drop; }}; }}"
        self.run(shlex.join([*debian.program("nftables", "usr/sbin/nft"), chain]))


def start(lab: Lab, addresses: dict[str, str]) -> tuple[dict[str, Machine], Path]:
    """Hosts with these names and addresses, all in one /24, and an inventory with them in cni_linux_nodes."""
    if reason := why_unavailable() or ("" if shutil.which("ssh") else "openssh-client is missing"):
        raise Unavailable(reason)
    folder = lab.folder / "ssh"
    folder.mkdir()
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
    (folder / "sshd_config").write_text(
        f"HostKey {folder}/host\nAuthorizedKeysFile {folder}/user.pub\nStrictModes no\nUsePAM no\nLogLevel QUIET\n"
    )
    (folder / "known_hosts").write_text(f"* {(folder / 'host.pub').read_text()}")
    sshd = [*debian.program("openssh-server", "usr/sbin/sshd"), "-i", "-f", f"{folder}/sshd_config"]
    switch, machines, hosts = Machine(lab, "switch"), {}, {}
    switch.run("ip link add bridge0 up type bridge")
    for index, (name, address) in enumerate(addresses.items()):
        machine = machines[name] = Machine(lab, name)
        link = f"ip link add port{index} up master bridge0 type veth peer name eth0 netns {machine.pid}"
        subprocess.run(
            [switch.enter[0], "--target", switch.pid, "--net", *link.split()], env={"PATH": PATH}, check=True
        )
        machine.run(f"ip address add {address}/24 dev eth0; ip link set eth0 up")
        (folder / name).write_text(
            f"ProxyCommand {shlex.join([*machine.enter, *sshd])}\nUserKnownHostsFile {folder}/known_hosts\n"
        )
        hosts[f"host-of-{name}"] = {"ansible_host": address, "ansible_ssh_args": f"-F {folder / name}"}
    shared = {
        "ansible_user": "root",
        "ansible_private_key_file": f"{folder}/user",
        "ansible_python_interpreter": os.path.realpath(sys.executable),
        "ansible_pipelining": True,
        "ansible_timeout": 120,
    }
    inventory = folder / "inventory.yml"
    inventory.write_text(yaml.safe_dump({"cni_linux_nodes": {"hosts": hosts, "vars": shared}}))
    return machines, inventory
