"""Programs from Debian's packages, unpacked under .build/ so that no service starts on the host."""

from __future__ import annotations

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.lab.programs import BUILD, locked
from tests.lab.upstream import Unavailable


def program(package: str, path: str) -> list[str]:
    """The command that runs the package's program at `path`, with those of its libraries that the host lacks."""
    root = BUILD / "debian" / package
    with locked(f"debian-{package}"):
        if not root.exists():
            _unpack(package, root)
    libraries = ":".join(str(folder) for top in ("lib", "usr/lib") for folder in (root / top).glob("*-linux-gnu*"))
    return ["env", f"LD_LIBRARY_PATH={libraries}", str(root / path)]


def _unpack(package: str, root: Path) -> None:
    if not (shutil.which("apt-get") and shutil.which("dpkg-deb")):
        raise Unavailable(f"{package} comes from Debian's packages, and there is no apt-get")
    root.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root.parent) as folder:
        simulated = _apt(folder, "install", "--simulate", "--no-install-recommends", package)
        _apt(folder, "download", *{package, *re.findall(r"^Inst (lib\S+)", simulated, re.MULTILINE)})
        for archive in Path(folder).glob("*.deb"):
            subprocess.run(["dpkg-deb", "--extract", archive, f"{folder}/tree"], check=True)
        Path(folder, "tree").rename(root)


def _apt(folder: str, *arguments: str) -> str:
    done = subprocess.run(["apt-get", *arguments], cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        raise Unavailable(f"apt-get cannot get {arguments[-1]}; run `apt-get update` first. {done.stderr.strip()}")
    return done.stdout
