"""`python -m tests.lab.collections_path` fills .build/collections: this checkout, and the collections it is used with.

The others come from PyPI's `ansible` package, in the release that goes with the installed ansible-core, so Ansible
Galaxy need not be in reach.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

from tests.lab.programs import BUILD, ROOT, locked

# A virtual environment other than .venv, for another ansible-core, has collections of its own.
_VENV = Path(sys.prefix).name.lstrip(".")
COLLECTIONS = BUILD / (f"collections-{_VENV}" if _VENV.startswith("venv-") else "collections")
_OWN = ("galaxy.yml", "meta", "playbooks", "plugins", "roles")
_OTHERS = ("ansible/windows", "kubernetes/core", "awx/awx")


def link_checkout() -> None:
    folder = COLLECTIONS / "ansible_collections/podnet/cni"
    folder.mkdir(parents=True, exist_ok=True)
    for name in _OWN:
        if not (folder / name).is_symlink():
            (folder / name).symlink_to(os.path.relpath(ROOT / name, folder))


def unpack_others() -> None:
    target = COLLECTIONS / "ansible_collections"
    missing = [name for name in _OTHERS if not (target / name).is_dir()]
    # ansible 9 is built on ansible-core 2.16, 10 on 2.17, and so on.
    major = int(version("ansible-core").split(".")[1]) - 7
    # Should a release have dropped a collection, the 12 series has them all.
    for requirement in (f"ansible<{major + 1}", "ansible<13"):
        if missing:
            missing = _unpack(requirement, missing, target)
    if missing:
        sys.exit(f"PyPI's ansible package does not carry {', '.join(missing)}")


def _unpack(requirement: str, names: list[str], target: Path) -> list[str]:
    with tempfile.TemporaryDirectory(dir=BUILD) as scratch:
        download = ["download", "--quiet", "--no-deps", "--only-binary=:all:", "--dest", scratch, requirement]
        subprocess.run([sys.executable, "-m", "pip", "--disable-pip-version-check", *download], check=True)
        with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
            prefixes = tuple(f"ansible_collections/{name}/" for name in names)
            wheel.extractall(scratch, [member for member in wheel.namelist() if member.startswith(prefixes)])
        for name in names:
            if (unpacked := Path(scratch, "ansible_collections", name)).is_dir():
                (target / name).parent.mkdir(exist_ok=True)
                shutil.move(unpacked, target / name)
    return [name for name in names if not (target / name).is_dir()]


if __name__ == "__main__":
    with locked("collections"):
        link_checkout()
        if "--checkout-only" not in sys.argv:
            unpack_others()
