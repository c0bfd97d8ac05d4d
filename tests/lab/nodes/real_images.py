"""Images of upstream's real programs from `LAB_PROGRAMS`, laid out as upstream's Dockerfiles lay them out.

Calico's come from `calico/<tag>/`. The tools beside them (iptables, ipset, runit, BIRD) are Debian's.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path

from tests.lab import real
from tests.lab.nodes import layers
from tests.lab.nodes.layers import Layer, Recipe
from tests.lab.nodes.packages import debian_root

# By the last part of an image's name: where each of the programs goes, the entry point first, and the user.
_CALICO = {
    "apiserver": ({"/code/apiserver": "apiserver"}, "10001"),
    "cni": ({"/opt/cni/bin/install": "install", "/opt/cni/bin/calico": "calico"}, "0"),
    "kube-controllers": (
        {"/usr/bin/kube-controllers": "kube-controllers", "/usr/bin/check-status": "check-status"},
        "999",
    ),
    "node": ({"/bin/calico-node": "calico-node"}, "0"),
    "typha": ({"/usr/bin/calico-typha": "calico-typha", "/etc/calico/typha.cfg": "typha.cfg"}, "999"),
}
_FLANNEL = {
    "flannel": {"/opt/bin/flanneld": "flanneld", "/opt/bin/install-conf": "install-conf"},
    "flannel-cni-plugin": {"/flannel": "flannel"},
}
_NODE_ENVIRONMENT = (
    "SVDIR=/etc/service/enabled",
    "FELIX_USAGEREPORTINGENABLED=false",
    # Felix would look for eBPF programs to remove in the root cgroup, which is the host's.
    "FELIX_DebugSkipCTLBCleanup=true",
    "FELIX_XDPENABLED=false",
)


@cache
def recipe(name: str, tag: str) -> Recipe | None:
    """The real image, or None where a stand-in is to run. `name` is the last part of the image's name."""
    if name in _CALICO:
        return _calico(name, tag)
    return _flannel(name, tag) if name in _FLANNEL else None


def _calico(name: str, tag: str) -> Recipe | None:
    wanted, user = _CALICO[name]
    if not (files := _found("calico", tag, wanted)):
        return None
    layer, entry_point = _layer(files), next(iter(files))
    if name == "node":
        _add_node_files(layer, files[entry_point].with_name("node-files"))
        contents = (layers.shell(), layers.network_tools(), layer.finish())
        return Recipe(contents, ("start_runit",), user, _NODE_ENVIRONMENT)
    command: tuple[str, ...] = (entry_point,)
    if name == "cni":
        layer.add("/opt/cni/bin/calico-ipam", link="calico")
    if name == "kube-controllers":
        layer.copy(files[entry_point].with_name("wrapper"), "/usr/bin/wrapper")
        layer.add("/status", folder=True)
        layer.add("/profiles", folder=True)
        command = ("/usr/bin/wrapper", entry_point)
    if name == "apiserver":
        layer.add("/code", folder=True)
    return Recipe((layers.shell(), layer.finish()), command, user)


def _flannel(name: str, tag: str) -> Recipe | None:
    """Any version serves for a tag that is not there, as Canal's manifests each name an older one."""
    wanted = _FLANNEL[name]
    for version in (tag, *reversed(real.versions(name, next(iter(wanted.values()))))):
        if files := _found(name, version, wanted):
            return Recipe((layers.shell(), layers.network_tools(), _layer(files).finish()), (next(iter(files)),))
    return None


def _found(name: str, version: str, wanted: dict[str, str]) -> dict[str, Path]:
    """All of the files, or none."""
    files = {path: found for path, file in wanted.items() if (found := real.find(name, version, file))}
    return files if len(files) == len(wanted) else {}


def _layer(files: dict[str, Path]) -> Layer:
    layer = Layer()
    for path, source in files.items():
        layer.copy(source, path)
    return layer


def _add_node_files(layer: Layer, tree: Path) -> None:
    """`tree` has upstream's runit scripts and confd templates, at their paths in the image."""
    if not (tree / "usr/sbin/start_runit").is_file():
        raise FileNotFoundError(f"the real calico-node needs upstream's scripts and templates in {tree}")
    for source in sorted(tree.rglob("*")):
        if source.is_file():
            layer.copy(source, f"/{source.relative_to(tree)}")
    layer.program(Path("/bin/bash"), "/bin/bash")
    layer.program(debian_root() / "usr/sbin/birdc", "/bin/birdcl")
    layer.add("/usr/bin/which", link="/bin/busybox")
    for name in ("runsvdir", "runsv", "sv", "svlogd", "bird", "bird6", "ipset", "conntrack", "nft"):
        layer.program(next(debian_root().glob(f"usr/*bin/{name}")), f"/usr/sbin/{name}")
