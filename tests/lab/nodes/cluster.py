"""A cluster of three real nodes with no CNI, seen from outside its namespaces."""

from __future__ import annotations

import json
import os
import select
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from tests.lab import upstream
from tests.lab.audit import Audit
from tests.lab.client import Client
from tests.lab.lab import Lab, Variables
from tests.lab.nodes import packages
from tests.lab.nodes.layout import NODES, REGISTRY
from tests.lab.nodes.registry import Registry
from tests.lab.playbook import Playbook, Result
from tests.lab.process import Process, wait_for
from tests.lab.programs import ROOT, kubernetes_bin

PATH = "/usr/sbin:/usr/bin:/sbin:/bin"


def why_unavailable() -> str:
    """Why this machine cannot run the nodes; empty where it can."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return "the lab's real nodes need root on Linux"
    if missing := [name for name in ("apt-get", "ip", "unshare", "nsenter") if not shutil.which(name, path=PATH)]:
        return f"the lab's real nodes need Debian or Ubuntu with iproute2 and util-linux; {missing[0]} is missing"
    if not Path("/proc/sys/net/bridge").exists():
        return "the lab's real nodes need the kernel module br_netfilter; load it with `modprobe br_netfilter`"
    tried = subprocess.run(["unshare", "--mount-proc", "--net", "--pid", "--fork", "true"], capture_output=True)
    return f"the lab's real nodes need namespaces: {tried.stderr.decode().strip()}" if tried.returncode else ""


def require() -> None:
    if reason := why_unavailable():
        raise upstream.Unavailable(reason)


def start(lab: Lab, manifests: Path | None = None) -> NodeCluster:
    """Start the nodes. They stop with `lab`, or when this process dies."""
    require()
    manifests = manifests or upstream.manifest_source()
    # Nothing can be downloaded from inside.
    for install in (packages.debian_root, packages.coredns, kubernetes_bin):
        install()
    folder = lab.folder.resolve() / "nodes"
    folder.mkdir(parents=True, mode=0o700)
    unshare = ["unshare", "--mount-proc", "--pid", "--fork", "--kill-child"]
    command = [*unshare, sys.executable, "-m", "tests.lab.nodes.inside", folder, manifests]
    process = Process(command, folder / "lab.log", {"PYTHONPATH": str(ROOT), "PATH": PATH})
    lab.callback(process.stop)
    wait_for(lambda: (folder / "state.json").exists() or process.popen.poll() is not None, "the nodes", timeout=600)
    process.check()
    pid = int(Path(f"/proc/{process.popen.pid}/task/{process.popen.pid}/children").read_text())
    lab.callback(_kill_and_wait, os.pidfd_open(pid))
    (folder / "outside.json").write_text(json.dumps({"pid": pid, "manifests": str(manifests)}))
    return NodeCluster(lab, folder)


def _kill_and_wait(pidfd: int) -> None:
    """The first process of a pid namespace is the last to go."""
    if not select.select([pidfd], [], [], 0)[0]:
        signal.pidfd_send_signal(pidfd, signal.SIGKILL)
        select.select([pidfd], [], [], 120)
    os.close(pidfd)


class NodeCluster:
    """Any process can make one from the folder of nodes that are running."""

    def __init__(self, lab: Lab, folder: Path) -> None:
        state = json.loads((folder / "state.json").read_text()) | json.loads((folder / "outside.json").read_text())
        self.lab, self.folder, self.pid, self._node_pids = lab, folder, state["pid"], state["nodes"]
        self.api = Client(state["url"], state["ca"], state["token"])
        self.audit = Audit(folder / "plane/audit.log", self.api)
        self.registry = Registry(state["registry"])
        # As much of a ControlPlane as a molecule scenario's Setup reads.
        self.plane: Any = SimpleNamespace(
            url=state["url"],
            authority=SimpleNamespace(cert=state["ca"]),
            tokens={"lab": state["token"]},
            folder=folder / "plane",
            audit=self.audit,
        )
        self.variables: dict[str, object] = {
            "cni_kubeconfig": state["kubeconfig"],
            "cni_manifest_source": state["manifests"],
            "cni_guard_seconds": 5,
            "cni_registry": REGISTRY,
            "tigera_operator_registry": REGISTRY,
        }

    def start(self, playbook: str | Path, variables: Variables | None = None, **options: Any) -> Playbook:
        return self.lab.start(playbook, {**self.variables, **(variables or {})}, **options)

    def play(self, playbook: str | Path, variables: Variables | None = None, **options: Any) -> Result:
        return self.start(playbook, variables, **options).wait()

    def run(self, node: str | None, *command: str) -> str:
        """Run a command on a node, or with None on the switch, whose ports carry the nodes' names."""
        done = subprocess.run([*self._enter(node), *command], capture_output=True, text=True, env={"PATH": PATH})
        if done.returncode:
            raise ChildProcessError(f"{' '.join(command)} failed on {node or 'the switch'}: {done.stderr}")
        return done.stdout

    def links(self, node: str) -> dict[str, dict[str, Any]]:
        """A node's network devices by name, as `ip -json -details address` describes them."""
        return {link["ifname"]: link for link in json.loads(self.run(node, "ip", "-json", "-details", "address"))}

    def inventory(self) -> Path:
        """The nodes as `cni_linux_nodes`. In place of SSH, each one's Python starts in its namespaces."""
        hosts = {}
        for node, address in NODES.items():
            python = self.folder / f"{node}-python"
            command = shlex.join(["env", f"PATH={PATH}", *self._enter(node), "/usr/bin/python3"])
            python.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            python.chmod(0o700)
            hosts[node] = {"ansible_host": address, "ansible_python_interpreter": str(python)}
        local = {"ansible_connection": "local", "ansible_become": False}
        file = self.folder / "inventory.json"
        file.write_text(json.dumps({"cni_linux_nodes": {"hosts": hosts, "vars": local}}))
        return file

    def _enter(self, node: str | None) -> list[str]:
        if str(self.folder).encode() not in Path(f"/proc/{self.pid}/cmdline").read_bytes().split(b"\0"):
            raise ProcessLookupError(f"the nodes of {self.folder} have stopped")
        enter = ["nsenter", "--mount", "--net", "--pid", "--uts", "--target"]
        return [*enter, str(self.pid), *([*enter, str(self._node_pids[node])] if node else [])]

    @contextmanager
    def firewall(self, node: str, rule: str, table: str = "raw", chain: str = "PREROUTING") -> Iterator[None]:
        """An iptables rule on a node, ahead of all others, for the length of the block."""
        self.run(node, "iptables", "-t", table, "-I", chain, *rule.split())
        try:
            yield
        finally:
            self.run(node, "iptables", "-t", table, "-D", chain, *rule.split())

    @contextmanager
    def narrow_port(self, node: str, mtu: int) -> Iterator[None]:
        """The switch silently drops larger packets to and from a node, which still believes in 1500 bytes."""
        self.run(None, "ip", "link", "set", node, "mtu", str(mtu))
        try:
            yield
        finally:
            self.run(None, "ip", "link", "set", node, "mtu", "1500")

    @contextmanager
    def missing_image(self, image: str, *forgotten_on: str) -> Iterator[None]:
        """The registry lacks an image, and so do the nodes named."""
        self.registry.withdraw(image)
        try:
            for node in forgotten_on:
                self.run(node, "ctr", "--namespace", "k8s.io", "images", "remove", f"{REGISTRY}/{image}")
            yield
        finally:
            self.registry.publish(image)
