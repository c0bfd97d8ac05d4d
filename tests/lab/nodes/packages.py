"""Debian's container programs, unpacked under .build/ and never installed, so no service starts on the host."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.lab.programs import BUILD, conda_prefix, locked

PACKAGES = (
    "bird",
    "busybox-static",
    "conntrack",
    "containerd",
    "containernetworking-plugins",
    "docker-registry",
    "ipset",
    "iptables",
    "iputils-ping",
    "nftables",
    "runc",
    "runit",
)


def debian_root() -> Path:
    """A tree with the packages, and those of their dependencies that the host lacks, all under usr/."""
    return _tree("debian", PACKAGES)


def router_root() -> Path:
    """Apart, as BIRD 2 has the same file names as the BIRD 1 that nodes run."""
    return _tree("router", ("bird2",))


def _tree(name: str, packages: tuple[str, ...]) -> Path:
    root = BUILD / "nodes" / name
    stamp, wanted = root / ".complete", "\n".join(packages)
    with locked("nodes-debian"):
        if not stamp.exists() or stamp.read_text() != wanted:
            print(f"Unpacking Debian's {', '.join(packages)}", file=sys.stderr)
            shutil.rmtree(root, ignore_errors=True)
            (root / "usr").mkdir(parents=True)
            _unpack(root, packages)
            stamp.write_text(wanted)
    return root


def coredns() -> Path:
    return conda_prefix("coredns", ["coredns"]) / "bin/coredns"


def _unpack(root: Path, packages: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory(dir=root.parent) as folder:
        simulated = _apt(folder, "install", "--simulate", "--no-install-recommends", *packages)
        _apt(folder, "download", *{*packages, *re.findall(r"^Inst (\S+)", simulated, re.MULTILINE)})
        tree = Path(folder, "tree")
        for package in Path(folder).glob("*.deb"):
            subprocess.run(["dpkg-deb", "--extract", package, tree], check=True)
        for top in ("usr", "bin", "sbin", "lib"):
            if (tree / top).is_dir():
                target = root / "usr" if top == "usr" else root / "usr" / top
                shutil.copytree(tree / top, target, symlinks=True, dirs_exist_ok=True)
    # The package's install script would make these links.
    for family in ("iptables", "ip6tables"):
        for suffix in ("", "-save", "-restore"):
            (root / "usr/sbin" / f"{family}{suffix}").symlink_to("xtables-nft-multi")


def _apt(folder: str, *arguments: str) -> str:
    done = subprocess.run(["apt-get", *arguments], cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"apt-get {arguments[0]} failed; run `apt-get update` first.\n{done.stderr}")
    return done.stdout
