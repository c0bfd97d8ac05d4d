"""What the molecule scenarios on real nodes share."""

from __future__ import annotations

from typing import Any

from tests.lab import upstream
from tests.lab.client import Client
from tests.lab.lab import Lab
from tests.lab.nodes import cluster
from tests.lab.playbook import Result
from tests.lab.scenario import Scenario, Setup


def require() -> None:
    cluster.require()
    upstream.manifest_source()


def setup(lab: Lab, **variables: object) -> Setup:
    nodes = cluster.start(lab)
    own = {"cni_verify": True, "verify_probe_timeout": 2, "verify_junit_file": lab.folder / "junit.xml"}
    return Setup({**nodes.variables, **own, **variables}, {"workload": nodes.plane})


def nodes_of(scenario: Scenario) -> cluster.NodeCluster:
    return cluster.NodeCluster(Lab(scenario.folder), scenario.folder / "nodes")


def blamed(result: Result) -> list[tuple[str, list[str]]]:
    """The error findings of a run that failed cleanly, each with its nodes."""
    result.failed()
    assert result.report, result.output
    return [(each["id"], each["nodes"]) for each in result.report["findings"] if each["severity"] == "error"]


def verdicts(report: dict[str, Any], status: str) -> set[tuple[str, str]]:
    return {(each["node"], each["check"]) for each in report["verify"]["results"] if each["status"] == status}


def probe_namespaces(api: Client) -> list[str]:
    names = (namespace["metadata"]["name"] for namespace in api.list("Namespace"))
    return [name for name in names if name.startswith("podnet-verify-")]
