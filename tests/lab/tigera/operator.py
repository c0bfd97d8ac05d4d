"""A stand-in for tigera-operator. It acts only while the real Deployment is available, as that image's version."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import yaml

from tests.lab import real
from tests.lab.client import ApiError, Object, is_true, new
from tests.lab.control_plane import ControlPlane
from tests.lab.tigera import pools, render, takeover
from tests.lab.tigera import spec as specs
from tests.lab.tigera.release import Release, tag_of
from tests.lab.tigera.render import NAMESPACE, Inputs
from tests.lab.tigera.status import Refusal, conditions, failing, unfinished
from tests.lab.watching import StandIn

CLEANUP = "tigera.io/operator-cleanup"
INSTALLATION_CONTROLLER = "operator.tigera.io/installation-controller"
# By the name of its TigeraStatus, the kind that asks for an optional component.
OPTIONAL = {"apiserver": "APIServer", "goldmane": "Goldmane", "whisker": "Whisker"}


class Operator(StandIn):
    """Idle where LAB_PROGRAMS has the real operator of that version."""

    kinds = (
        *("Installation", "TigeraStatus", "ImageSet", "IPPool", "IPAMConfig", "FelixConfiguration", *OPTIONAL.values()),
        *("Deployment", "DaemonSet", "Pod", "Node", "Namespace", "ConfigMap", "Service"),
    )
    manager = "operator"

    def __init__(self, plane: ControlPlane) -> None:
        super().__init__(plane)
        self._applied: dict[tuple[str, str, str], Object] = {}
        self._rolled_out: Release | None = None

    def reconcile(self) -> None:
        deployment = self.cache.get("Deployment", "tigera-operator", "tigera-operator")
        if not deployment:
            self._applied.clear()  # the next one is a new process
        if not deployment or "deletionTimestamp" in deployment["metadata"] or unfinished(deployment):
            return
        pod = deployment["spec"]["template"]["spec"]
        image = pod["containers"][0]["image"]
        release = Release.of_operator(image)
        if not deployment["spec"]["replicas"] or not release or real.find("operator", tag_of(image), "operator"):
            return
        # Not from the cache: a watch that began before an upgrade of the CRD prunes the new fields for some seconds.
        # The real operator never sees that, as each release is a new process.
        installation = self.cache.get("Installation", "default") and self.api.get("Installation", "default")
        for name, kind in OPTIONAL.items():
            if not self.cache.get(kind, "default"):
                self._remove_optional(name, installation)
        if not installation:
            return
        if "deletionTimestamp" in installation["metadata"]:
            self._uninstall()
            return
        if release.minor >= 32:
            waiting = Refusal("Waiting for Tigera API server to be ready", "ResourceNotReady")
            self.report("tiers", refusal=None if self._api_ready() else waiting)
        with self._controller("calico"):
            self._install(installation, release, pod)

    def _install(self, installation: Object, release: Release, pod: Object) -> None:
        endpoint = (self.cache.get("ConfigMap", "kubernetes-services-endpoint", "tigera-operator") or {}).get(
            "data", {}
        )
        if release.minor >= 28 and CLEANUP in installation["metadata"].get("finalizers", []):
            with self._controller("ippools"):
                self._run_pools(installation, release)
            installation = self.api.request("GET", "/apis/operator.tigera.io/v1/installations/default")
        spec = self._accept(installation, release, endpoint)
        if release.minor >= 28 and all(pool["spec"].get("disabled") for pool in self.cache.list("IPPool")):
            raise Refusal("waiting for enabled IP pools to be created", "ResourceNotFound")
        inputs = Inputs(release, spec, endpoint, release.digests(self.cache.list("ImageSet")), pod)
        self._run_calico(inputs)
        with self._controller("apiserver"):
            self._run_apiserver(inputs)
        with self._controller("calico-windows"):
            self._run_windows(inputs)
        for name in ("goldmane", "whisker") if release.minor >= 30 else ():
            with self._controller(name):
                self._run_flow_logs(name, inputs)

    @contextmanager
    def _controller(self, name: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.report(name, refusal=refusal)

    def report(self, name: str, waiting: Sequence[str] = (), refusal: Refusal | None = None) -> None:
        status = self.cache.get("TigeraStatus", name) or self.api.apply(new("TigeraStatus", name, spec={}))
        owner = name != "tiers" and self.cache.get(OPTIONAL.get(name, "Installation"), "default")
        wanted = conditions(waiting, refusal, owner["metadata"]["generation"] if owner else 0)
        if _gist(status.get("status", {}).get("conditions", [])) != _gist(wanted):
            self.cache.note(self.api.set_status(status, {"conditions": wanted}))

    def _track(self, name: str, *workloads: Object) -> bool:
        """Report on the workloads that a TigeraStatus tracks. True once all have rolled out."""
        waiting = [why for why in map(unfinished, workloads) if why]
        faults = [failing(each, self.cache.list("Pod", each["metadata"]["namespace"])) for each in workloads]
        message = "\n".join(filter(None, faults)) if waiting else ""
        self.report(name, waiting, Refusal(message, "PodFailure") if message else None)
        return not waiting

    def ensure(self, obj: Object) -> Object:
        """Apply an object, unless it was applied like this before and, as far as is watched, is still there."""
        if obj["kind"] in ("DaemonSet", "Deployment") and (owner := self.cache.get("Installation", "default")):
            identity = {"name": "default", "uid": owner["metadata"]["uid"], "controller": True}
            obj["metadata"]["ownerReferences"] = [
                {"apiVersion": owner["apiVersion"], "kind": owner["kind"], **identity}
            ]
        key = (obj["kind"], obj["metadata"]["name"], obj["metadata"].get("namespace", ""))
        live = self.cache.get(*key)
        if live and "ownerReferences" in obj["metadata"] and "ownerReferences" not in live["metadata"]:
            # Someone else's workload of that name is replaced, not merged with.
            live = self.cache.note(self.api.update(obj))
        if live is None or self._applied.get(key) != obj:
            live = self.cache.note(self.api.apply(obj))
            self._applied[key] = obj
        return live

    def _accept(self, installation: Object, release: Release, endpoint: dict[str, str]) -> Object:
        """Write the defaults back, unless the spec is refused."""
        live = self.cache.list("IPPool")
        spec = takeover.converted(installation.get("spec", {}), self.cache)
        if release.minor >= 28:
            spec = specs.with_defaults(spec, release, {specs.family(pool["spec"]) for pool in live})
        else:
            spec = specs.with_pool_defaults(spec, release, self._pod_subnets(), live)
            spec = specs.with_defaults(spec, release, set(map(specs.family, specs.pools_of(spec))))
            specs.validate_pools(spec, release)
        specs.validate(spec, release, endpoint)
        finalizers = [CLEANUP]
        if release.minor >= 28:
            asked = [name for name, kind in OPTIONAL.items() if self.cache.get(kind, "default")]
            finalizers += [INSTALLATION_CONTROLLER, *map(_finalizer, asked)]
        self._write(installation, spec, finalizers)
        return spec

    def _write(self, installation: Object, spec: Object, finalizers: Sequence[str] = ()) -> None:
        wanted = copy.deepcopy(installation) | {"spec": spec}
        wanted["metadata"]["finalizers"] = list(dict.fromkeys([*wanted["metadata"].get("finalizers", []), *finalizers]))
        if wanted != installation:
            self.cache.note(self.api.update(wanted))

    def _run_pools(self, installation: Object, release: Release) -> None:
        if "cni" not in installation["spec"]:
            raise Refusal("Waiting for CNI type to be configured on Installation", "ResourceNotReady")
        spec = specs.with_pool_defaults(installation["spec"], release, self._pod_subnets(), self.cache.list("IPPool"))
        specs.validate_pools(spec, release)
        self._write(installation, spec)
        pools.reconcile(self.api, self.cache, specs.pools_of(spec), self._api_ready())
        self.report("ippools")

    def _pod_subnets(self) -> list[str] | None:
        config = self.cache.get("ConfigMap", "kubeadm-config", "kube-system")
        if not config:
            return None
        networking = yaml.safe_load(config["data"]["ClusterConfiguration"]).get("networking", {})
        return [subnet for subnet in networking.get("podSubnet", "").split(",") if subnet]

    def _run_calico(self, inputs: Inputs) -> None:
        """The TigeraStatus tracks calico-node and kube-controllers, but neither Typha nor csi-node-driver."""
        # An ImageSet must hold these, though no pod runs them.
        if inputs.release.minor == 26:
            inputs.release.image(inputs.spec, "windows-upgrade", inputs.digests)
        if inputs.release.minor >= 28:
            inputs.release.image(inputs.spec, "key-cert-provisioner", inputs.digests)
        replicas = specs.typha_replicas(self.cache.list("Node"))
        with_csi = inputs.spec["kubeletVolumePluginPath"] != "None"
        untracked = [render.typha(inputs, replicas), *([render.csi(inputs)] if with_csi else [])]
        tracked = [render.node(inputs), render.kube_controllers(inputs)]
        self._prepare_namespace(NAMESPACE, inputs)
        for obj in (*render.accounts(), *render.protected_rbac(), *untracked):
            self.ensure(obj)
        if not with_csi and self.cache.get("DaemonSet", "csi-node-driver", NAMESPACE):
            self._delete("DaemonSet", "csi-node-driver", NAMESPACE)
        if self.cache.get("DaemonSet", "calico-node", "kube-system"):
            tracked[0]["spec"]["template"]["spec"]["nodeSelector"][takeover.LABEL] = "migrated"
        node, controllers = map(self.ensure, tracked)
        if takeover.advance(self.api, self.cache):
            return
        self._set_dataplane(inputs, node)
        if self._held_by_first_rollout(inputs.release, node) or not self._track("calico", node, controllers):
            return
        installation = self.cache.get("Installation", "default")
        status = {"variant": "Calico", "calicoVersion": str(inputs.release), "computed": inputs.spec}
        status["mtu"] = inputs.spec["calicoNetwork"].get("mtu") or 1450
        status |= {} if inputs.digests is None else {"imageSet": f"calico-{inputs.release}"}
        ready = {"type": "Ready", "status": "True", "reason": "AllObjectsAvailable", "message": "All objects available"}
        status["conditions"] = [
            ready | {"lastTransitionTime": (installation or {}).get("metadata", {}).get("creationTimestamp")}
        ]
        if installation and installation.get("status") != status:
            path = "/apis/operator.tigera.io/v1/installations/default/status"
            self.cache.note(self.api.request("PUT", path, installation | {"status": status}))

    def _set_dataplane(self, inputs: Inputs, node: Object) -> None:
        """From 3.28 Felix is told of eBPF through its object, once every calico-node has the mounts for it."""
        felix, is_on = self.cache.get("FelixConfiguration", "default"), render.uses_bpf(inputs)
        if inputs.release.minor >= 28 and (felix or {}).get("spec", {}).get("bpfEnabled", False) != is_on:
            notes = {"operator.tigera.io/bpfEnabled": str(is_on).lower()}
            if not (is_on and unfinished(node)):
                self.api.apply(new("FelixConfiguration", "default", annotations=notes, spec={"bpfEnabled": is_on}))

    def _held_by_first_rollout(self, release: Release, node: Object) -> bool:
        """From 3.29 to 3.31 a new operator leaves the status as it was until calico-node has once rolled out.

        The real one blames a migration after a minute; this one does as soon as a pod fails.
        """
        if not 29 <= release.minor <= 31 or self._rolled_out == release:
            return False
        if not unfinished(node):
            self._rolled_out = release
            return False
        if failing(node, self.cache.list("Pod", NAMESPACE)):
            cause = "failed to wait for calico-node daemonset to be ready: context deadline exceeded"
            raise Refusal(f"error migrating resources to calico-system: {cause}", "ResourceMigrationError")
        return True

    def _prepare_namespace(self, name: str, inputs: Inputs) -> None:
        if "deletionTimestamp" in self.ensure(render.namespace(name))["metadata"]:
            self._applied.clear()
            raise Refusal(f"namespace {name} is being terminated", "ResourceUpdateError")
        for reference in inputs.spec.get("imagePullSecrets", []):
            # Secrets are not watched, so a missing one raises, and the pass is retried.
            secret = self.api.get("Secret", reference["name"], "tigera-operator")
            if not secret:
                message = f'Error retrieving pull secrets: secrets "{reference["name"]}" not found'
                self.report("calico", refusal=Refusal(message, "ResourceReadError"))
                raise ApiError(404, message)
            self.ensure(new("Secret", reference["name"], name, type=secret["type"], data=secret["data"]))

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
        self.ensure(new("ServiceAccount", "calico-apiserver", where))
        if self._track("apiserver", self.ensure(render.apiserver(inputs, where))) and not self._api_ready():
            self.cache.note(self.api.set_status(apiserver, {"state": "Ready"}))

    def _run_flow_logs(self, name: str, inputs: Inputs) -> None:
        if not self.cache.get(OPTIONAL[name], "default"):
            return
        if not self.cache.get("Goldmane", "default"):
            raise Refusal("Goldmane CR not present; Goldmane is pre requisite for Whisker", "ResourceNotFound")
        self.ensure(new("ServiceAccount", name, NAMESPACE))
        self._track(name, self.ensure(render.flow_logs(inputs, name)))

    def _run_windows(self, inputs: Inputs) -> None:
        if inputs.spec["calicoNetwork"].get("windowsDataplane") != "HNS":
            return  # What was made for Windows stays.
        if not inputs.endpoint:
            raise Refusal("Error reading services endpoint configmap", "ResourceReadError")
        if not self._available("apiserver"):
            raise Refusal("Waiting for IPAMConfiguration watch to be established", "ResourceNotReady")
        if not (self.cache.get("IPAMConfig", "default") or {}).get("spec", {}).get("strictAffinity"):
            raise Refusal("Invalid StrictAffinity, it must be set to 'true' when using Calico IPAM on Windows")
        if not self.cache.get("Service", "kube-dns", "kube-system"):
            raise Refusal("kube-dns service not found", "ResourceNotFound")
        self._track("calico-windows", self.ensure(render.windows_node(inputs)))

    def _remove_optional(self, name: str, installation: Object | None) -> None:
        if self.cache.get("TigeraStatus", name):
            self._delete("Deployment", "calico-apiserver" if name == "apiserver" else name, NAMESPACE)
            if name == "apiserver":
                self._delete("Deployment", "calico-apiserver", "calico-apiserver")
                self._delete("Namespace", "calico-apiserver")
            self._delete("TigeraStatus", name)
        if installation:
            self._release(installation, _finalizer(name))

    def _uninstall(self) -> None:
        """IPPools and ClusterInformation stay. From 3.28 calico-node stays while a component needs the network."""
        installation = self.api.get("Installation", "default")
        finalizers = installation["metadata"].get("finalizers", []) if installation else []
        if not installation or CLEANUP not in finalizers:
            return
        if INSTALLATION_CONTROLLER in finalizers:
            self._delete("Deployment", "calico-kube-controllers", NAMESPACE)
            self._delete("DaemonSet", "csi-node-driver", NAMESPACE)
            self._release(installation, INSTALLATION_CONTROLLER)
            return
        if set(map(_finalizer, OPTIONAL)) & set(finalizers):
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
        self._release(installation, CLEANUP)

    def _release(self, obj: Object, *finalizers: str) -> None:
        meta = obj["metadata"]
        kept = [finalizer for finalizer in meta.get("finalizers", []) if finalizer not in finalizers]
        if kept != meta.get("finalizers", []):
            change = {"metadata": {"finalizers": kept, "resourceVersion": meta["resourceVersion"]}}
            obj.update(self.api.patch(obj["kind"], meta["name"], change))

    def _delete(self, kind: str, name: str, namespace: str = "") -> None:
        self.api.delete(kind, name, namespace)
        if kind == "Namespace":
            self._applied = {key: obj for key, obj in self._applied.items() if key[2] != name}

    def _available(self, name: str) -> bool:
        return is_true(self.cache.get("TigeraStatus", name) or {}, "Available")

    def _api_ready(self) -> bool:
        return (self.cache.get("APIServer", "default") or {}).get("status", {}).get("state") == "Ready"


def _finalizer(component: str) -> str:
    return f"operator.tigera.io/{component}-controller"


def _gist(shown: list[Object]) -> list[tuple[object, ...]]:
    return [(each["status"], each.get("message"), each.get("observedGeneration", 0)) for each in shown]
