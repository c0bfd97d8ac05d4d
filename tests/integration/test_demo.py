"""`make demo` where upstream's manifests are out of reach. The scenarios cover the same steps with them."""

import re
import socket
import subprocess
import sys

import pytest

from tests.lab.playbook import environment
from tests.lab.programs import ROOT


@pytest.mark.slow
def test_the_demo_runs_on_the_stand_in_release_says_so_and_cleans_up(tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        offline = {
            "LAB_SHARED": tmp_path / "absent",
            "LAB_UPSTREAM_CACHE": tmp_path / "upstream",
            "https_proxy": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "TMPDIR": scratch,
        }
        command = [sys.executable, "-m", "tests.lab.demo", "--stand-in-nodes"]
        run = subprocess.run(command, cwd=ROOT, env=environment(tmp_path, offline), capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "stand-in Calico release" in run.stdout
    assert re.findall(r"^linux-\d +(\w+)", run.stdout, re.MULTILINE) == ["NotReady"] * 3 + ["Ready"] * 3
    assert "changed=0" in run.stdout.rpartition("PLAY RECAP")[2]
    assert list(scratch.iterdir()) == []
