"""Run `ansible-playbook` as a user would, cut off from the credentials and settings of whoever runs the tests."""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tests.lab.collections_path import COLLECTIONS

BIN = Path(sys.executable).parent
_RECAP = re.compile(r"^(\S+)\s+: (ok=\d+.*)$", re.MULTILINE)


@dataclass(frozen=True, repr=False)
class Result:
    rc: int
    output: str
    report: dict[str, Any] | None

    def __repr__(self) -> str:
        return f"<ansible-playbook ended with {self.rc}>"

    @property
    def recap(self) -> dict[str, dict[str, int]]:
        """`{host: {"ok": 3, "changed": 0, ...}}`"""
        return {
            host: {name: int(count) for name, count in re.findall(r"(\w+)=(\d+)", counts)}
            for host, counts in _RECAP.findall(self.output)
        }

    @property
    def changed(self) -> int:
        assert self.recap, self.output
        return sum(counts["changed"] for counts in self.recap.values())

    @property
    def findings(self) -> dict[str, dict[str, Any]]:
        """The report's findings by id."""
        assert self.report is not None, f"the run wrote no report:\n{self.output}"
        return {finding["id"]: finding for finding in self.report["findings"]}

    @property
    def text(self) -> str:
        """The output on one line, so that a phrase is found wherever it was wrapped."""
        return " ".join(self.output.replace("\\n", " ").split())

    def ok(self) -> Result:
        assert self.rc == 0, self.output
        return self

    def failed(self, *phrases: str) -> Result:
        """Assert a clean failure that says all of `phrases`."""
        assert self.rc != 0, self.output
        assert "Traceback" not in self.output and "MODULE FAILURE" not in self.output, self.output
        for phrase in phrases:
            assert phrase in self.text, f"{phrase!r} is not in:\n{self.output}"
        return self


def environment(home: Path, extra: Mapping[str, object] | None = None) -> dict[str, str]:
    """A clean environment for Ansible, with `home` as the home folder (so, with its own download cache)."""
    home.mkdir(parents=True, exist_ok=True)
    private = re.compile(r"ANSIBLE_|K8S_AUTH_|KUBE|XDG_|MOLECULE_|PYTEST_|PYTHONPATH|.*_proxy$", re.IGNORECASE)
    return {
        **{name: value for name, value in os.environ.items() if not private.match(name)},
        "HOME": str(home),
        "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}",
        "LC_ALL": "C.UTF-8",
        "PYTHONWARNINGS": "ignore:DSA is deprecated",  # ansible-core 2.19 under a newer cryptography
        "ANSIBLE_COLLECTIONS_PATH": str(COLLECTIONS),
        "ANSIBLE_NOCOLOR": "1",
        "ANSIBLE_LOCALHOST_WARNING": "false",
        "ANSIBLE_INVENTORY_UNPARSED_WARNING": "false",
        **{name: str(value) for name, value in (extra or {}).items()},
    }


class Playbook:
    """A run in the background. `name` is one of the collection's playbooks, or a Path.

    `variables` are passed as extra variables, with `cni_report_file` added unless given.
    """

    def __init__(
        self,
        name: str | Path,
        variables: Mapping[str, object] | None = None,
        *,
        folder: Path,
        check: bool = False,
        diff: bool = False,
        inventory: Path | None = None,
        args: Sequence[object] = (),
        env: Mapping[str, object] | None = None,
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        run = Path(tempfile.mkdtemp(prefix="run-", dir=folder))
        variables = {"cni_report_file": run / "report.json", **(variables or {})}
        (run / "variables.json").write_text(json.dumps(variables, default=str))
        self._report, self._log = Path(str(variables["cni_report_file"])), run / "output.txt"
        command = [BIN / "ansible-playbook", name if isinstance(name, Path) else f"podnet.cni.{name}", *args]
        command += ["-e", f"@{run}/variables.json", *(["-i", inventory] if inventory else [])]
        command += ["--check"] * check + ["--diff"] * diff
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [str(word) for word in command],
                cwd=run,
                env=environment(folder / "home", env),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    @property
    def output(self) -> str:
        """What it has printed so far."""
        return self._log.read_text(errors="replace")

    def wait(self, timeout: float = 600) -> Result:
        try:
            rc = self.process.wait(timeout)
        except subprocess.TimeoutExpired:
            self.stop()
            raise TimeoutError(f"ansible-playbook still ran after {timeout} s:\n{self.output}") from None
        return Result(rc, self.output, json.loads(self._report.read_text()) if self._report.is_file() else None)

    def stop(self) -> None:
        # On SIGTERM Ansible ends its workers too.
        self.process.terminate()
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
