"""`make demo`: take examples/tkg-cluster.yaml from Antrea to Calico, on a control plane that runs on loopback."""

from __future__ import annotations

import argparse
import json
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

import yaml

from tests.lab import standin_release, upstream
from tests.lab.client import path_of
from tests.lab.lab import Lab
from tests.lab.nodes import cluster as nodes
from tests.lab.playbook import BIN, environment
from tests.lab.programs import ROOT, kubernetes_bin

RANGES = {"pod_cidr": "100.96.0.0/16", "service_cidr": "100.64.0.0/16"}  # the example's


class Console:
    """Runs commands in the demo's folder, showing each as one would type it."""

    def __init__(self, folder: Path, kubeconfig: Path, variables: Mapping[str, object]) -> None:
        self._folder = folder
        self._environment = environment(folder / "home", {"KUBECONFIG": kubeconfig})
        (folder / "demo.json").write_text(json.dumps(variables))

    def play(self, name: str, *arguments: str) -> None:
        self._run(BIN / "ansible-playbook", f"podnet.cni.{name}", "-e", "@demo.json", *arguments)

    def kubectl(self, *arguments: str) -> None:
        self._run(kubernetes_bin() / "kubectl", *arguments)

    def _run(self, program: Path, *arguments: str) -> None:
        print(f"\n$ {program.name} {shlex.join(arguments)}", flush=True)
        run = subprocess.run([program, *arguments], cwd=self._folder, env=self._environment, stdin=subprocess.DEVNULL)
        if run.returncode:
            sys.exit(f"The demo stopped: {program.name} ended with {run.returncode}.")


def say(text: str) -> None:
    print(f"\n### {text}", flush=True)


def release(folder: Path) -> dict[str, object]:
    try:
        return {"cni_manifest_source": str(upstream.manifest_source())}
    except upstream.Unavailable as reason:
        say(f"Using a small stand-in Calico release, not upstream's manifests: {reason}")
        return standin_release.write(folder / "stand-in-release")


def tell_the_story(console: Console) -> None:
    say("1. Rewrite the Cluster so that TKG installs no CNI")
    console.play("prepare", "--diff")
    say("2. The cluster comes up with no CNI, so its nodes cannot run pods")
    console.kubectl("get", "nodes")
    say("3. Install Calico")
    console.play("install")
    console.kubectl("get", "nodes")
    console.kubectl("get", "pods", "--all-namespaces")
    console.kubectl("get", "tigerastatus")
    say("4. A second run changes nothing")
    console.play("install")


def on_stand_in_nodes(lab: Lab, variables: Mapping[str, object]) -> None:
    say("Starting a real etcd, API server, controller manager and scheduler. Operator and kubelets are stand-ins.")
    tell_the_story(Console(lab.folder, lab.cluster("demo", **RANGES).kubeconfig, variables))


def on_real_nodes(lab: Lab, variables: Mapping[str, object]) -> None:
    say("Starting a real control plane, registry and three nodes. The operator and Calico's agent are stand-ins.")
    cluster = nodes.start(lab, Path(str(variables["cni_manifest_source"])))
    config = cluster.api.request("GET", path_of("ConfigMap", "kubeadm-config", "kube-system"))
    settings = yaml.safe_load(config["data"]["ClusterConfiguration"]) | {"clusterName": "demo"}
    cluster.api.update(config | {"data": {"ClusterConfiguration": yaml.safe_dump(settings)}})
    variables = {**variables, **cluster.variables, "calico_encapsulation": "VXLAN"}
    console = Console(lab.folder, Path(str(variables["cni_kubeconfig"])), variables)
    tell_the_story(console)
    say("5. Prove that traffic flows")
    console.play("verify")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stand-in-nodes", action="store_true", help="even where real nodes can run")
    obstacle = "--stand-in-nodes was given" if parser.parse_args().stand_in_nodes else nodes.why_unavailable()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("The demo was stopped."))
    with tempfile.TemporaryDirectory(prefix="podnet-demo-") as name, Lab(Path(name)) as lab:
        shutil.copyfile(ROOT / "examples/tkg-cluster.yaml", lab.folder / "cluster.yaml")
        variables = {"cni_cluster_file": "cluster.yaml", **release(lab.folder)}
        if obstacle:
            on_stand_in_nodes(lab, variables)
            say(f"Pod traffic was not tested: {obstacle}.")
        else:
            on_real_nodes(lab, variables)
    say("Done. The servers are stopped and their files removed.")


if __name__ == "__main__":
    main()
