"""doctor on the real API server, controller manager and scheduler. Kubelets and the operator are stand-ins."""

import gzip
import json
import tempfile
from pathlib import Path

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.engine.task import Task
from ansible_collections.podnet.cni.plugins.plugin_utils.entry.execute import execute
from ansible_collections.podnet.cni.plugins.plugin_utils.entry.steps import STEPS

from tests.lab import broken, seed, upstream
from tests.lab.client import ApiError, is_true, load_objects, new
from tests.lab.process import free_port, wait_for
from tests.lab.programs import ROOT

RBAC = ROOT / "roles/doctor/files"
ACCOUNT = "system:serviceaccount:kube-system:podnet-cni-doctor"
ENFORCE = "pod-security.kubernetes.io/enforce"


def doctor(plane, user=None, check=False, **variables):
    """The role's step, without the seconds that starting Ansible takes. Gives the report, with the screen's text."""
    variables = {"cni_timeout": 240, "cni_kubeconfig": plane and str(plane.kubeconfig()), **variables}
    variables |= {"cni_auth": {"impersonate_user": user}} if user else {}
    lines = []
    with tempfile.TemporaryDirectory() as scratch:
        host = Task(variables.get, Path(scratch), lines.append, lines.append, check_mode=check, environ={})
        report = execute(host, STEPS["doctor"])["report"]
    print("\n".join(lines))
    return {**report, "screen": "\n".join(lines)}


def found(report):
    return {finding["id"]: finding for finding in report["findings"] if finding["severity"] != "info"}


def assert_healthy(plane):
    since = plane.audit.mark()
    report = doctor(plane)
    assert (report["findings"], report["doctor"]["verdict"], report["error"]) == ([], "healthy", None)
    assert set(plane.audit.counts(since=since)) == {"get", "list"}
    assert len(report["screen"].splitlines()) <= 24


def remove(api, objects):
    for obj in objects:
        if obj["kind"] in ("DaemonSet", "Deployment"):
            api.delete(obj["kind"], obj["metadata"]["name"], obj["metadata"]["namespace"])


def may(plane, user, **attributes):
    spec = {"user": user, "resourceAttributes": attributes}
    return plane.api.request("POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", {"spec": spec})["status"][
        "allowed"
    ]


def antrea():
    labels = {"app": "antrea", "component": "antrea-agent"}
    containers = [{"name": "antrea-agent", "image": "registry.invalid/antrea/antrea-agent-ubuntu:v2.1.0"}]
    pod = {"hostNetwork": True, "tolerations": [{"operator": "Exists"}], "containers": containers}
    spec = {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod}}
    return new("DaemonSet", "antrea-agent", "kube-system", spec=spec)


def test_a_cluster_goes_from_no_cni_through_refusals_to_healthy_flannel_canal_and_antrea(lab):
    cluster = lab.cluster()
    api, plane = cluster.api, cluster.plane
    assert found(doctor(plane))["cni-missing"]["nodes"] == ["linux-0", "linux-1", "linux-2"]

    # The real admission plugin refuses, and the real DaemonSet controller reports it.
    flannel = load_objects(upstream.file("flannel/v0.28.9/kube-flannel.yml"))
    flannel[0]["metadata"]["labels"][ENFORCE] = "baseline"
    for obj in flannel:
        api.apply(obj)
    wait_for(lambda: api.list("Event", "kube-flannel", fieldSelector="reason=FailedCreate"), "a refusal")
    wait_for(lambda: all(node["spec"].get("podCIDR") for node in api.list("Node")), "node ranges")
    report = doctor(plane)
    assert set(found(report)) == {"pod-security", "flannel-network-mismatch"}
    assert "Set Network to 100.96.0.0/11" in found(report)["flannel-network-mismatch"]["remedy"]

    for file in ("rbac.yaml", "rbac-repair.yaml"):
        api.apply_file(RBAC / file)
    wait_for(lambda: may(plane, ACCOUNT, verb="patch", resource="namespaces"), "the role")
    report = doctor(plane, ACCOUNT, cni_repair=True, doctor_settle_seconds=1)
    assert set(found(report)) == {"flannel-network-mismatch"}, "which has no repair"
    assert api.get("Namespace", "kube-flannel")["metadata"]["labels"][ENFORCE] == "privileged"
    broken.apply_manifest(api, "flannel/v0.28.9/kube-flannel.yml", "100.96.0.0/11")
    broken.await_ready(api, "DaemonSet", "kube-flannel-ds", "kube-flannel", 3)
    wait_for(lambda: all(is_true(node, "Ready") for node in api.list("Node")))
    assert_healthy(plane)
    remove(api, flannel)

    canal = broken.apply_manifest(api, "calico/v3.32.1/canal.yaml", "100.96.0.0/11")
    broken.await_ready(api, "DaemonSet", "canal", "kube-system", 3)
    broken.await_ready(api, "Deployment", "calico-kube-controllers", "kube-system", 1)
    assert_healthy(plane)
    remove(api, canal)

    # A webhook whose Service has no pod, which the real API server fails to call.
    hook = {
        "name": "policy.example.com",
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "clientConfig": {"service": {"namespace": "policy", "name": "gate"}},
        "rules": [{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]}],
    }
    kind = "admissionregistration.k8s.io/v1/ValidatingWebhookConfiguration"
    api.apply(new(kind, "gate", webhooks=[hook]))
    wait_for(lambda: refuses_pods(api), "the webhook")
    api.apply(antrea())
    wait_for(lambda: api.list("Event", fieldSelector="reason=FailedCreate,involvedObject.name=antrea-agent"))
    (finding,) = found(doctor(plane)).values()
    assert finding["id"] == "webhook-blocks-cni"
    assert "In the ValidatingWebhookConfiguration gate, exempt kube-system" in finding["remedy"]
    api.delete(kind, "gate")
    wait_for(lambda: not refuses_pods(api), "the webhook to go")
    api.patch("DaemonSet", "antrea-agent", {"metadata": {"labels": {"try": "again"}}}, "kube-system")
    broken.await_ready(api, "DaemonSet", "antrea-agent", "kube-system", 3)
    assert_healthy(plane)


def refuses_pods(api):
    pod = new("Pod", "trial", "default", spec={"containers": [{"name": "app", "image": "registry.invalid/app"}]})
    try:
        return not api.request("POST", "/api/v1/namespaces/default/pods", pod, dryRun="All")
    except ApiError as error:
        return "failed calling webhook" in str(error)


@pytest.fixture(scope="module")
def calico(module_lab):
    """Installed by the collection and healthy, then with a past fault that makes doctor read all that it ever reads."""
    cluster = module_lab.cluster()
    cluster.play("install", {"cni_backup": False}).ok()
    assert_healthy(cluster.plane)
    cluster.api.create(broken.sandbox_event("web", "linux-1", broken.STALE + " (calling home)", seconds_ago=3000))
    return cluster


def test_the_shipped_rbac_suffices(calico):
    calico.api.apply_file(RBAC / "rbac.yaml")
    wait_for(lambda: may(calico.plane, ACCOUNT, verb="list", resource="services", namespace="kube-system"))
    report = doctor(calico.plane, ACCOUNT)
    assert (report["unchecked"], report["findings"], report["doctor"]["verdict"]) == ({}, [], "healthy")
    assert not may(calico.plane, ACCOUNT, verb="get", resource="secrets", namespace="kube-system")


def test_every_right_is_needed_and_its_lack_is_reported(calico):
    rules = [rule for obj in load_objects(RBAC / "rbac.yaml") for rule in obj.get("rules", [])]
    rights = [
        {**rule, "resources": [resource], "verbs": [verb]}
        for rule in rules
        for resource in rule["resources"]
        for verb in rule["verbs"]
        # The first is for native v3 CRDs, which this cluster lacks. The others are missed only beside a fault.
        if resource not in ("ipamconfigurations", "pods/log", "networkpolicies", "felixconfigurations")
        if not resource.startswith("bgp")
    ]
    assert {verb for right in rights for verb in right["verbs"]} == {"get", "list"}
    for index in range(len(rights)):
        name = f"lacking-{index}"
        calico.api.create(new("ClusterRole", name, rules=rights[:index] + rights[index + 1 :]))
        role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": name}
        calico.api.create(new("ClusterRoleBinding", name, roleRef=role, subjects=[{"kind": "User", "name": name}]))
    wait_for(lambda: may(calico.plane, name, verb="list", resource="nodes"))
    for index, right in enumerate(rights):
        report = doctor(calico.plane, f"lacking-{index}")
        if right["resources"][0] in ("caliconodestatuses", "clusterinformations"):
            # An account made from an earlier rbac.yaml lacks these, and must not start to fail.
            assert (report["doctor"]["verdict"], report["unchecked"]) == ("healthy", {}), right
            continue
        assert f"{right['verbs'][0]} {right['resources'][0]}" in " ".join(report["unchecked"].values()), right
        assert (report["doctor"]["verdict"], report["findings"], report["error"]) == ("incomplete", [], None), right
        assert "NOT CHECKED" in report["screen"] and "healthy" not in report["screen"]


def test_an_account_without_rights_is_told_that_nothing_was_checked(calico):
    report = doctor(calico.plane, "nobody")
    assert {part["state"] for part in report["doctor"]["components"]} == {"not checked"}
    assert {"cni-missing", "cni-token-stale", "image-pull", "ipam-leak"} < set(report["unchecked"])


def test_a_bundle_holds_no_secret_and_gives_the_same_diagnosis_with_no_cluster(calico, tmp_path):
    agent = antrea()
    agent["metadata"] |= {"name": "log-shipper", "annotations": {"note": "hunter2"}}
    agent["spec"]["template"]["spec"] |= {"nodeSelector": {"no": "node"}}
    agent["spec"]["template"]["spec"]["containers"][0] |= {"env": [{"name": "DB", "value": "hunter2"}]}
    calico.api.apply(agent)
    error = "{{ 6 * 7 }} https://bob:hunter2@proxy.invalid connection is unauthorized: Unauthorized"
    event = calico.api.create(broken.sandbox_event("web", "linux-2", error))
    file = tmp_path / "bundle.json.gz"
    try:
        live = calico.play("doctor", {"doctor_bundle_file": file}).failed("[cni-token-stale]", "{{ 6 * 7 }}")
    finally:
        calico.api.delete("Event", event["metadata"]["name"], "default")
    text = gzip.decompress(file.read_bytes()).decode()
    for secret in ("hunter2", calico.plane.tokens["admin"]):
        assert secret not in text + live.output + json.dumps(live.report)
    assert file.stat().st_mode & 0o777 == 0o600
    offline = doctor(None, doctor_from_bundle=str(file))
    assert live.findings["cni-token-stale"]["nodes"] == ["linux-2"]
    assert [offline[key] for key in ("findings", "doctor")] == [live.report[key] for key in ("findings", "doctor")]
    assert "cannot be repaired" in doctor(None, doctor_from_bundle=str(file), cni_repair=True)["error"]


def test_strict_affinity_is_repaired_with_the_shipped_rights(calico):
    for file in ("rbac.yaml", "rbac-repair.yaml"):
        calico.api.apply_file(RBAC / file)
    wait_for(lambda: may(calico.plane, ACCOUNT, verb="delete", resource="pods"), "the role")
    seed.add_node(calico.api, "windows-0", "198.51.100.110", os="windows")
    try:
        report = doctor(calico.plane, ACCOUNT, cni_repair=True, cni_backup=False)
    finally:
        calico.api.delete("Node", "windows-0")
    repairs = [(each["finding"], each["result"]) for each in report["doctor"]["repairs"]]
    assert repairs == [("windows-strict-affinity", "made")], report["error"]
    assert calico.api.get("IPAMConfig", "default")["spec"]["strictAffinity"] is True
    assert "windows-strict-affinity" not in found(report)


def test_an_install_that_times_out_names_the_cause(calico):
    calico.kubelet.fail_pulls("mirror.invalid", "429 Too Many Requests - Server message: toomanyrequests")
    calico.play("install", {"cni_registry": "mirror.invalid", "cni_wait": False, "cni_backup": False}).ok()
    wait_for(lambda: calico.api.list("Event", "calico-system", fieldSelector="reason=Failed"), "a failed pull")
    calico.play("install", {"cni_timeout": 1}).failed("[image-pull]", "mirror.invalid has reached its rate limit")


def test_repairs_go_node_by_node_stop_at_a_failure_and_report_a_recurrence(lab):
    plane, tokens = broken.microk8s(lab)
    for file in ("rbac.yaml", "rbac-repair.yaml"):
        plane.api.apply_file(RBAC / file)
    wait_for(lambda: may(plane, ACCOUNT, verb="delete", resource="pods"), "the role")

    def restarted(**variables):
        before = {node: pod["metadata"]["uid"] for node, pod in broken.calico_pods(plane.api).items()}
        report = doctor(plane, ACCOUNT, **{"cni_repair": True, "doctor_settle_seconds": 120, **variables})
        after = broken.calico_pods(plane.api)
        return report, [node for node in sorted(before) if after[node]["metadata"]["uid"] != before[node]]

    for node in ("node-0", "node-1", "node-2"):
        tokens.spoil(node)
    assert restarted(cni_ignore=["cni-token-stale"])[1] == []
    report, nodes = restarted(check=True)
    assert (nodes, [each["result"] for each in report["doctor"]["repairs"]]) == ([], ["planned"] * 3)

    tokens.incurable = {"node-1"}
    report, nodes = restarted()
    assert nodes == ["node-0", "node-1"]
    assert [each["result"] for each in report["doctor"]["repairs"]] == ["made", "failed", "not made"]
    assert "recurring" in report["error"] and "The lasting fix: upgrade to Calico v3.31.6" in report["error"]
    assert not plane.api.get("Lease", "podnet-cni", "kube-system")

    # A day later the events have expired, and the token of the node that was repaired goes stale again.
    for event in plane.api.list("Event", "default"):
        plane.api.delete("Event", event["metadata"]["name"], "default")
    tokens.spoil("node-0")
    report, nodes = restarted()
    finding = found(report)["cni-token-stale"]
    assert (nodes, finding["severity"], report["error"]) == (["node-0"], "warning", None)
    assert "it is recurring" in finding["summary"] and finding["remedy"].startswith("The lasting fix")


def test_a_cluster_whose_api_does_not_answer_yet_is_checked_from_its_management_cluster(lab):
    management = lab.management()
    management.add_cluster(pod_cidr="100.64.0.0/11")
    management.add_bootstrap()
    variables = {"cni_management_kubeconfig": str(management.kubeconfig), "cni_cluster_name": "windows-cluster"}
    without_secret = doctor(None, **variables)
    management.add_kubeconfig_secret(management.plane.kubeconfig(server=f"https://127.0.0.1:{free_port()}"))
    for report in (without_secret, doctor(None, **variables)):
        assert set(found(report)) == {"cidr-overlap"}
        assert report["unchecked"]["cni-missing"] == "there is no workload API to read"
