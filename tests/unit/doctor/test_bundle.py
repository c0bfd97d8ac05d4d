"""Support bundles: what they leave out, that they read back, and what is said of a bad one."""

import gzip
import json

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.errors import CniError
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.facts import MachinePool, Proxy
from ansible_collections.podnet.cni.plugins.plugin_utils.operations.doctor import bundle

from tests.lab.broken import STALE
from tests.unit.doctor.scenes import ids, node, sandbox, scene, workload
from tests.unit.planning import cluster, kubeadm_config

SECRET = "hunter2-0123456789"


@pytest.fixture
def saved(tmp_path):
    described = cluster(
        proxy=Proxy("http://proxy.invalid", None, ("*",)),
        pools=(MachinePool("md-0", 2),),
        defaulted=frozenset({"cni"}),
    )
    found = scene(workload(env={"CALICO_MANAGE_CNI": "false"}), cluster=described, warnings=[sandbox("b", STALE)])
    bundle.write(tmp_path / "bundle.json", found)
    return tmp_path / "bundle.json", found


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_reads_back_however_it_was_saved_on_the_way(saved, encoding):
    path, found = saved
    path.write_bytes(json.dumps(json.loads(path.read_text()), indent=2).replace("\n", "\r\n").encode(encoding))
    again = bundle.diagnose(path)
    assert (again.findings, again.facts.cluster, again.unchecked) == (found.findings, found.facts.cluster, {})
    assert ids(again) == ["cni-token-stale"]


def test_a_source_that_an_older_bundle_lacks_is_not_checked(saved):
    document = json.loads(saved[0].read_text())
    del document["live"]["objects"]["ipam_blocks"], document["cluster"]["service_domain"]
    saved[0].write_text(json.dumps(document))
    assert bundle.diagnose(saved[0]).unchecked == {"ipam-leak": "the bundle does not hold ipam_blocks"}


def test_secrets_are_removed_wherever_people_leave_them(tmp_path):
    variables = {
        "DATABASE": SECRET,
        "CALICO_ETCD_PASSWORD": SECRET,
        "HTTPS_PROXY": f"http://bob:{SECRET}@proxy.invalid:3128",
        "http_proxy": f"bob:{SECRET}@proxy.invalid:3128",
        "CNI_NETWORK_CONFIG": json.dumps({"plugins": [{"policy": {"k8s_auth_token": SECRET}}]}),
        "IP_AUTODETECTION_METHOD": "interface=eth0",
    }
    agent, application = workload(env=variables), workload("shipper", env={"CALICO_LOOKALIKE": SECRET})
    agent["metadata"]["annotations"] = {"kubectl.kubernetes.io/last-applied-configuration": SECRET}
    agent["spec"]["template"]["spec"]["containers"][0] |= {
        "command": ["sh", "-c", f"login bob {SECRET}"],
        "args": [f"--etcd-password={SECRET}", "--token", SECRET, "--iface=eth1"],
        "livenessProbe": {"httpGet": {"httpHeaders": [{"name": "X-Key", "value": SECRET}]}},
    }
    config = kubeadm_config()
    config[0]["data"]["ClusterConfiguration"] += (
        f"apiServer: {{extraArgs: [{{name: oidc-client-secret, value: {SECRET}}}], "
        f"extraEnvs: [{{name: ANY, value: {SECRET}}}]}}\nscheduler: {{extraArgs: {{some-token: {SECRET}}}}}\n"
    )
    server = node("a")
    server["metadata"]["annotations"] = {"k3s.io/node-args": json.dumps(["agent", "--token", SECRET]), "x": SECRET}
    said = (
        f"https://s3.invalid/blob?X-Amz-Signature={SECRET}&x=1 Authorization: Bearer {SECRET} "
        f"eyJhbGciOiJSUzI1NiJ9.{SECRET}.abc -----BEGIN RSA PRIVATE KEY-----\n{SECRET}\n-----END RSA PRIVATE KEY----- "
    )
    net_conf = {"net-conf.json": json.dumps({"Network": "100.96.0.0/11", "Backend": {"PSK": SECRET}})}
    found = scene(
        agent,
        daemonsets=[agent, application],
        nodes=[server],
        kubeadm_config=config,
        warnings=[sandbox("a", said + STALE)],
        flannel_config=[{"metadata": {"name": "kube-flannel-cfg"}, "data": net_conf}],
    )
    bundle.write(tmp_path / "bundle.gz", found)
    text = gzip.decompress((tmp_path / "bundle.gz").read_bytes()).decode()
    assert SECRET not in text
    assert all(kept in text for kept in ("interface=eth0", "--iface=eth1", "proxy.invalid:3128", "podSubnet"))
    assert bundle.diagnose(tmp_path / "bundle.gz").findings == found.findings


@pytest.mark.parametrize(
    ("spoil", "phrase"),
    [
        (lambda data: data[:200], "cut short"),
        (lambda data: gzip.compress(data)[:200], "cut short"),
        (lambda data: b"", "is not JSON"),
        (lambda data: b"[" * 100_000, "is not JSON"),
        (lambda data: b'{"format_version": 1, "findings": []}', "is not a support bundle"),
        (lambda data: data.replace(b'"format_version":1', b'"format_version":2'), "Upgrade the collection"),
        (lambda data: data.replace(b'"taken_at"', b'"at"'), "lacks the field 'taken_at'"),
        (lambda data: data.replace(b'"warnings":[', b'"warnings":[7,'), "has been changed"),
    ],
)
def test_a_bad_bundle_gets_a_message_that_names_it(saved, spoil, phrase):
    saved[0].write_bytes(spoil(saved[0].read_bytes()))
    with pytest.raises(CniError, match=f"bundle.json.*{phrase}"):
        bundle.diagnose(saved[0])


def test_one_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "MAX_BYTES", 1 << 20)
    (tmp_path / "big.gz").write_bytes(gzip.compress(b" " * (2 << 20)))
    with pytest.raises(CniError, match="limit of 1 MiB"):
        bundle.diagnose(tmp_path / "big.gz")


def test_paths_that_cannot_be_used_name_their_variable(saved):
    with pytest.raises(CniError, match=r"Cannot read .*doctor_from_bundle"):
        bundle.diagnose(saved[0].with_name("absent"))
    with pytest.raises(CniError, match=r"Cannot write .*doctor_bundle_file"):
        bundle.write(saved[0] / "below-a-file", saved[1])
