from tests.lab import broken
from tests.lab.client import is_true


def test_only_that_nodes_pod_was_restarted_and_only_once(scenario):
    before, after = scenario.variables["pods_before"], broken.calico_pods(scenario.api)
    assert [node for node in before if after[node]["metadata"]["name"] != before[node]] == ["node-1"]
    writes = [(write.verb, write.name) for write in scenario.audit.writes() if write.resource != "leases"]
    assert writes == [("delete", before["node-1"]), ("patch", after["node-1"]["metadata"]["name"])]


def test_the_waiting_pod_runs_and_the_cluster_is_healthy(scenario):
    assert [is_true(pod, "Ready") for pod in scenario.api.list("Pod", "default")] == [True]
    report = scenario.report
    assert (report["cluster"]["kind"], report["findings"], report["doctor"]["verdict"]) == ("microk8s", [], "healthy")


def test_when_it_comes_back_it_is_reported_as_recurring_with_the_lasting_fix(scenario):
    scenario.api.create(broken.sandbox_event("later", "node-1", broken.STALE))
    since = scenario.audit.mark()
    finding = scenario.play("doctor", {"cni_repair": "false"}).failed("it is recurring").findings["cni-token-stale"]
    pod = broken.calico_pods(scenario.api)["node-1"]["metadata"]["name"]
    assert finding["nodes"] == ["node-1"]
    assert f"kubectl -n kube-system delete pod {pod}" in finding["remedy"]
    assert "The lasting fix: upgrade to Calico v3.31.6" in finding["remedy"]
    assert scenario.audit.writes(since=since) == []
