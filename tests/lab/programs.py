"""The real programs that the lab runs, installed from conda-forge into .build/ on first use.

`python -m tests.lab.programs kubernetes powershell` installs them ahead of time.
"""

from __future__ import annotations

import fcntl
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / ".build"
DEFAULT_KUBERNETES = "1.34"


def kubernetes_bin(version: str | None = None) -> Path:
    """The folder with etcd, the API server, controller manager, scheduler and kubectl."""
    version = _kubernetes_version(version)
    specs = ["etcd", f"kubernetes-server {version}.*", f"kubernetes-client {version}.*"]
    return conda_prefix(f"kubernetes-{version}", specs) / "bin"


def node_bin(version: str | None = None) -> Path:
    """The folder with kubelet, kube-proxy, kubeadm and coredns."""
    version = _kubernetes_version(version)
    return conda_prefix(f"kubernetes-node-{version}", [f"kubernetes-node {version}.*", "coredns"]) / "bin"


def kustomize() -> Path:
    return conda_prefix("kustomize", ["kustomize"]) / "bin/kustomize"


def powershell() -> tuple[Path, dict[str, str]]:
    """The pwsh program, and the environment variables that it needs."""
    prefix = conda_prefix("powershell", ["powershell 7.*"])
    return prefix / "bin/pwsh", {
        "DOTNET_ROOT": str(prefix / "lib/dotnet"),
        "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
        "POWERSHELL_TELEMETRY_OPTOUT": "1",
        "POWERSHELL_UPDATECHECK": "Off",
    }


def conda_prefix(name: str, specs: list[str]) -> Path:
    """A conda environment that holds `specs`, created unless an earlier call finished it."""
    prefix = BUILD / "programs" / name
    stamp, wanted = prefix / ".complete", "\n".join(specs)
    with locked(f"programs-{name}"):
        if not stamp.exists() or stamp.read_text() != wanted:
            print(f"Installing {', '.join(specs)} from conda-forge", file=sys.stderr)
            # A process of its own, so that the solver's threads and memory do not stay in the caller.
            subprocess.run([sys.executable, "-m", "tests.lab.conda", str(prefix), *specs], cwd=ROOT, check=True)
            stamp.write_text(wanted)
    return prefix


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Keep other processes of this checkout out of the block."""
    (BUILD / "locks").mkdir(parents=True, exist_ok=True)
    with (BUILD / "locks" / name).open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _kubernetes_version(version: str | None) -> str:
    return (version or os.environ.get("KUBERNETES_VERSION") or DEFAULT_KUBERNETES).lstrip("v")


if __name__ == "__main__":
    installers = {"kubernetes": kubernetes_bin, "node": node_bin, "powershell": powershell}
    for program in sys.argv[1:]:
        installers[program]()
