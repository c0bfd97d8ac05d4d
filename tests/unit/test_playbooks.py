"""Every playbook goes through a fleet in the same way as `plan`."""

import pytest
import yaml

from tests.lab.programs import ROOT

NAMES = ["prepare", "plan", "install", "verify", "doctor", "mirror", "uninstall"]


def plays(name):
    return yaml.safe_load((ROOT / f"playbooks/{name}.yml").read_text())


def frame(name):
    """What surrounds a playbook's own tasks."""
    (play,) = [play for play in plays(name) if play.get("vars", {}).get("_cni_playbook") == name]
    gate, body = play["tasks"]
    return {
        "keywords": {key: value for key, value in play.items() if key not in ("name", "vars", "tasks")},
        "gate": gate,
        "rescue": body["rescue"],
        "always": [task.get("podnet.cni._step") for task in body["always"]],
        "last play": plays(name)[-1],
    }


def test_these_are_all_the_playbooks_for_clusters():
    assert {path.stem for path in ROOT.glob("playbooks/[a-z]*.yml")} - {"configure_awx"} == set(NAMES)


@pytest.mark.parametrize("name", [name for name in NAMES if name != "plan"])
def test_a_playbook_has_the_common_frame(name):
    assert frame(name) == frame("plan")
