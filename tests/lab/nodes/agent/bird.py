"""The real BIRD 1, configured in confd's place and reported on in calico-node's."""

from __future__ import annotations

import base64
import re
import subprocess
import time
from pathlib import Path
from typing import Any

from .cluster import Api, address_of, node_name, run
from .peering import is_reflector, neighbours
from .startup import CRDS

_FILE, _SOCKET = Path("/tmp/bird.conf"), "/tmp/bird.ctl"
_ANNOUNCED = ("serviceClusterIPs", "serviceExternalIPs", "serviceLoadBalancerIPs")
_TESTS = {"Equal": "net = {}", "NotEqual": "net != {}", "In": "net ~ {}", "NotIn": "!(net ~ {})"}


def _password(api: Api, spec: Any) -> str:
    """With the pod's own rights. As upstream does, it goes without where it may not read the Secret."""
    if not (reference := spec.get("password", {}).get("secretKeyRef")):
        return ""
    try:
        data = api.send("GET", f"/api/v1/namespaces/calico-system/secrets/{reference['name']}")["data"]
        return f'password "{base64.b64decode(data[reference["key"]]).decode()}";'
    except (ConnectionError, KeyError):
        return ""


def _imports(spec: Any, filters: dict[str, Any]) -> str:
    rules = [rule for name in spec.get("filters", []) for rule in filters.get(name, {}).get("importV4", [])]
    return "".join(
        f"if {_TESTS[rule['matchOperator']].format(rule['cidr'])} then {rule['action'].lower()}; " for rule in rules
    )


def speak(api: Api, nodes: list[Any], own: str, blocks: list[Any], pools: list[Any]) -> None:
    """BIRD starts only once there is a peer or a question. Routes to pods stay the stand-in's own business."""
    peers = api.items(f"{CRDS}/bgppeers")
    asked = [each for each in api.items(f"{CRDS}/caliconodestatuses") if each["spec"]["node"] == node_name()]
    if not (peers or asked or _FILE.exists()):
        return
    config = (api.send("GET", f"{CRDS}/bgpconfigurations/default", absent=404) or {}).get("spec", {})
    filters = {each["metadata"]["name"]: each["spec"] for each in api.items(f"{CRDS}/bgpfilters")}
    by_address, number = {address_of(node): node for node in nodes}, config.get("asNumber", 64512)
    found = neighbours(own, by_address, config, peers)
    announced = [*blocks, *(each["cidr"] for key in _ANNOUNCED for each in config.get(key, []))]
    of_pods = "".join(f"if net ~ {cidr} then reject; " for cidr in pools)
    lines = [
        f"router id {own}; protocol device {{}}",
        f"protocol kernel {{ export filter {{ {of_pods} if source = RTS_BGP then accept; reject; }}; }}",
        f"protocol static {{ {''.join(f'route {cidr} blackhole; ' for cidr in announced)} }}",
    ]
    for address, (_, spec) in sorted(found.items()):
        is_client = is_reflector(by_address[own]) and address in by_address and not is_reflector(by_address[address])
        lines.append(
            f"protocol bgp n_{address.replace('.', '_')} {{ local {own} as {number}; direct; {_password(api, spec)}"
            f" neighbor {address} as {spec.get('asNumber', number)}; {'rr client;' * is_client}"
            " connect delay time 1; connect retry time 2; error wait time 1, 3;"
            f" import filter {{ {_imports(spec, filters)} accept; }}; export all; }}"
        )
    _load("\n".join(lines))
    shown = run("birdc", "-s", _SOCKET, "show protocols")
    states = {
        name.replace("_", "."): state for name, state in re.findall(r"^n_(\S+) +BGP +(?:\S+ +){3}(\w+)", shown, re.M)
    }
    sessions = [
        {"peerIP": address, "type": kind, "state": states.get(address, "Idle")} for address, (kind, _) in found.items()
    ]
    up = sum(each["state"] == "Established" for each in sessions)
    counts = {"numberEstablishedV4": up, "numberNotEstablishedV4": len(sessions) - up}
    bgp = {"peersV4": sessions, "numberEstablishedV6": 0, "numberNotEstablishedV6": 0, **counts}
    for status in (each for each in asked if each.get("status", {}).get("bgp") != bgp):
        patch = {"status": {"bgp": bgp, "lastUpdated": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())}}
        api.send("PATCH", f"{CRDS}/caliconodestatuses/{status['metadata']['name']}", patch, "merge-patch+json", 404)


def _load(text: str) -> None:
    is_running = _FILE.exists()
    if not is_running or _FILE.read_text() != text:
        _FILE.write_text(text)
        if is_running:
            run("birdc", "-s", _SOCKET, "configure")
        else:
            subprocess.run(["bird", "-s", _SOCKET, "-c", _FILE], check=True)
