"""A running Calico of three nodes, and its objects, from a few words."""

from functools import cache

from ansible_collections.podnet.cni.plugins.plugin_utils.base.snapshot import Snapshot
from ansible_collections.podnet.cni.plugins.plugin_utils.base.templates import Templates
from ansible_collections.podnet.cni.plugins.plugin_utils.base.text import read_documents
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.calico import stored
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.catalog import PROVIDERS
from ansible_collections.podnet.cni.plugins.plugin_utils.providers.plan.provider import Files

from tests.lab import upstream
from tests.unit import planning

API = "crd.projectcalico.org/v1"
RANGE = "100.96.0.0/11"
TOR = {"name": "tor", "peerIP": "198.51.100.1", "asNumber": 65001}
DIGEST = "sha256:" + "1" * 64


def node(name, labels=None, notes=None, kernel="6.8.0", **info):
    made = planning.node(name, f"198.51.100.{ord(name)}", labels=labels)
    made["metadata"]["annotations"] = notes or {}
    made["status"]["nodeInfo"] = {"kernelVersion": kernel, "architecture": "amd64", **info}
    return made


def nodes(**last):
    """a and b are in the rack 1, and c, which the words are about, in the rack 2."""
    return [node("a", {"rack": "1"}), node("b", {"rack": "1"}), node("c", {"rack": "2"}, **last)]


def ippool(cidr=RANGE, name="default-ipv4-ippool", **spec):
    made = planning.ippool(cidr, name, **spec)
    made["metadata"]["labels"] = {"app.kubernetes.io/managed-by": "tigera-operator"}
    return made


def site(version="v3.32.1", encapsulation="IPIP", network=None, spec=None, **sources):
    pools = [planning.pool(name="default-ipv4-ippool", encapsulation=encapsulation)]
    calico = planning.installed(version, pools, network, **(spec or {}))
    return {**calico, "nodes": nodes(), "ippools": [ippool()], **sources}


def ours(kind, name, **spec):
    return stored.make(API, kind, name, spec)


def theirs(kind, name, **spec):
    return {"apiVersion": API, "kind": kind, "metadata": {"name": name}, "spec": spec}


def peers(*changes):
    return {"calico_bgp_peers": [TOR | each for each in changes or [{}]]}


def severities(finding_id, variables, live, described=None):
    return [finding.severity for finding in planning.findings(finding_id, variables, described, **live)]


@cache
def _manifest(version, name):
    return read_documents(str(upstream.manifest_source() / "calico" / version / name))


def written(variables, live, stage_name=""):
    """The wants of the role calico's stages whose names start so, each checked against the release's schema."""
    plan = planning.plan(variables, **live)
    files = Files(lambda file: _manifest(plan.cni.version, file.name), Templates(None), lambda _image: DIGEST)
    part, found = PROVIDERS["calico"].parts(plan)[1], []
    for stage in (each for each in (*part.stages, *part.later) if each.name.startswith(stage_name)):
        objects = stage.render(plan, files)
        for obj in objects:
            stage.validate(plan, files, obj)
        found += stage.reconcile(plan, objects, Snapshot(live))
    return found
