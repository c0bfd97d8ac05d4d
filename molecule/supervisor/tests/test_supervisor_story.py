"""The Cluster is never created: each attempt is judged from its file and the Supervisor's API."""

from tests.unit.cluster.descriptions import as_yaml, bootstrap, supervisor_cluster
from tests.unit.cluster.supervisor import WINDOWS_LIBRARY, library

CORRECTED = supervisor_cluster("os-name=ubuntu", "os-type=windows")


def attempt(scenario, playbook, *documents):
    file = scenario.folder / "attempt.yaml"
    file.write_text(as_yaml(*documents))
    return scenario.play(playbook, {"cni_cluster_file": file, "cni_ignore": "cni-still-managed"})


def errors(result):
    return {name for name, finding in result.findings.items() if finding["severity"] == "error"}


def test_os_name_windows_is_named_with_its_correction(scenario, host):
    assert host.file(scenario.variables["cni_report_file"]).is_file
    findings = {finding["id"]: finding for finding in scenario.report["findings"]}
    assert "pool np-1 to `os-type=windows`" in findings["os-image-selector"]["remedy"]
    assert not {"os-image-unresolved", "content-library-missing", "windows-cni-unsupported"} & set(findings)
    assert scenario.audit.writes(since=scenario.planes["supervisor"].ready_mark) == []


def test_calico_is_refused(scenario):
    result = attempt(scenario, "plan", bootstrap("calico*"), CORRECTED).failed("only with its own Antrea")
    assert "os-image-selector" not in errors(result)
    assert "Antrea, or drop np-1" in result.findings["windows-cni-unsupported"]["remedy"]


def test_the_library_is_named_until_it_is_attached(scenario):
    result = attempt(scenario, "doctor", CORRECTED).failed(f"{WINDOWS_LIBRARY} is not attached")
    assert errors(result) == {"content-library-missing"}
    assert "vSphere Namespace retail" in result.findings["content-library-missing"]["remedy"]
    scenario.api.apply(library(WINDOWS_LIBRARY, "retail"))
    assert errors(attempt(scenario, "plan", CORRECTED).ok()) == set()
