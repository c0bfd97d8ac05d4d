"""Process 1 of the lab: `python -m tests.lab.nodes.inside FOLDER MANIFESTS`, in new pid and mount namespaces.

When it ends, however it ends, the kernel ends every other process, and the mounts and networks go with them.
The only ways in are two ports on the host's loopback, for the API and the registry. There is no way out.
"""

from __future__ import annotations

import asyncio
import contextlib
import ctypes
import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

from tests.lab import real, seed
from tests.lab.client import condition
from tests.lab.control_plane import CONTROLLERS, ControlPlane
from tests.lab.nodes import catalogue
from tests.lab.nodes.dns import add_dns
from tests.lab.nodes.layout import CLUSTER_NAME, HUB, NODES, POD_CIDR, REGISTRY, REGISTRY_PORT, SERVICE_CIDR
from tests.lab.nodes.node import make_switch, start_node
from tests.lab.nodes.packages import debian_root
from tests.lab.nodes.registry import Registry
from tests.lab.process import Process, wait_for
from tests.lab.programs import kubernetes_bin
from tests.lab.tigera import Tigera

CLONE_NEWNET = 0x40000000


def isolate(memory: Path) -> None:
    """Leave the host's network, and take away the means to change its cgroups and kernel parameters."""
    if ctypes.CDLL(None, use_errno=True).unshare(CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), "cannot make a network namespace")
    memory.mkdir(exist_ok=True)
    for folder in ("/run", memory):
        subprocess.run(["mount", "-t", "tmpfs", "-o", "mode=755", "tmpfs", folder], check=True)
    for mounted in (line.split()[1] for line in Path("/proc/self/mounts").read_text().splitlines()):
        if Path(mounted).is_relative_to("/sys"):
            # With "bind" this is a property of our own view, and not of the file system.
            subprocess.run(["mount", "-o", "remount,bind,ro", mounted], check=True)
    make_switch()
    real.require_no_route_out()


def start_registry(folder: Path, memory: Path, images: list[str]) -> None:
    storage = {"filesystem": {"rootdirectory": str(memory / "registry")}, "delete": {"enabled": True}}
    configuration = {"version": "0.1", "log": {"level": "error"}, "storage": storage, "http": {"addr": REGISTRY}}
    (memory / "registry.yml").write_text(json.dumps(configuration))
    command = [debian_root() / "usr/bin/docker-registry", "serve", memory / "registry.yml"]
    server = Process(command, folder / "registry.log")

    def listens() -> bool:
        server.check()
        with socket.socket() as probe:
            return probe.connect_ex((HUB, REGISTRY_PORT)) == 0

    wait_for(listens, "the registry")
    registry = Registry(REGISTRY)
    for image in images:
        registry.publish(image)


def control_plane(folder: Path) -> ControlPlane:
    return ControlPlane(
        folder / "plane",
        controllers=True,
        address=HUB,
        # The operator's own policies let its controllers reach an API server only on the usual ports.
        port=6443,
        cluster_cidr=POD_CIDR,
        service_cidr=SERVICE_CIDR,
        apiserver_flags={
            "endpoint-reconciler-type": "lease",
            "kubelet-preferred-address-types": "InternalIP",
            "enable-aggregator-routing": "true",
        },
        controller_flags={"controllers": f"{CONTROLLERS},nodelifecycle", "node-monitor-period": "1s"},
    )


def start_nodes(plane: ControlPlane, folder: Path, memory: Path) -> dict[str, int]:
    """Returns the pid of each node's first process, once all have registered."""
    shutil.copy(plane.kubeconfig("stand-in"), memory / "kubeconfig")
    nodes = {name: start_node(name, memory, debian_root(), kubernetes_bin(), folder) for name in NODES}

    def registered() -> bool:
        for name, node in nodes.items():
            if node.poll() is not None:
                logs = "".join(log.read_text()[-1500:] for log in folder.glob(f"{name}*.log"))
                raise ChildProcessError(f"{name} ended:\n{logs}")
        messages = [condition(node, "Ready").get("message", "") for node in plane.api.list("Node")]
        return sum("cni plugin not initialized" in message for message in messages) == len(nodes)

    wait_for(registered, "the kubelets", timeout=300)
    return {name: int(Path(f"/proc/{node.pid}/task/{node.pid}/children").read_text()) for name, node in nodes.items()}


async def forward(doors: dict[socket.socket, int]) -> None:
    """Carry connections from sockets on the host's loopback to ports of the hub."""

    async def copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.suppress(OSError), contextlib.closing(writer):
            while data := await reader.read(1 << 18):
                writer.write(data)
                await writer.drain()

    async def serve(door: socket.socket, port: int) -> None:
        async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            inner_reader, inner_writer = await asyncio.open_connection(HUB, port)
            await asyncio.gather(copy(reader, inner_writer), copy(inner_reader, writer))

        await (await asyncio.start_server(connect, sock=door)).serve_forever()

    await asyncio.gather(*(serve(door, port) for door, port in doors.items()))


def main(folder: Path, manifests: Path) -> None:
    if os.getpid() != 1:
        sys.exit("This is the lab's first process; tests.lab.nodes.cluster.NodeCluster starts it.")
    api_door, registry_door = (socket.create_server(("127.0.0.1", 0)) for _ in range(2))
    memory = folder / "memory"
    isolate(memory)
    start_registry(folder, memory, catalogue.images(manifests))
    with control_plane(folder) as plane, Tigera(plane, real_nodes=True):
        endpoint = f"{HUB}:{plane.port}"
        seed.add_kubeadm_config(plane.api, CLUSTER_NAME, POD_CIDR, SERVICE_CIDR, endpoint)
        seed.add_kube_proxy_config(plane.api, POD_CIDR, endpoint)
        pids, first = start_nodes(plane, folder, memory), next(iter(NODES))
        plane.api.patch("Node", first, {"metadata": {"labels": {seed.CONTROL_PLANE_ROLE: ""}}})
        add_dns(plane.api, first)
        url = f"https://127.0.0.1:{api_door.getsockname()[1]}"
        state = {
            "url": url,
            "ca": str(plane.authority.cert),
            "token": plane.tokens["lab"],
            "kubeconfig": str(plane.kubeconfig(server=url)),
            "registry": f"127.0.0.1:{registry_door.getsockname()[1]}",
            "nodes": pids,
        }
        (folder / "state.new").write_text(json.dumps(state))
        (folder / "state.new").replace(folder / "state.json")
        asyncio.run(forward({api_door: plane.port, registry_door: REGISTRY_PORT}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
