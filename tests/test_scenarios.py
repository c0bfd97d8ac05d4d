"""Every folder under molecule/ is a test: `molecule test` on it must pass, with nothing skipped."""

import os
import runpy
import subprocess

import pytest

from tests.lab.playbook import BIN, COLLECTIONS, environment
from tests.lab.programs import ROOT

SCENARIOS = sorted(file.parent.name for file in ROOT.glob("molecule/*/molecule.yml"))
SLOW = {
    "any_cluster",
    "calico_releases",
    "nodes_canal",
    "nodes_flannel",
    "windows_faults",
    "windows_fresh",
    "windows_joining",
}


@pytest.mark.parametrize("name", [pytest.param(each, marks=[pytest.mark.slow] * (each in SLOW)) for each in SCENARIOS])
def test_scenario(name, tmp_path):
    setup = ROOT / "molecule" / name / "setup_lab.py"
    if setup.exists() and (require := runpy.run_path(str(setup)).get("require")):
        require()
    variables = {
        "LAB_OWNER": os.getpid(),
        "LAB_COLLECTIONS": COLLECTIONS,
        "MOLECULE_EPHEMERAL_DIRECTORY": tmp_path / "molecule",
        "MOLECULE_GLOB": f"molecule/{name}/molecule.yml",
        "PYTEST_ADDOPTS": "--fail-on-skip",
        "NO_COLOR": "1",
    }
    run = subprocess.run(
        [BIN / "molecule", "--base-config", ROOT / ".config/molecule/config.yml", "test", "--scenario-name", name],
        cwd=ROOT,
        env=environment(tmp_path / "home", variables),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=1800,
    )
    print(run.stdout)
    assert run.returncode == 0, f"molecule test -s {name} failed; its output is below"
    assert " passed" in run.stdout.rpartition("test session starts")[2], "no verifier ran"
