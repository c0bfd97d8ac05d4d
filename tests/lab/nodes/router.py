"""A real router, Debian's BIRD 2, in a network namespace of its own on the lab's switch."""

from __future__ import annotations

import re

from tests.lab.nodes.cluster import NodeCluster
from tests.lab.nodes.layout import NODES, ROUTER
from tests.lab.nodes.packages import router_root


class Router:
    """It peers with every node, and offers them a default route and one other. It ends with the lab."""

    OFFERED = "198.19.0.0/24"

    def __init__(self, nodes: NodeCluster, own_as: int, nodes_as: int, password: str) -> None:
        self._nodes, self._root = nodes, router_root()
        self._file = nodes.folder / "router.conf"
        for command in (
            "netns add router",
            "link add router type veth peer name eth0 netns router",
            "link set router master switch up",
            "-netns router link set eth0 up",
            f"-netns router address add {ROUTER}/24 dev eth0",
        ):
            nodes.run(None, "ip", *command.split())
        self._write(own_as, nodes_as, password)
        self._run("bird", "-c", str(self._file))

    def configure(self, own_as: int, nodes_as: int, password: str) -> None:
        self._write(own_as, nodes_as, password)
        self._run("birdc", "configure")

    def established(self) -> set[str]:
        found = re.findall(r"^(node_\d+) .*Established", self._run("birdc", "show protocols"), re.MULTILINE)
        return {name.replace("_", "-") for name in found}

    def routes(self, node: str) -> set[str]:
        """What it has learnt from that node."""
        shown = self._run("birdc", f"show route protocol {node.replace('-', '_')}")
        return set(re.findall(r"^([\d.]+/\d+)", shown, re.MULTILINE))

    def _write(self, own_as: int, nodes_as: int, password: str) -> None:
        peers = "".join(
            f"protocol bgp {name.replace('-', '_')} from nodes {{ neighbor {address} as {nodes_as}; }}\n"
            for name, address in NODES.items()
        )
        self._file.write_text(f"""
            router id {ROUTER};
            protocol device {{}}
            protocol static {{ ipv4; route 0.0.0.0/0 unreachable; route {self.OFFERED} unreachable; }}
            template bgp nodes {{
                local {ROUTER} as {own_as}; password "{password}";
                connect delay time 1; connect retry time 2; error wait time 1, 2;
                ipv4 {{ import all; export all; }};
            }}
            {peers}""")

    def _run(self, program: str, *arguments: str) -> str:
        libraries = ":".join(map(str, self._root.glob("usr/lib/*-linux-gnu")))
        command = [f"LD_LIBRARY_PATH={libraries}", f"{self._root}/usr/sbin/{program}", "-s", "/run/router.ctl"]
        return self._nodes.run(None, "nsenter", "--net=/run/netns/router", "env", *command, *arguments)
