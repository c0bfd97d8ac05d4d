"""The inventory plugin on a real management cluster, and playbooks over what it lists."""

import json
import subprocess

import pytest
import yaml

from tests.lab import upstream, web
from tests.lab.playbook import BIN, environment
from tests.lab.process import free_port

CLUSTERS = ["blue.team-a", "blue.team-b", "lost.team-b", "old.team-a"]
SECRET = "proxy-password-4711"


def node(name, address, system):
    fields = "architecture bootID containerRuntimeVersion kernelVersion kubeProxyVersion kubeletVersion machineID"
    info = {**dict.fromkeys([*fields.split(), "osImage", "systemUUID"], "x"), "operatingSystem": system}
    addresses = [{"type": "InternalIP", "address": item} for item in ("fe80::1", address)]
    return {"metadata": {"name": name, "labels": {}}, "status": {"addresses": addresses, "nodeInfo": info}}


@pytest.fixture(scope="module")
def management(module_lab):
    """Two clusters called blue, whose Windows nodes share a name and an address."""
    management = module_lab.management()
    for namespace, env in (("team-a", "staging"), ("team-b", "prod")):
        management.add_cluster("blue", namespace, windows=int(env == "prod"), labels={"env": env})
        management.add_bootstrap("blue", namespace)
        nodes = [node("cp", "198.51.100.10", "linux"), node("win", "198.51.100.110", "windows")]
        management.add_machines(nodes, "blue", namespace)
    management.add_cluster("lost", "team-b", labels={"env": "prod"})
    management.add_bootstrap("lost", "team-b")
    management.add_cluster("old", "team-a", cni="antrea", labels={"env": "retired"})
    management.add_bootstrap("old", "team-a", "antrea")
    proxy = {"name": "proxy", "value": {"httpProxy": f"http://user:{SECRET}@proxy.example.com"}}
    topology = {"variables": [{"name": "cni", "value": "antrea"}, proxy], "version": "v1.26.5+{{ 6 * 7 }}"}
    change = {"metadata": {"annotations": {"note": SECRET}}, "spec": {"topology": topology}}
    management.api.patch("cluster.x-k8s.io/v1beta1/Cluster", "old", change, "team-a")
    management.add_cluster("mgmt", "tkg-system", labels={"cluster-role.tkg.tanzu.vmware.com/management": ""})
    return management


@pytest.fixture
def source(management, tmp_path):
    def write(file="clusters.yml", **options):
        options = {"plugin": "podnet.cni.clusters", "kubeconfig": str(management.kubeconfig), **options}
        (tmp_path / file).write_text(yaml.safe_dump({key: value for key, value in options.items() if value}))
        return tmp_path / file

    return write


def run_inventory(file, *args, env=None):
    env = environment(file.parent / "home", {"ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED": 1, **(env or {})})
    command = [BIN / "ansible-inventory", "--list", "-i", file, *args]
    return subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)


def listed(file, *args, env=None):
    """The groups' hosts, and the hosts' variables."""
    done = run_inventory(file, *args, env=env)
    assert done.returncode == 0, done.stderr
    data = json.loads(done.stdout, object_hook=lambda item: item.get("__ansible_unsafe", item))
    return {name: group["hosts"] for name, group in data.items() if "hosts" in group}, data["_meta"]["hostvars"]


def test_clusters_and_nodes_are_hosts_in_groups(management, source):
    since = management.audit.mark()
    constructed = {
        "compose": {"calico_mtu": "1400 if cni_cluster.windows else ''"},
        "groups": {"canaries": "cni_cluster.labels.env == 'staging'"},
        "keyed_groups": [{"key": "cni_cluster.labels.env", "prefix": "env"}],
    }
    groups, hosts = listed(source(nodes=True, strict=True, **constructed))
    assert {name: sorted(members) for name, members in groups.items()} == {
        "cni_clusters": CLUSTERS,
        "cni_class_tkg_vsphere_default_v1_1_0": CLUSTERS,
        "cni_namespace_team_a": ["blue.team-a", "old.team-a"],
        "cni_namespace_team_b": ["blue.team-b", "lost.team-b"],
        "cni_bundled_none": CLUSTERS[:3],
        "cni_bundled_antrea": ["old.team-a"],
        "cni_with_windows": ["blue.team-b"],
        "cni_linux_only": ["blue.team-a", "lost.team-b", "old.team-a"],
        "cni_linux_nodes": ["cp.blue.team-a", "cp.blue.team-b"],
        "cni_windows_nodes": ["win.blue.team-a", "win.blue.team-b"],
        "canaries": ["blue.team-a"],
        "env_staging": ["blue.team-a"],
        "env_prod": ["blue.team-b", "lost.team-b"],
        "env_retired": ["old.team-a"],
    }
    assert str(hosts["blue.team-b"]["calico_mtu"]) == "1400"
    assert hosts["blue.team-b"]["cni_cluster"]["pod_cidrs"] == ["100.96.0.0/11"]
    assert hosts["win.blue.team-b"] == {
        "ansible_host": "198.51.100.110",
        "cni_cluster_host": "blue.team-b",
        "cni_node_name": "win",
    }
    assert "{{" not in json.dumps(hosts["old.team-a"]["cni_cluster"]["kubernetes_version"])
    requests = management.audit.requests(since=since)
    assert [request.uri for request in requests if request.name] == [], "nothing is read cluster by cluster"


def test_selectors_and_a_second_source(source):
    first = source(label_selector="env in (prod, staging)", namespaces=["team-a"])
    second = source("second.yml", namespaces=["tkg-system"], include_management=True, suffix=".east")
    assert listed(first, "-i", second)[0]["cni_clusters"] == ["blue.team-a", "mgmt.tkg-system.east"]
    assert "Give one of the two a `suffix`" in " ".join(run_inventory(first, "-i", source("all.yml")).stderr.split())


def test_the_cache_answers_alone_and_holds_no_secret(management, source, tmp_path):
    cache = {"cache": True, "cache_plugin": "ansible.builtin.jsonfile", "cache_connection": str(tmp_path / "cache")}
    first = listed(source(**cache))
    since = management.audit.mark()
    assert listed(source(**cache)) == first
    assert management.audit.requests(since=since) == []
    kept = "".join(file.read_text() for file in (tmp_path / "cache").iterdir()) + json.dumps(first)
    assert "team-b" in kept and SECRET not in kept and management.plane.tokens["admin"] not in kept
    assert listed(source(label_selector="env=staging", **cache))[0]["cni_clusters"] == ["blue.team-a"]


@pytest.mark.parametrize(
    ("options", "phrase"),
    [
        ({"label_selectors": "env=prod"}, "There is no option label_selectors. Did you mean label_selector?"),
        ({"label_selector": "env in prod"}, "unable to parse requirement"),
        ({"kubeconfig": "nobody"}, "Set `namespaces` to those that this account may read"),
    ],
)
def test_mistakes_are_explained(management, source, options, phrase):
    if "kubeconfig" in options:
        options = {"kubeconfig": str(management.plane.kubeconfig("nobody"))}
    done = run_inventory(source(**options))
    assert done.returncode and phrase in " ".join(done.stderr.split()) and "Traceback" not in done.stderr


def test_a_source_that_fails_leaves_no_fallback_on_localhost(source, lab):
    run = lab.play("plan", inventory=source(kubeconfig="missing"))
    assert "no hosts matched" in run.output and run.recap == {}


def test_install_over_the_fleet_with_one_cluster_unreachable(management, source, lab, tmp_path):
    """The management cluster comes from K8S_AUTH_*, as under AWX, and must not be taken for a workload cluster."""
    clusters = {namespace: lab.cluster("blue", running=False) for namespace in ("team-a", "team-b")}
    for namespace, cluster in clusters.items():
        management.add_kubeconfig_secret(cluster.kubeconfig, "blue", namespace)
    nowhere = clusters["team-a"].plane.kubeconfig(server=f"https://127.0.0.1:{free_port()}")
    management.add_kubeconfig_secret(nowhere, "lost", "team-b")
    inventory = source(kubeconfig=None, label_selector="env!=retired", compose={"cni_timeout": "300"})
    (tmp_path / "host_vars").mkdir()
    (tmp_path / "host_vars/blue.team-a.yml").write_text("calico_mtu: 1300")
    (tmp_path / "host_vars/blue.team-b.yml").write_text("cni_windows: false")
    (tmp_path / "host_vars/lost.team-b.yml").write_text("cni_timeout: 1")
    plane, downloads, since = management.plane, [], management.audit.mark()
    env = {
        "K8S_AUTH_HOST": plane.url,
        "K8S_AUTH_API_KEY": plane.tokens["admin"],
        "K8S_AUTH_SSL_CA_CERT": plane.authority.cert,
    }
    with web.serve(web.files(upstream.manifest_source(), downloads)) as port:
        variables = {"cni_manifest_source": f"http://127.0.0.1:{port}", "calico_version": "v3.26.1", "cni_wait": False}
        run = lab.play("install", variables, inventory=inventory, env=env)

    run.failed("install on 3 clusters: 2 ok, 1 failed")
    assert [host for host, counts in run.recap.items() if counts["failed"]] == ["lost.team-b"]
    networks = [cluster.api.get("Installation", "default")["spec"]["calicoNetwork"] for cluster in clusters.values()]
    assert [network.get("mtu") for network in networks] == [1300, None]
    assert downloads == ["/calico/v3.26.1/tigera-operator.yaml"]
    assert management.audit.writes(since=since) == []
