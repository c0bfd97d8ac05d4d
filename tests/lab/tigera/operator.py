"""A stand-in for tigera-operator. It acts only while the real Deployment is available, as that image's version."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence

import yaml

from tests.lab.client import ApiError, Object, condition, is_true, new, timestamp
from tests.lab.control_plane import ControlPlane
from tests.lab.tigera import render
from tests.lab.tigera.release import Release
from tests.lab.tigera.render import NAMESPACE, OWNED, Inputs
from tests.lab.tigera.spec import Refusal, typha_replicas, validate, with_defaults
from tests.lab.watching import StandIn

CLEANUP = "tigera.io/operator-cleanup"
INSTALLATION_CONTROLLER = "operator.tigera.io/installation-controller"
APISERVER_CONTROLLER = "operator.tigera.io/apiserver-controller"


class Operator(StandIn):
    """Each function in `customizers` may change each object, in place, before it is applied."""

    kinds = (
        *("Installation", "APIServer", "TigeraStatus", "IPPool", "IPAMConfig"),
        *("Deployment", "DaemonSet", "Node", "Namespace", "ConfigMap", "Service"),
    )
    manager = "operator"

    def __init__(self, plane: ControlPlane) -> None:
        super().__init__(plane)
        self.customizers: list[Callable[[Object, Inputs], None]] = []
        self._applied: dict[tuple[str, str, str], Object] = {}

    def reconcile(self) -> None:
        deployment = self.cache.get("Deployment", "tigera-operator", "tigera-operator")
        if not deployment or "deletionTimestamp" in deployment["metadata"] or unfinished(deployment):
            return
        if not deployment["spec"]["replicas"]:
            return
        release = Release.of_operator(deployment["spec"]["template"]["spec"]["containers"][0]["image"])
        # Not from the cache: a watch that began before an upgrade of the CRD prunes the new fields for some seconds.
        # The real operator never sees that, as each release is a new process.
        installation = self.cache.get("Installation", "default") and self.api.get("Installation", "default")
        if not self.cache.get("APIServer", "default"):
            self._remove_apiserver(installation)
        if not installation:
            return
        if "deletionTimestamp" in installation["metadata"]:
            self._uninstall()
            return
        try:
            inputs = self._accept(installation, release)
            self._run_calico(inputs)
        except Refusal as refusal:
            self.report("calico", refusal=refusal)
            return
        for name, component in (("apiserver", self._run_apiserver), ("calico-windows", self._run_windows)):
            try:
                component(inputs)
            except Refusal as refusal:
                self.report(name, refusal=refusal)
        if release.minor >= 28:
            self._reconcile_pools(inputs)

    def report(self, name: str, waiting: Sequence[str] = (), refusal: Refusal | None = None) -> None:
        """Set a TigeraStatus: Degraded by a refusal, Progressing while anything is waiting, else Available."""
        if refusal:
            state, reason, message = "Degraded", refusal.reason, str(refusal)
        elif waiting:
            state, reason, message = "Progressing", "ResourceNotReady", "\n".join(waiting)
        else:
            state, reason, message = "Available", "AllObjectsAvailable", "All objects available"
        status = self.cache.get("TigeraStatus", name) or self.api.apply(new("TigeraStatus", name, spec={}))
        owner = self.cache.get("APIServer" if name == "apiserver" else "Installation", "default")
        generation = owner["metadata"]["generation"] if owner else 0
        shown = condition(status, state)
        if (shown.get("message"), shown.get("observedGeneration")) != (message, generation):
            common = {"lastTransitionTime": timestamp(), "observedGeneration": generation}
            true, false = (
                {"status": "True", "reason": reason, "message": message},
                {"status": "False", "reason": "Unknown"},
            )
            kinds = ("Available", "Progressing", "Degraded")
            conditions = [{"type": kind, **common, **(true if kind == state else false)} for kind in kinds]
            self.cache.note(self.api.set_status(status, {"conditions": conditions}))

    def ensure(self, obj: Object, inputs: Inputs) -> Object:
        """Apply an object, unless it was applied like this before and, as far as is watched, is still there."""
        if obj["kind"] in ("DaemonSet", "Deployment") and (owner := self.cache.get("Installation", "default")):
            identity = {"name": "default", "uid": owner["metadata"]["uid"], "controller": True}
            obj["metadata"]["ownerReferences"] = [
                {"apiVersion": owner["apiVersion"], "kind": owner["kind"], **identity}
            ]
        for customize in self.customizers:
            customize(obj, inputs)
        key = (obj["kind"], obj["metadata"]["name"], obj["metadata"].get("namespace", ""))
        live = self.cache.get(*key)
        if live and "ownerReferences" in obj["metadata"] and "ownerReferences" not in live["metadata"]:
            # Someone else's workload of that name is replaced, not merged with.
            live = self.cache.note(self.api.update(obj))
        if live is None or self._applied.get(key) != obj:
            live = self.cache.note(self.api.apply(obj))
            self._applied[key] = obj
        return live

    def _accept(self, installation: Object, release: Release) -> Inputs:
        subnets = self._pod_subnets()
        spec = with_defaults(installation.get("spec", {}), release, subnets)
        validate(spec, release, None if release.minor >= 32 and self.cache.list("IPPool") else subnets)
        finalizers = [CLEANUP, *([INSTALLATION_CONTROLLER] if release.minor >= 28 else [])]
        finalizers += [APISERVER_CONTROLLER] if release.minor >= 28 and self.cache.get("APIServer", "default") else []
        wanted = copy.deepcopy(installation) | {"spec": spec}
        wanted["metadata"]["finalizers"] = list(dict.fromkeys(wanted["metadata"].get("finalizers", []) + finalizers))
        if wanted != installation:
            self.cache.note(self.api.update(wanted))
        endpoint = self.cache.get("ConfigMap", "kubernetes-services-endpoint", "tigera-operator") or {}
        return Inputs(release, spec, endpoint.get("data", {}))

    def _pod_subnets(self) -> list[str] | None:
        config = self.cache.get("ConfigMap", "kubeadm-config", "kube-system")
        if not config:
            return None
        networking = yaml.safe_load(config["data"]["ClusterConfiguration"]).get("networking", {})
        return [subnet for subnet in networking.get("podSubnet", "").split(",") if subnet]

    def _run_calico(self, inputs: Inputs) -> None:
        replicas = typha_replicas(self.cache.list("Node"))
        self._prepare_namespace(NAMESPACE, inputs)
        for obj in (*render.accounts(), *render.protected_rbac()):
            self.ensure(obj, inputs)
        if not self.cache.list("IPPool"):
            self._create_pools(inputs)
        controllers = render.control_plane_deployment(inputs, "calico-kube-controllers", "kube-controllers")
        workloads = [
            self.ensure(obj, inputs) for obj in (render.typha(inputs, replicas), render.node(inputs), controllers)
        ]
        waiting = [why for why in map(unfinished, workloads) if why]
        if not waiting:
            self.ensure(render.cluster_information(inputs.release), inputs)
        self.report("calico", waiting)
        installation = self.cache.get("Installation", "default")
        mtu = inputs.spec["calicoNetwork"].get("mtu") or 1450
        status = {"variant": "Calico", "calicoVersion": str(inputs.release), "mtu": mtu, "computed": inputs.spec}
        if installation and not waiting and installation.get("status") != status:
            path = "/apis/operator.tigera.io/v1/installations/default/status"
            self.cache.note(self.api.request("PUT", path, installation | {"status": status}))

    def _prepare_namespace(self, name: str, inputs: Inputs) -> None:
        if "deletionTimestamp" in self.ensure(render.namespace(name), inputs)["metadata"]:
            self._applied.clear()
            raise Refusal(f"namespace {name} is being terminated", "ResourceUpdateError")
        for reference in inputs.spec.get("imagePullSecrets", []):
            # Secrets are not watched, so a missing one raises, and the pass is retried.
            secret = self.api.get("Secret", reference["name"], "tigera-operator")
            if not secret:
                message = f'Error retrieving pull secrets: secrets "{reference["name"]}" not found'
                self.report("calico", refusal=Refusal(message, "ResourceReadError"))
                raise ApiError(404, message)
            self.ensure(new("Secret", reference["name"], name, type=secret["type"], data=secret["data"]), inputs)

    def _create_pools(self, inputs: Inputs) -> None:
        for pool in inputs.spec["calicoNetwork"]["ipPools"]:
            obj = render.ip_pool(pool)
            obj["metadata"]["labels"] = OWNED if inputs.release.minor >= 28 else {}
            self.cache.note(self.api.apply(obj))

    def _reconcile_pools(self, inputs: Inputs) -> None:
        """From 3.28: owned pools follow the list by the text of their CIDR, and an exact match is adopted."""
        wanted = {pool["cidr"]: render.ip_pool(pool) for pool in inputs.spec["calicoNetwork"]["ipPools"]}
        live = {pool["spec"]["cidr"]: pool for pool in self.cache.list("IPPool")}
        stale = [pool for cidr, pool in live.items() if wanted and cidr not in wanted and _owned(pool)]
        changes, refusal = [], None
        for cidr, pool in wanted.items():
            old = live.get(cidr)
            same = old and all(old["spec"].get(key, False) == value for key, value in pool["spec"].items())
            if cidr != pool["spec"]["cidr"]:
                refusal = Refusal(f"IPPool CIDR {cidr} is not strictly masked")
            elif old and not same and not _owned(old):
                refusal = Refusal(f"Cannot update an IP pool not owned by the operator: {cidr}")
            elif old and old["spec"]["blockSize"] != pool["spec"]["blockSize"]:
                refusal = Refusal("IPPool BlockSize cannot be modified")
            elif not (old and same and _owned(old)):
                changes.append(pool | {"metadata": {"name": (old or pool)["metadata"]["name"], "labels": OWNED}})
        if (stale or changes) and not refusal and not self._available("apiserver"):
            refusal = Refusal("Unable to modify IP pools while Calico API server is unavailable", "ResourceNotReady")
        if not refusal:
            for pool in stale:
                self.api.delete("IPPool", pool["metadata"]["name"])
            for pool in changes:
                self.cache.note(self.api.apply(pool))
        self.report("ippools", refusal=refusal)

    def _run_apiserver(self, inputs: Inputs) -> None:
        apiserver = self.cache.get("APIServer", "default")
        if not apiserver:
            return
        where = NAMESPACE if inputs.release.minor >= 31 else "calico-apiserver"
        if where != NAMESPACE:
            self._prepare_namespace(where, inputs)
        elif self.cache.get("Deployment", "calico-apiserver", "calico-apiserver"):
            self._delete("Deployment", "calico-apiserver", "calico-apiserver")
            self._delete("Namespace", "calico-apiserver")
        self.ensure(new("ServiceAccount", "calico-apiserver", where), inputs)
        why = unfinished(
            self.ensure(render.control_plane_deployment(inputs, "calico-apiserver", "apiserver", where), inputs)
        )
        self.report("apiserver", [why] if why else [])
        if not why and not apiserver.get("status"):
            self.cache.note(self.api.set_status(apiserver, {"state": "Ready"}))

    def _run_windows(self, inputs: Inputs) -> None:
        if inputs.spec["calicoNetwork"].get("windowsDataplane") != "HNS":
            if self.cache.get("TigeraStatus", "calico-windows"):
                self._delete("DaemonSet", "calico-node-windows", NAMESPACE)
                self._delete("TigeraStatus", "calico-windows")
            return
        if not all(inputs.endpoint.get(f"KUBERNETES_SERVICE_{part}") for part in ("HOST", "PORT")):
            raise Refusal(
                "Services endpoint configmap 'kubernetes-services-endpoint' does not have all required values"
            )
        if not self._available("apiserver"):
            raise Refusal("Waiting for the Calico API server, to read IPAMConfiguration", "ResourceNotReady")
        if not (self.cache.get("IPAMConfig", "default") or {}).get("spec", {}).get("strictAffinity"):
            raise Refusal("Invalid StrictAffinity, it must be set to 'true' when using Calico IPAM on Windows")
        if not self.cache.get("Service", "kube-dns", "kube-system"):
            raise Refusal('Error querying the DNS service: services "kube-dns" not found', "ResourceReadError")
        why = unfinished(self.ensure(render.windows_node(inputs), inputs))
        self.report("calico-windows", [why] if why else [])

    def _remove_apiserver(self, installation: Object | None) -> None:
        if self.cache.get("TigeraStatus", "apiserver"):
            self._delete("Deployment", "calico-apiserver", NAMESPACE)
            self._delete("Deployment", "calico-apiserver", "calico-apiserver")
            self._delete("Namespace", "calico-apiserver")
            self._delete("TigeraStatus", "apiserver")
        if installation:
            self._release(installation, APISERVER_CONTROLLER)

    def _uninstall(self) -> None:
        """IPPools and ClusterInformation stay. From 3.28 nothing goes while an APIServer still needs the network."""
        installation = self.api.get("Installation", "default")
        if not installation or APISERVER_CONTROLLER in installation["metadata"].get("finalizers", []):
            return
        if CLEANUP not in installation["metadata"].get("finalizers", []):
            return
        for kind in ("DaemonSet", "Deployment"):
            for workload in self.cache.list(kind, NAMESPACE):
                self._delete(kind, workload["metadata"]["name"], NAMESPACE)
        for obj in render.protected_rbac():
            if live := self.api.get(obj["kind"], obj["metadata"]["name"]):
                self._release(live, "tigera.io/cni-protector")
                self._delete(obj["kind"], obj["metadata"]["name"])
        self._delete("Namespace", NAMESPACE)
        for name in ("calico", "calico-windows", "ippools"):
            self._delete("TigeraStatus", name)
        self._applied.clear()
        self._release(installation, CLEANUP, INSTALLATION_CONTROLLER)

    def _release(self, obj: Object, *finalizers: str) -> None:
        meta = obj["metadata"]
        kept = [finalizer for finalizer in meta.get("finalizers", []) if finalizer not in finalizers]
        if kept != meta.get("finalizers", []):
            change = {"metadata": {"finalizers": kept, "resourceVersion": meta["resourceVersion"]}}
            self.api.patch(obj["kind"], meta["name"], change)

    def _delete(self, kind: str, name: str, namespace: str = "") -> None:
        self.api.delete(kind, name, namespace)
        if kind == "Namespace":
            self._applied = {key: obj for key, obj in self._applied.items() if key[2] != name}

    def _available(self, name: str) -> bool:
        return is_true(self.cache.get("TigeraStatus", name) or {}, "Available")


def unfinished(workload: Object) -> str:
    """Why a Deployment or DaemonSet has not rolled out; empty once it has."""
    meta, status = workload["metadata"], workload.get("status", {})
    subject = f'{workload["kind"]} "{meta["namespace"]}/{meta["name"]}"'
    if workload["kind"] == "DaemonSet":
        wanted, present = status.get("desiredNumberScheduled", 0), status.get("currentNumberScheduled", 0)
        updated, available = status.get("updatedNumberScheduled", 0), status.get("numberAvailable", 0)
    else:
        wanted, present = workload["spec"]["replicas"], status.get("replicas", 0)
        updated, available = status.get("updatedReplicas", 0), status.get("availableReplicas", 0)
    if status.get("observedGeneration", 0) < meta["generation"]:
        return f"{subject} update is being processed"
    if updated < wanted or present > updated:
        return f"{subject} update is rolling out ({updated} out of {wanted} updated)"
    return f"{subject} is not available (awaiting {wanted - available} replicas)" if available < wanted else ""


def _owned(pool: Object) -> bool:
    return OWNED.items() <= pool["metadata"].get("labels", {}).items()
