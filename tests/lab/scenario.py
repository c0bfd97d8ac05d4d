"""The lab of a molecule scenario, held by a background process from `create` to `destroy`.

The process calls `build(lab)` in the scenario's `setup_lab.py`, which returns a Setup. Verifiers get a Scenario.
"""

from __future__ import annotations

import contextlib
import fcntl
import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tests.lab.audit import Audit
from tests.lab.client import Client
from tests.lab.control_plane import ControlPlane
from tests.lab.lab import Lab
from tests.lab.playbook import Playbook, Result
from tests.lab.process import wait_for

LIFETIME = 4 * 3600


@dataclass
class Setup:
    """`variables` reach every host; `inventory` holds further groups, as in a YAML inventory."""

    variables: Mapping[str, object]
    planes: Mapping[str, ControlPlane]
    inventory: Mapping[str, object] = field(default_factory=dict)


class RemotePlane:
    """A control plane of the holding process. `ready_mark` is its audit log's mark at the end of `create`."""

    def __init__(self, url: str, ca: str, token: str, audit: str, ready_mark: int) -> None:
        self.api = Client(url, ca, token)
        self.audit = Audit(Path(audit), self.api)
        self.ready_mark = ready_mark


class Scenario:
    """What a verifier sees. `api` and `audit` are those of the first of the Setup's planes."""

    def __init__(self) -> None:
        self.folder = _folder()
        state = json.loads((self.folder / "state.json").read_text())
        self.variables: dict[str, Any] = state["variables"]
        self.planes = {name: RemotePlane(**plane) for name, plane in state["planes"].items()}

    @property
    def api(self) -> Client:
        return next(iter(self.planes.values())).api

    @property
    def audit(self) -> Audit:
        return next(iter(self.planes.values())).audit

    @property
    def report(self) -> dict[str, Any]:
        """The report of the last step that ran the collection."""
        return json.loads(Path(self.variables["cni_report_file"]).read_text())

    def play(self, playbook: str | Path, variables: Mapping[str, object] | None = None, **options: Any) -> Result:
        """Run another playbook with the scenario's inventory and variables."""
        options.setdefault("inventory", _inventory())
        return Playbook(playbook, variables, folder=self.folder / "ansible", **options).wait()


def start() -> None:
    stop()
    folder = _folder()
    folder.mkdir()
    with (folder / "holder.log").open("wb") as log:
        command = [sys.executable, "-m", "tests.lab.scenario", "hold"]
        holder = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True)
    wait_for(lambda: (folder / "state.json").exists() or holder.poll() is not None, "the scenario's lab", 900)
    if holder.poll() is not None:
        sys.exit((folder / "holder.log").read_text())


def hold() -> None:
    """Build the lab, and keep it until SIGTERM, the end of the process LAB_OWNER, or LIFETIME."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    folder = _folder()
    with (folder / "holder.pid").open("w") as lock, Lab(folder) as lab:
        fcntl.flock(lock, fcntl.LOCK_EX)
        print(os.getpid(), file=lock, flush=True)
        _publish(runpy.run_path(os.environ["MOLECULE_SCENARIO_DIRECTORY"] + "/setup_lab.py")["build"](lab))
        owner = int(os.environ.get("LAB_OWNER") or os.getpid())
        with contextlib.suppress(ProcessLookupError):
            for _ in range(LIFETIME):
                os.kill(owner, 0)
                time.sleep(1)


def stop() -> None:
    folder = _folder()
    with contextlib.suppress(FileNotFoundError), (folder / "holder.pid").open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            # The lock is held, so the process id is still the holder's.
            os.kill(int(lock.read()), signal.SIGTERM)
            fcntl.flock(lock, fcntl.LOCK_EX)
        log = (folder / "holder.log").read_text()
        if "Traceback" in log and (folder / "state.json").exists():
            shutil.rmtree(folder)
            sys.exit(f"A stand-in failed:\n{log}")
    shutil.rmtree(folder, ignore_errors=True)
    _inventory().unlink(missing_ok=True)


def _publish(setup: Setup) -> None:
    folder = _folder()
    variables = {"cni_report_file": folder / "report.json", **setup.variables}
    _inventory().write_text(json.dumps({"all": {"vars": variables}, **setup.inventory}, default=str))
    planes = {
        name: {
            "url": plane.url,
            "ca": plane.authority.cert,
            "token": plane.tokens["lab"],
            "audit": plane.folder / "audit.log",
            "ready_mark": plane.audit.mark(),
        }
        for name, plane in setup.planes.items()
    }
    partial = folder / "state.partial"
    partial.write_text(json.dumps({"variables": variables, "planes": planes}, default=str))
    partial.replace(folder / "state.json")


def _folder() -> Path:
    return Path(os.environ["MOLECULE_EPHEMERAL_DIRECTORY"], "lab")


def _inventory() -> Path:
    return Path(os.environ["MOLECULE_EPHEMERAL_DIRECTORY"], "inventory", "lab.json")


if __name__ == "__main__":
    {"start": start, "hold": hold, "stop": stop}[sys.argv[1]]()
