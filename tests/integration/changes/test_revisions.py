"""Revisions, a site's edits and cni_exact, on API servers where no pod runs."""

import base64
import json
import random

import pytest

from tests.integration.changes.steps import AGENTS, install, objects, ok, revisions, step
from tests.lab import state
from tests.lab.client import new

QUICK = {"cni_wait": False}
BACK = {"cni_wait": False, "cni_confirm": True}
OLD = {
    "calico": {"calico_version": "v3.29.7"},
    "canal": {"calico_version": "v3.29.7"},
    "flannel": {"flannel_version": "v0.22.0"},
}
NEW = {"calico_version": "v3.32.1", "flannel_version": "v0.28.9"}
TOLERATIONS = [[{"operator": "Exists"}], [{"operator": "Exists"}, {"key": "a", "operator": "Exists"}]]
OVERLAY = {
    "flannel_mtu": [1400, 1300],
    "flannel_interface": ["eth1", "kubernetes-internal-ip", "can-reach=198.51.100.1"],
    "flannel_port": [8475, 4789],
    "flannel_tolerations": TOLERATIONS,
    "flannel_node_selector": [{"kubernetes.io/arch": "amd64"}],
    "flannel_max_unavailable": ["2", "10%"],
    "flannel_image_pull_secrets": ["a", "b,c"],
    "cni_registry": ["one.example", "two.example/x"],
}
SETTINGS = {
    "flannel": OVERLAY,
    "canal": OVERLAY,
    "calico": {
        "calico_mtu": [1400, 1300],
        "calico_address_detection": ["first-found", "interface=eth.*", "can-reach=198.51.100.1"],
        "calico_nat_outgoing": [False, True],
        "calico_node_selector": [{"kubernetes.io/arch": "amd64"}],
        "calico_control_plane_tolerations": TOLERATIONS,
        "calico_installation_override": [{"nodeMetricsPort": 9091}, {"nodeMetricsPort": None}],
        "cni_registry": ["one.example", "two.example/x"],
        "tigera_operator_registry": ["one.example"],
        "cni_api_endpoint": ["203.0.113.10:6443", "203.0.113.11:6443"],
    },
}


@pytest.fixture(params=list(SETTINGS))
def installed(request, lab):
    cluster = lab.cluster(running=False)
    for index, node in enumerate(cluster.api.list("Node")):
        cluster.api.patch("Node", node["metadata"]["name"], {"spec": {"podCIDR": f"100.96.{index}.0/24"}})
    install(cluster, request.param, QUICK | OLD[request.param])
    return cluster, request.param


def test_rollback_gives_back_each_earlier_state_of_a_random_history(installed):
    cluster, provider = installed
    api, chance, history = cluster.api, random.Random(f"12 {provider}"), {}
    assert "This cluster has no revision" in step(cluster, "rollback", BACK)["msg"]
    for _ in range(6):
        before, count = objects(api), len(revisions(api))
        names = chance.sample(sorted(SETTINGS[provider]), 3)
        if install(cluster, provider, QUICK | {name: chance.choice(SETTINGS[provider][name]) for name in names}):
            history[count + 1] = before
    assert len(history) >= 4
    count = len(revisions(api))
    assert not install(cluster, provider, QUICK) and len(revisions(api)) == count

    stored = [
        int(each["metadata"]["name"].rpartition("-")[2])
        for each in api.list("Secret", labelSelector="podnet.cni/revision")
    ]
    for number in sorted(chance.sample([each for each in history if each in stored], 3), reverse=True):
        assert ok(step(cluster, "rollback", BACK | {"rollback_revision": number}))["changed"]
        assert state.differences(history[number], objects(api)) == [], number
        assert not ok(step(cluster, "rollback", BACK))["changed"]
        assert not install(cluster, provider, QUICK)


def edit(cluster, kind, name, namespace, *operations):
    patch = json.dumps([{"op": op, "path": path, "value": value} for op, path, value in operations])
    state.kubectl(cluster.plane, "patch", kind, name, "-n", namespace, "--type=json", "--patch", patch)


POD, RULE = "/spec/template/spec", {"apiGroups": ["example.com"], "resources": ["things"], "verbs": ["get"]}
ROLE_OF = {"calico": "tigera-operator", "canal": "calico-node", "flannel": "flannel"}


def test_a_sites_edits_survive_a_plain_run_and_an_upgrade_and_exact_undoes_them(installed):
    cluster, provider = installed
    api = cluster.api
    kind, (name, namespace) = (
        ("Deployment", ("tigera-operator",) * 2) if provider == "calico" else ("DaemonSet", AGENTS[provider])
    )

    def pod():
        return api.get(kind, name, namespace)["spec"]["template"]["spec"]

    def seen():
        container = pod()["containers"][0]
        values = {each["name"]: each.get("value") for each in container["env"]}
        own = {
            "calico": lambda: (pod()["dnsPolicy"], container["imagePullPolicy"], len(container["envFrom"])),
            "canal": lambda: (values["FELIX_DEFAULTENDPOINTTOHOSTACTION"], container["livenessProbe"]["periodSeconds"]),
            "flannel": lambda: (container["securityContext"]["privileged"], "edge" in str(pod()["affinity"])),
        }
        return RULE in api.get("ClusterRole", ROLE_OF[provider])["rules"], own[provider]()

    untouched, first = seen(), f"{POD}/containers/0"
    action = [each["name"] for each in pod()["containers"][0]["env"]] + ["FELIX_DEFAULTENDPOINTTOHOSTACTION"]
    terms = f"{POD}/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms/0"
    edits = {
        "calico": [
            ("replace", f"{POD}/dnsPolicy", "Default"),
            ("replace", f"{first}/imagePullPolicy", "Always"),
            ("add", f"{first}/envFrom/-", {"configMapRef": {"name": "site"}}),
        ],
        "canal": [
            ("replace", f"{first}/env/{action.index(action[-1])}/value", "DROP"),
            ("replace", f"{first}/livenessProbe/periodSeconds", 33),
        ],
        "flannel": [
            ("replace", f"{first}/securityContext/privileged", True),
            ("add", f"{terms}/matchExpressions/-", {"key": "edge", "operator": "DoesNotExist"}),
        ],
    }
    edit(cluster, kind, name, namespace, *edits[provider])
    edit(cluster, "ClusterRole", ROLE_OF[provider], "default", ("add", "/rules/-", RULE))
    edited, since = seen(), cluster.audit.mark()
    assert all(one != other for one, other in zip((edited[0], *edited[1]), (untouched[0], *untouched[1]), strict=True))

    assert not install(cluster, provider, QUICK)
    assert cluster.audit.writes(since=since) == []
    assert install(cluster, provider, QUICK | NEW)
    assert seen() == edited
    assert not install(cluster, provider, QUICK)

    mtu = {"calico_mtu": 1400, "flannel_mtu": 1400, "cni_registry": "r.example"}
    exact = QUICK | {"cni_exact": True}
    assert install(cluster, provider, exact) and seen() == untouched
    plain = objects(api)
    assert install(cluster, provider, QUICK | mtu) and install(cluster, provider, exact)
    assert "1400" not in str(objects(api)) and "1450" not in str(objects(api)) and "r.example" not in str(objects(api))
    assert len(objects(api)) == len(plain)
    assert not install(cluster, provider, exact)


def test_what_is_never_stored_or_undone(lab):
    cluster = lab.cluster(running=False, pod_cidr="100.96.0.0/11")
    api, login = cluster.api, {"cni_registry": "r.example", "cni_registry_username": "bob"}
    first = QUICK | login | {"calico_version": "v3.29.7", "cni_pod_cidrs": "100.96.0.0/12"}
    install(cluster, "calico", first | {"cni_registry_password": "hunter2"})

    # An upgrade that has not come up can be undone, and its CRDs stay.
    ok(step(cluster, "tigera_operator", first | NEW | {"cni_registry_password": "hunter3"}))
    (secret,) = api.list("Secret", labelSelector="podnet.cni/revision")
    stored = base64.b64decode(secret["data"]["revision.json"]).decode()
    assert '"format_version": 1' in stored and "openAPIV3Schema" not in stored and ".dockerconfigjson" not in stored
    crd = api.get("CustomResourceDefinition", "installations.operator.tigera.io")["spec"]
    assert "the cluster at" in step(cluster, "rollback", BACK | {"cni_confirm": "another"})["msg"]
    assert "cni_confirm: true" in step(cluster, "rollback", QUICK)["msg"]
    since = cluster.audit.mark()
    assert ok(step(cluster, "rollback", QUICK, check=True))["changed"] and cluster.audit.writes(since=since) == []
    result = ok(step(cluster, "rollback", BACK | {"cni_confirm": "windows-cluster"}))
    assert "keeps its new data" in result["report"]["warnings"][0]
    assert "v1.36.16" in str(api.get("Deployment", "tigera-operator", "tigera-operator")["spec"])
    install(cluster, "calico", QUICK)
    assert api.get("CustomResourceDefinition", "installations.operator.tigera.io")["spec"] == crd

    # A pool in use stays.
    install(cluster, "calico", QUICK | {"cni_pod_cidrs": "100.96.0.0/12,100.112.0.0/16"})
    block = {"cidr": "100.112.0.0/26", "allocations": [], "unallocated": [], "attributes": [], "strictAffinity": False}
    api.create(
        {"apiVersion": "crd.projectcalico.org/v1", "kind": "IPAMBlock", "metadata": {"name": "b"}, "spec": block}
    )
    assert "pool 100.112.0.0/16, which is in use" in step(cluster, "rollback", BACK)["msg"]

    # A site's objects are named, the revisions go with Calico, and its CRDs bar an older release.
    api.create(new("Namespace", "calico-system"))
    api.create(new("Secret", "bgp-password", "calico-system", stringData={"a": "b"}))
    api.create(new("ConfigMap", "bird-templates", "tigera-operator", data={"a": "b"}))
    report = ok(step(cluster, "uninstall", BACK))["report"]
    assert ["Secret calico-system/bgp-password"] in [finding["evidence"] for finding in report["findings"]]
    assert api.get("ConfigMap", "bird-templates", "tigera-operator") and revisions(api) == []
    assert "[downgrade]" in step(cluster, "tigera_operator", QUICK | {"calico_version": "v3.26.1"})["msg"]


def test_an_account_without_secrets_gets_a_warning_and_a_backup_that_restores(lab):
    cluster = lab.cluster(running=False)
    install(cluster, "calico", QUICK | OLD["calico"])
    before = objects(cluster.api)
    core = ["namespaces", "configmaps", "serviceaccounts", "nodes", "pods", "services"]
    groups = ["apps", "apiextensions.k8s.io", "coordination.k8s.io", "networking.k8s.io", "rbac.authorization.k8s.io"]
    groups += ["operator.tigera.io", "crd.projectcalico.org", "policy.networking.k8s.io"]
    rules = [
        {"apiGroups": [""], "resources": core, "verbs": ["*"]},
        {"apiGroups": groups, "resources": ["*"], "verbs": ["*"]},
    ]
    cluster.api.create(new("ClusterRole", "no-secrets", rules=rules))
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "no-secrets"}
    cluster.api.create(
        new("ClusterRoleBinding", "no-secrets", roleRef=role, subjects=[{"kind": "User", "name": "bob"}])
    )
    change = {
        "calico_mtu": 1400,
        "calico_address_detection": "interface=eth.*",
        "cni_auth": {"impersonate_user": "bob"},
    }

    report = ok(step(cluster, "calico", QUICK | change))["report"]

    assert [text for text in report["warnings"] if text.startswith("No revision is stored")]
    state.kubectl(cluster.plane, "apply", "--server-side", "--force-conflicts", "-f", report["backup"])
    state.kubectl(cluster.plane, "replace", "-f", report["backup"])
    assert [name for name in state.differences(before, objects(cluster.api)) if "no-secrets" not in name] == []
