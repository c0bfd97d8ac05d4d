"""What the stand-in Windows machines are built from: `python -m tests.lab.windows.tools` prepares it ahead of time."""

from __future__ import annotations

import hashlib
import shutil
import subprocess
from pathlib import Path

from tests.lab.programs import BUILD, conda_prefix, locked, powershell

HERE = Path(__file__).resolve().parent


def hns_library() -> Path:
    """The folder that holds the stand-in vmcompute.dll."""
    source = HERE / "vmcompute.c"
    folder = BUILD / "programs" / f"vmcompute-{hashlib.sha256(source.read_bytes()).hexdigest()[:12]}"
    with locked("vmcompute"):
        if not (folder / "vmcompute.dll").exists():
            compiler = shutil.which("gcc") or str(conda_prefix("gcc", ["gcc"]) / "bin/gcc")
            folder.mkdir(parents=True, exist_ok=True)
            subprocess.run([compiler, "-shared", "-fPIC", "-o", folder / "partial", source], check=True)
            (folder / "partial").rename(folder / "vmcompute.dll")
    return folder


if __name__ == "__main__":
    powershell()
    hns_library()
