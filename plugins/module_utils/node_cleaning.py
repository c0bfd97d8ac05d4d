"""Find what a CNI left on a Linux node. This runs on the node, and needs only the standard library."""

from __future__ import annotations

import ipaddress
import json
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple


class Leftover(NamedTuple):
    what: str
    remove: Callable[[], object]


class Traces(NamedTuple):
    paths: tuple[str, ...]
    links: str
    chains: str
    # The protocols of its routes: BIRD's, Felix's, and flanneld's, which has none of its own.
    protocols: tuple[str, ...]


_CONF, _BIN = "/etc/cni/net.d", "/opt/cni/bin"
_CALICO = (f"{_CONF}/calico-kubeconfig", f"{_BIN}/calico", f"{_BIN}/calico-ipam", "/var/lib/calico", "/run/calico")
_CALICO_LINKS = r"cali[0-9a-f]{11}|vxlan(-v6)?\.calico|(wireguard|wg-v6)\.cali"
_FLANNEL_LINKS = r"flannel(-v6)?\.\d+|flannel-wg(-v6)?|flannel0"
_FLANNEL_LEASES = "/var/lib/cni/networks/cbr0"
TRACES = {
    "calico": Traces((f"{_CONF}/10-calico.conflist", *_CALICO), _CALICO_LINKS, "cali-", ("bird", "12", "80")),
    "canal": Traces(
        (f"{_CONF}/10-canal.conflist", *_CALICO, "/run/flannel", "/var/lib/cni/networks/k8s-pod-network"),
        f"{_CALICO_LINKS}|{_FLANNEL_LINKS}",
        "cali-|FLANNEL-",
        ("boot",),
    ),
    "flannel": Traces(
        (f"{_CONF}/10-flannel.conflist", f"{_BIN}/flannel", "/run/flannel", "/var/lib/cni/flannel", _FLANNEL_LEASES),
        _FLANNEL_LINKS,
        "FLANNEL-",
        ("boot",),
    ),
}
_SEARCH_PATH = f"{os.environ.get('PATH', '')}:/usr/local/sbin:/usr/sbin:/sbin"


def _run(program: str, *arguments: str, text: str | None = None) -> str:
    command = [shutil.which(program, path=_SEARCH_PATH) or program, *arguments]
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=120, check=False)
    if done.returncode:
        raise OSError(f"{program} {' '.join(arguments)} failed: {done.stderr.strip()}")
    return done.stdout


def _ip(*arguments: str) -> list[dict]:
    return list(json.loads(_run("ip", "-json", *arguments) or "[]"))


def leftovers(provider: str, pod_cidrs: list[str]) -> list[Leftover]:
    """In the order of removal. The files come last, as they are what tells a second run whose bridge cni0 is."""
    traces = TRACES[provider]
    files = [Leftover(path, partial(_remove_path, path)) for path in traces.paths if os.path.lexists(path)]
    of_felix = _sets_and_tables() if "cali-" in traces.chains else ()
    return [*_routes(traces, pod_cidrs), *_links(provider, traces), *_chains(traces), *of_felix, *files]


def _routes(traces: Traces, pod_cidrs: list[str]) -> Iterator[Leftover]:
    for network in (ipaddress.ip_network(cidr, strict=False) for cidr in pod_cidrs):
        for route in _ip(f"-{network.version}", "-details", "route", "show", "root", str(network)):
            protocol, kind = route.get("protocol", "boot"), route.get("type", "unicast")
            if protocol in traces.protocols and ("gateway" in route or kind == "blackhole"):
                words = (f"-{network.version}", "route", "flush", "exact", route["dst"], "proto", protocol)
                yield Leftover(f"the route to {route['dst']}", partial(_run, "ip", *words))


def _links(provider: str, traces: Traces) -> Iterator[Leftover]:
    has_bridge = provider == "flannel" and any(map(os.path.lexists, traces.paths))
    for link in _ip("address", "show"):
        name = link["ifname"]
        if re.fullmatch(traces.links, name) or (has_bridge and name == "cni0"):
            yield Leftover(f"the interface {name}", partial(_run, "ip", "link", "delete", name))


def _chains(traces: Traces) -> Iterator[Leftover]:
    """The agent chooses its own iptables back end, whatever the host's default is."""
    for family in ("iptables", "ip6tables"):
        names = (f"{family}-nft", f"{family}-legacy", family)
        tools = [name for name in names if shutil.which(f"{name}-save", path=_SEARCH_PATH)]
        for tool in tools[:-1] if len(tools) == len(names) else tools:
            if _chain_removal(tool, traces.chains):
                yield Leftover(f"its {tool} rules", partial(_remove_chains, tool, traces.chains))


def _sets_and_tables() -> Iterator[Leftover]:
    """A set can go only after the rules that name it."""
    with suppress(OSError):  # the node need not have either tool
        for family, name in re.findall(r"^table (\w+) (calico(?:-arp)?)$", _run("nft", "list", "tables"), re.MULTILINE):
            yield Leftover(f"the table {family} {name}", partial(_run, "nft", "delete", "table", family, name))
    with suppress(OSError):
        for name in re.findall(r"^cali[46]0\S+", _run("ipset", "list", "-name"), re.MULTILINE):
            yield Leftover(f"the IP set {name}", partial(_run, "ipset", "destroy", name))


def _remove_chains(tool: str, prefixes: str) -> None:
    if script := _chain_removal(tool, prefixes):
        _run(f"{tool}-restore", "--wait", "--noflush", text=script)


def _chain_removal(tool: str, prefixes: str) -> str:
    """Input for iptables-restore that takes out the CNI's chains and rules, and touches no other."""
    try:
        saved = _run(f"{tool}-save")
    except OSError:  # the kernel lacks this back end or family
        return ""
    script = ""
    for table, body in re.findall(r"^\*(\w+)\n(.*?)^COMMIT", saved, re.MULTILINE | re.DOTALL):
        chains = re.findall(rf"^:((?:{prefixes})\S*)", body, re.MULTILINE)
        marks = rf" -[jg] (?:{prefixes})" + (r'| --comment "?cali:' if "cali-" in prefixes else "")
        rules = re.findall(r"^-A (\S+)( .*)$", body, re.MULTILINE)
        lines = [f"-D {chain}{rest}" for chain, rest in rules if chain not in chains and re.search(marks, rest)]
        lines += [f"-{action} {chain}" for action in "FX" for chain in chains]
        script += "\n".join([f"*{table}", *lines, "COMMIT\n"]) if lines else ""
    return script


def _remove_path(path: str) -> None:
    if os.path.islink(path) or not os.path.isdir(path):
        os.unlink(path)
        return
    # Calico mounts the host's cgroups under /run/calico, and deleting what is in a mount would delete them.
    real = os.path.realpath(path)
    with open("/proc/self/mounts", encoding="utf-8") as mounts:
        points = [line.split()[1] for line in mounts]
    for point in reversed(points):
        if f"{point}/".startswith(f"{real}/"):
            _run("umount", point)
    shutil.rmtree(path)
