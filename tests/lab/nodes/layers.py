"""The layers of the lab's images, made of this machine's own programs and the stand-in agents."""

from __future__ import annotations

import io
import itertools
import json
import re
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tests.lab.nodes.packages import coredns, debian_root
from tests.lab.pki import Authority

HERE = Path(__file__).parent
PYTHON = Path(sys.executable).resolve()

_INSTALL_CALICO_CNI = """
cp /cni.sh /host/opt/cni/bin/calico
cp /cni.sh /host/opt/cni/bin/calico-ipam
default='{"name": "k8s-pod-network", "cniVersion": "0.3.1", "plugins": [{"type": "calico"}]}'
echo "${CNI_NETWORK_CONFIG:-$default}" | sed "s/__CNI_MTU__/${CNI_MTU:-0}/" > /tmp/conflist
cp /tmp/conflist "/host/etc/cni/net.d/${CNI_CONF_NAME:-10-calico.conflist}"
"""
_INSTALL_ANTREA_CNI = """
cp /cni.sh /host/opt/cni/bin/antrea
cp /etc/antrea/antrea-cni.conflist /host/etc/cni/net.d/10-antrea.conflist
"""
# The commands that upstream's manifests call, at upstream's paths.
COMMANDS = {
    "/opt/bin/flanneld": f'exec {PYTHON} -S -m agent.flanneld "$@"',
    "/opt/bin/install-conf": 'exec cp "$@"',
    "/opt/cni/bin/install": _INSTALL_CALICO_CNI,
    # The stand-in operator's init container has this image too, with no command and no datastore.
    "/bin/start-calico-node": f'[ -z "$DATASTORE_TYPE" ] || exec {PYTHON} -S -m agent.calico_node',
    "/bin/calico-node": 'case "$*" in *-ready*) test -e /ready ;; esac',
    "/opt/cni/bin/calico-ipam": "true",
    "/bin/install_cni": _INSTALL_ANTREA_CNI,
    "/bin/antrea-agent": f"exec {PYTHON} -S -m agent.antrea agent",
    "/bin/antrea-controller": f"exec {PYTHON} -S -m agent.antrea controller",
    "/bin/start_ovs": "exec idle",
    "/bin/container_liveness_probe": "true",
    "/usr/bin/check-status": "true",
    "/bin/operator": "exec idle",
    "/bin/idle": "trap exit TERM; sleep 86400 & wait",
}
_LOADED_MODULES = """
import json, sys, encodings.idna, runpy, gettext, locale, shutil, agent.antrea, agent.flanneld, agent.calico_node
modules = [module for name, module in sys.modules.items() if not name.startswith("agent")]
print(json.dumps([getattr(module, key, None) for module in modules for key in ("__file__", "__cached__")]))
"""


@dataclass(frozen=True)
class Recipe:
    layers: tuple[bytes, ...]
    entry_point: tuple[str, ...]
    user: str = "0"
    environment: tuple[str, ...] = ()


class Layer:
    def __init__(self) -> None:
        self._bytes = io.BytesIO()
        self._tar = tarfile.TarFile(fileobj=self._bytes, mode="w", dereference=True)
        self._paths: set[str] = set()

    def add(self, path: str, content: bytes = b"", *, link: str = "", folder: bool = False, mtime: int = 0) -> None:
        if path in self._paths:
            return
        self._paths.add(path)
        entry = tarfile.TarInfo(path.lstrip("/"))
        entry.type = tarfile.DIRTYPE if folder else tarfile.SYMTYPE if link else tarfile.REGTYPE
        entry.mode, entry.size, entry.linkname, entry.mtime = 0o1777 if folder else 0o755, len(content), link, mtime
        self._tar.addfile(entry, io.BytesIO(content))

    def copy(self, source: Path, path: str | None = None) -> None:
        # Python trusts a compiled module only while its source keeps its time.
        self.add(path or _installed(source), source.read_bytes(), mtime=int(source.stat().st_mtime))

    def program(self, source: Path, path: str | None = None) -> None:
        """A program or library, with the shared libraries that it needs."""
        self.copy(source, path)
        search = ":".join(str(folder) for folder in debian_root().glob("usr/lib/*-linux-gnu"))
        needed = subprocess.run(
            ["/usr/bin/ldd", source], env={"LD_LIBRARY_PATH": search}, capture_output=True, text=True, check=False
        )
        for library in map(Path, re.findall(r"(/\S+) \(0x", needed.stdout)):
            self.copy(library, str(library) if library.name.startswith("ld-") else f"/usr/lib/{library.name}")

    def finish(self) -> bytes:
        self._tar.close()
        return self._bytes.getvalue()


@cache
def shell() -> bytes:
    """BusyBox, with a ping that needs no privilege, as Alpine's has."""
    layer, programs = Layer(), debian_root() / "usr/bin"
    layer.add("/tmp", folder=True)
    layer.program(programs / "ping", "/bin/ping")
    layer.copy(programs / "busybox", "/bin/busybox")
    for applet in subprocess.check_output([programs / "busybox", "--list"], text=True).split():
        if applet not in ("modprobe", "insmod"):  # the kernel is the host's
            layer.add(f"/bin/{applet}", link="busybox")
    return layer.finish()


@cache
def commands() -> bytes:
    layer = Layer()
    for path, script in COMMANDS.items():
        layer.add(path, f"#!/bin/sh\nset -e\n{script}\n".encode())
    for path in ("/flannel", "/cni.sh"):
        layer.copy(HERE / "agent/cni.sh", path)
    return layer.finish()


@cache
def agent() -> bytes:
    """The stand-in agents, and as much of Python as they import."""
    layer = Layer()
    for source in (HERE / "agent").glob("*.py"):
        layer.copy(source, f"/agent/{source.name}")
    layer.program(PYTHON)
    loaded = json.loads(subprocess.check_output([PYTHON, "-S", "-B", "-c", _LOADED_MODULES], cwd=HERE))
    for file in (Path(name) for name in loaded if name and Path(name).exists()):
        (layer.program if file.suffix == ".so" else layer.copy)(file)
    return layer.finish()


@cache
def network_tools() -> bytes:
    """iproute2 and iptables."""
    layer, debian = Layer(), debian_root()
    for name in ("ip", "bridge"):
        layer.program(Path("/sbin", name), f"/usr/sbin/{name}")
    for backend, infixes in (("nft", ("", "-nft")), ("legacy", ("-legacy",))):
        layer.program(debian / f"usr/sbin/xtables-{backend}-multi")
        for words in itertools.product(("iptables", "ip6tables"), infixes, ("", "-save", "-restore")):
            layer.add(f"/usr/sbin/{''.join(words)}", link=f"xtables-{backend}-multi")
    for extension in debian.glob("usr/lib/*/xtables/lib[ix]*.so"):
        # Felix reads every rule, kube-proxy's too, and that match needs a library of its own.
        (layer.program if extension.name == "libxt_statistic.so" else layer.copy)(extension)
    layer.add("/etc/protocols", b"icmp 1 ICMP\ntcp 6 TCP\nudp 17 UDP\n")
    return layer.finish()


@cache
def bird() -> bytes:
    layer = Layer()
    for name in ("bird", "birdc"):
        layer.program(debian_root() / "usr/sbin" / name)
    return layer.finish()


@cache
def antrea_certificate() -> bytes:
    layer = Layer()
    with tempfile.TemporaryDirectory() as folder:
        authority = Authority(Path(folder, "ca"))
        files = (authority.cert, *authority.issue("antrea", ["antrea.kube-system.svc"]))
        for name, file in zip(("ca.crt", "tls.crt", "tls.key"), files, strict=True):
            layer.copy(file, f"/antrea/{name}")
    return layer.finish()


@cache
def dns() -> bytes:
    layer = Layer()
    layer.program(coredns(), "/coredns")
    return layer.finish()


def _installed(source: Path) -> str:
    return str(source).removeprefix(str(debian_root()))
