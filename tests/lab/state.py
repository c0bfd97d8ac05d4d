"""A cluster's objects in a form in which two ways of reaching them can be compared."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
from pathlib import Path

from tests.lab.client import Client, Object
from tests.lab.control_plane import ControlPlane
from tests.lab.playbook import Playbook

KINDS = (
    *("Namespace", "ServiceAccount", "ConfigMap", "Secret", "DaemonSet", "Deployment", "PodDisruptionBudget", "Lease"),
    *("ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding", "CustomResourceDefinition"),
    *("Installation", "APIServer", "IPPool", "IPAMConfig", "NetworkPolicy", "crd.projectcalico.org/v1/NetworkPolicy"),
)
# Counters of rollouts.
_HISTORY = ("deployment.kubernetes.io/revision", "deprecated.daemonset.template.generation")


def objects(api: Client, kinds: tuple[str, ...] = KINDS) -> dict[str, Object]:
    """By `Kind namespace/name`, less status, the revisions and what else only tells history."""
    found = {}
    for obj in (obj for kind in kinds for obj in api.list(kind)):
        meta = obj.pop("metadata")
        if not {"apiserver.kubernetes.io/identity", "podnet.cni/revision"} & meta.get("labels", {}).keys():
            obj.pop("status", None)
            obj["labels"] = meta.get("labels", {})
            obj["annotations"] = {key: text for key, text in meta.get("annotations", {}).items() if key not in _HISTORY}
            obj["finalizers"], obj["terminating"] = sorted(meta.get("finalizers", [])), "deletionTimestamp" in meta
            found[f"{obj['kind']} {meta.get('namespace', '')}/{meta['name']}"] = obj
    return found


def differences(one: dict[str, Object], other: dict[str, Object]) -> list[str]:
    return sorted(name for name in one.keys() | other.keys() if one.get(name) != other.get(name))


def pod_uids(api: Client) -> set[str]:
    return {pod["metadata"]["uid"] for pod in api.list("Pod")}


def kubectl(plane: ControlPlane, *arguments: object, text: str | None = None) -> str:
    """The real kubectl, as the user `lab`."""
    options = ["--kubeconfig", plane.kubeconfig("lab"), "--cache-dir", plane.folder / "kubectl"]
    command = [str(word) for word in (plane.bin / "kubectl", *options, *arguments)]
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def kill(run: Playbook) -> None:
    """SIGKILL for the run and its workers, so that nothing of it can tidy up."""
    run.process.send_signal(signal.SIGSTOP)
    for status in Path("/proc").glob("[0-9]*/status"):
        with contextlib.suppress(OSError):
            if f"\nPPid:\t{run.process.pid}\n" in status.read_text():
                os.kill(int(status.parent.name), signal.SIGKILL)
    run.process.kill()
    run.process.wait()
