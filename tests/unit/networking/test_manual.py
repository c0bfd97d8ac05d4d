"""The manual's examples work as they are printed."""

import re

import pytest
import yaml
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.before.catalog import BEFORE
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.evidence.rule import Facts, evaluate

from tests.lab.programs import ROOT
from tests.unit.networking.sites import site, written
from tests.unit.planning import NOW, inputs, kubeadm_config, plan
from tools import contract

SECTIONS = re.split(r"^##+ (.+)\n", (ROOT / "docs/networking.md").read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]
EXAMPLES = {
    title: yaml.safe_load(found[1])
    for title, text in zip(SECTIONS[::2], SECTIONS[1::2], strict=True)
    if (found := re.search(r"```yaml\n(.+?)```", text, re.DOTALL))
}


def test_the_worked_examples_are_found_and_name_real_variables():
    assert sum(title.startswith("Example") for title in EXAMPLES) == 3
    assert {name for variables in EXAMPLES.values() for name in variables} <= set(contract.pinned()["variables"])


@pytest.mark.parametrize("title", EXAMPLES)
def test_an_example_is_planned_without_an_error(title):
    variables, live = EXAMPLES[title], site(kubeadm_config=kubeadm_config())
    for node in live["nodes"][:2]:
        node["metadata"]["labels"]["route-reflector"] = "true"
    given, planned = inputs(variables, **live), plan(variables, **live)
    facts = Facts(given.cluster, True, given.running, given.live, planned=planned, now=NOW, variables=given.variables)
    assert [finding.summary for finding in evaluate(BEFORE, facts).findings if finding.severity == "error"] == []
    assert written(variables, live) != written({}, live)
