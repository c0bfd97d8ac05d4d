"""A Cluster API Cluster's machines: its pools, and how long they may stay NotReady."""

from __future__ import annotations

import re

from .documents import beside, referred, written_name
from .facts import MachinePool
from .fields import Field

OS_IMAGE_SELECTOR = "run.tanzu.vmware.com/resolve-os-image"

_SELECTS_WINDOWS = re.compile(
    r"(?:^|,)\s*os-(?:name|type)\s*(?:==?\s*|\sin\s*\(\s*)windows[\w.-]*\s*\)?\s*(?:,|$)", re.I
)
_SECONDS = {"h": 3600, "m": 60, "s": 1}


def selects_windows(selector: str | None) -> bool:
    return bool(_SELECTS_WINDOWS.search(selector or ""))


def topology_pool(name: str, entry: Field) -> MachinePool:
    selector = entry.at("metadata.annotations")[OS_IMAGE_SELECTOR].text()
    windows = selects_windows(selector) or "windows" in entry["class"].written().lower()
    return MachinePool(name, entry["replicas"].number(), windows, selector, entry["class"].text())


def control_plane(cluster: Field, documents: list[Field]) -> MachinePool | None:
    if cluster.at("spec.topology"):
        return topology_pool("control-plane", cluster.at("spec.topology.controlPlane"))
    plane = referred(cluster, documents, cluster.at("spec.controlPlaneRef"))
    return MachinePool("control-plane", plane.at("spec.replicas").number()) if plane else None


def worker_pools(cluster: Field, documents: list[Field]) -> tuple[MachinePool, ...]:
    """The topology's pools, then those that are objects of their own."""
    pools = [topology_pool(entry["name"].written(), entry) for entry in _topology_workers(cluster)]
    for pool in (*_owned(cluster, documents, "MachineDeployment"), *_owned(cluster, documents, "MachinePool")):
        if "topology.cluster.x-k8s.io/owned" not in pool.at("metadata.labels"):
            replicas = pool.at("spec.replicas").number()
            pools.append(MachinePool(written_name(pool), replicas, _is_windows(cluster, pool, documents)))
    return tuple(pools)


def unready_timeout(cluster: Field, documents: list[Field], built_in: int | None) -> int | None:
    """The shortest Ready=False time-out in force. `built_in` is that of the ClusterClass."""
    checks = _owned(cluster, documents, "MachineHealthCheck")
    paused = "cluster.x-k8s.io/paused"
    timeouts = [check_timeout(check["spec"]) for check in checks if paused not in check.at("metadata.annotations")]
    # Once the topology's checks exist as objects, those say what is in force.
    made = any("topology.cluster.x-k8s.io/owned" in check.at("metadata.labels") for check in checks)
    if cluster.at("spec.topology") and not made:
        for entry in (cluster.at("spec.topology.controlPlane"), *_topology_workers(cluster)):
            check = entry["machineHealthCheck"] or entry["healthCheck"]
            if (check["enable"] or check["enabled"]).flag() is not False:
                timeouts.append(check_timeout(check) if _conditions(check) else built_in)
    return min((timeout for timeout in timeouts if timeout is not None), default=None)


def _topology_workers(cluster: Field) -> list[Field]:
    workers = cluster.at("spec.topology.workers")
    return [*workers["machineDeployments"].entries(), *workers["machinePools"].entries()]


def _owned(cluster: Field, documents: list[Field], kind: str) -> list[Field]:
    name = written_name(cluster)
    return [one for one in beside(cluster, documents, kind) if one.at("spec.clusterName").written() == name]


def _is_windows(cluster: Field, pool: Field, documents: list[Field]) -> bool:
    machine = pool.at("spec.template.spec")
    template = referred(cluster, documents, machine["infrastructureRef"]).at("spec.template")
    # Other providers' `template` may be anything: vSphere's machines have a string of that name.
    shape = (template["spec"] or template) if isinstance(template.value, dict) else template.child(None, template.path)
    if system := shape.at("osDisk.osType").word() or shape["os"].word():
        return system == "windows"
    bootstrap = referred(cluster, documents, machine.at("bootstrap.configRef"))
    socket = bootstrap.at("spec.template.spec.joinConfiguration.nodeRegistration.criSocket").written()
    own_name = written_name(pool).removeprefix(written_name(cluster))
    return socket.startswith("npipe:") or "windows" in own_name.lower().split("-")


def _conditions(check: Field) -> list[Field]:
    return (check["unhealthyConditions"] or check.at("checks.unhealthyNodeConditions")).entries()


def check_timeout(check: Field) -> int | None:
    """Seconds that a health check's spec lets Ready be False, in v1beta1's words or v1beta2's."""
    for condition in _conditions(check):
        if condition["type"].written() == "Ready" and condition["status"].written().lower() == "false":
            return _duration(condition["timeout"]) if condition["timeout"] else condition["timeoutSeconds"].number()
    return None


def _duration(field: Field) -> int | None:
    text = field.text()
    if text is None:
        return None
    if not re.fullmatch(r"(\d{1,9}(\.\d+)?[hms])+", text):
        raise field.error("is not a duration. Write one such as 300s or 12m.")
    return int(sum(float(amount) * _SECONDS[unit] for amount, unit in re.findall(r"([\d.]+)([hms])", text)))
