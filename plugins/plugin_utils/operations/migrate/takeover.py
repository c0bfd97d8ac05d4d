"""From a Calico manifest: the operator replaces the agents node by node, and no pod is touched."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from ...base.errors import CniError, Stopped
from ...base.findings import Finding, some
from ...base.objects import Object, condition, containers, dig, is_true, labels_of, name_of, named, pod_spec
from ...base.snapshot import Snapshot
from ...base.versions import numbers
from ...cluster import sources
from ...cluster.migration import UNDOING
from ...engine.waiting import wait
from ...kube.changes import CRDS, Want, present
from ...kube.compare import without_nulls
from ...kube.images import Image, split_tag
from ...kube.paths import identity_of, stub
from ...providers.calico import render
from ...providers.calico.releases import Release
from ...providers.plan.removal import Phase, objects
from ...settings.migrate import Migrate
from ..uninstall.remove import remove
from . import beside, leaving, takeover_limits, tanzu
from .leaving import OF_THE_OPERATOR
from .node_work import await_agent, await_rollout, mark
from .record import bring, enter
from .takeover_limits import HOST_ACTION
from .way import Outline, Way, not_ready, unsupported

_HOME = "kube-system"
_DEPLOYMENTS = objects("Deployment", "calico-kube-controllers", "calico-typha", namespace=_HOME)
_OF_IMAGES = ("registry", "imagePath", "imagePrefix", "imagePullSecrets")
TOO_LATE = (
    "The operator has deleted the DaemonSet kube-system/calico-node, and from then on a takeover cannot be undone. "
    "Run podnet.cni.migrate again, and then with migrate_action: finish."
)


class Takeover(Way):
    @property
    def _workloads(self) -> list[Object]:
        return [self.daemonset, *present(self.run.api, _DEPLOYMENTS)]

    @property
    def _image(self) -> str:
        return next((str(one["image"]) for one in containers(self.daemonset) if one["name"] == "calico-node"), "")

    def _config_map(self, name: str) -> Object:
        return dict(dig(self.run.api.get(f"/api/v1/namespaces/{_HOME}/configmaps/{name}"), "data", default={}))

    @property
    def _version(self) -> str | None:
        found = numbers(split_tag(self._image)[1])
        told = beside.listed(self.run, sources.BACKING_API, "ClusterInformation") if len(found) < 3 else []
        found = numbers(dig(told[0], "spec", "calicoVersion")) if told else found
        return "v{}.{}.{}".format(*found) if len(found) == 3 else None

    def limits(self) -> Iterator[Finding]:
        if self.run.settings(Migrate).migrate_nodes:
            yield unsupported(
                "The operator takes a manifest install over on all nodes in one go", "Unset migrate_nodes."
            )
        if (self.namespace, self.name) != (_HOME, "calico-node"):
            remedy = "In a maintenance window, remove it with the tool that installed it, and run podnet.cni.install."
            yield unsupported("The operator takes over only the DaemonSet kube-system/calico-node", remedy)
        if not self.daemonset or self.record.pinned:
            return
        if not (version := self._version) or not Release(version).is_known:
            said = Release(version).unknown if version else f"{self._image} does not tell its release."
            yield unsupported(
                "The operator must be of the release that runs", f"{said} Upgrade Calico by its manifest first."
            )
        crd = self.run.api.get(f"{CRDS}/felixconfigurations.crd.projectcalico.org")
        schema = dig(next(iter(dig(crd, "spec", "versions", default=[])), None), "schema", "openAPIV3Schema")
        fields = set(map(str.lower, dig(schema, "properties", "spec", "properties", default={})))
        if found := sorted(takeover_limits.refused(self._workloads, cache(self._config_map), fields)):
            remedy = "Bring each in line with upstream's manifest, or keep managing this Calico as you do now."
            yield unsupported(f"The operator would refuse this install: {some(found, 2)}", remedy, *found)
        yield from tanzu.limits(self.run, "calico")

    def pins(self) -> Object:
        """The operator carries every setting over but the images'."""
        repository = split_tag(self._image)[0]
        is_mirrored = repository.endswith("/calico/node") and not Image(self._image, self._image).is_public
        if is_mirrored and not any(self.record.remembered.get(name) for name in ("cni_registry", "cni_registry_map")):
            self.record.remembered.setdefault("calico_registry", repository.removesuffix("/calico/node"))
        return {"calico_version": self._version}

    def findings(self) -> Iterator[Finding]:
        run, agents = self.run, self.daemonset
        action = takeover_limits.variables_of(agents, cache(self._config_map)).get(HOST_ACTION, "accept")
        if action.lower() != "accept":
            has_consent = run.settings(Migrate).migrate_loosen_policy
            yield Finding(
                "migration-policy",
                "warning" if has_consent else "error",
                "Under the operator, what a pod's policy lets out to its own node is no longer put "
                "to the node's firewall",
                (f"calico-node has {HOST_ACTION}={action}, and the operator takes only ACCEPT. That stays so.",),
                "Guard the nodes with egress policy or host endpoints, and set migrate_loosen_policy: true.",
            )
        if pod_spec(agents).get("imagePullSecrets") and not run.plan.cni.pull_secrets:
            yield not_ready(
                "calico-node has pull secrets, which the operator does not carry over",
                "Set cni_registry_username and cni_registry_password.",
            )

    def outline(self) -> Outline:
        return Outline(
            f"The operator of {self.run.plan.cni.version} takes the running Calico over, with its pools and settings.",
            (
                "Take from the old workloads the annotations and variables that the operator "
                "refuses, which may restart them.",
                "Install the operator, and give it an Installation that names only the images.",
                "The operator restarts the old agents once, then replaces them node by node, and "
                "deletes their DaemonSet.",
            ),
            "Nothing is drained, and every pod keeps its address. No pod can start on a node while "
            "its agent is replaced.",
            "The operator's deletion of the DaemonSet kube-system/calico-node, at the end of this same run. A rollback "
            "works only until then, and the run takes no node limit.",
        )

    def to_save(self) -> list[Object]:
        run, endpoint = self.run, objects("ConfigMap", "kubernetes-services-endpoint", namespace=_HOME)
        settings = [*beside.listed(run, sources.BACKING_API, "FelixConfiguration"), *present(run.api, endpoint)]
        return [*beside.old_rbac(run), *settings, *self._workloads, *tanzu.packages(run, "calico")]

    def is_unsettled(self) -> bool:
        ready, calico = self.run.provider.parts(self.run.plan)[1].ready, self.run.plan.cni
        lacks_api = calico.release.has("reconciles_pools") and not self.run.live["apiservers"]
        is_labelled = any(OF_THE_OPERATOR in labels_of(node) for node in self.run.live["nodes"])
        return bool(
            self.daemonset
            or is_labelled
            or lacks_api
            or not self.run.live["operator"]
            or (ready and ready.stuck(self.run.target.detailed))
        )

    def prepare(self) -> None:
        run = self.run
        tanzu.pause(run, "calico")
        bring(run, list(map(Want, beside.rbac_copies(self.record))))
        if not run.live["installation"]:
            bring(
                run, [Want(identity_of(obj), "patch", fit=takeover_limits.made_acceptable) for obj in self._workloads]
            )
            await_rollout(run, self.namespace, self.name)
        # The operator deletes the old one, and copies it only for eBPF.
        told = [obj for obj in self.record.saved if name_of(obj) == "kubernetes-services-endpoint"]
        namespace = stub("v1", "Namespace", "tigera-operator")
        copies = [
            stub("v1", "ConfigMap", name_of(obj), "tigera-operator", data=obj["data"])
            for obj in told
            if obj.get("data")
        ]
        is_bpf = any(dig(obj, "spec", "bpfEnabled") for obj in self.record.saved)
        bring(run, [Want(obj, "create") for obj in (namespace, *copies) if copies and not is_bpf])
        beside.start_operator(run)
        spec = render.installation(run.plan.cni, run.files)["spec"]
        images = without_nulls({key: spec.get(key) for key in _OF_IMAGES})
        bring(run, [Want(stub("operator.tigera.io/v1", "Installation", "default", spec=images), "create")])

    def take_over(self) -> None:
        run = self.run
        if not run.live["operator"]:  # a rollback that came too late has stopped it
            beside.start_operator(run)

        def stuck(live: Snapshot) -> list[str]:
            degraded = condition(named(live["tigerastatuses"], "", "calico"), "Degraded")
            if degraded.get("reason") == "MigrationError" and is_true(
                named(live["tigerastatuses"], "", "calico"), "Degraded"
            ):
                remedy = (
                    "No agent was replaced. Put that right and run again, or go back with migrate_action: rollback."
                )
                failure = Finding(
                    "migration-failed",
                    "error",
                    "The operator refuses this install",
                    (degraded.get("message", ""),),
                    remedy,
                )
                run.report.add(failure)
                raise Stopped([failure])
            sides = [labels_of(node).get(OF_THE_OPERATOR) for node in live["nodes"]]
            if any(sides) or named(live["daemonsets"], self.namespace, self.name):
                return [f"{sides.count('migrated')} of {len(sides)} nodes have the new agent"]
            return []

        seconds = run.options.cni_timeout + 60 * len(run.live["nodes"])
        queries = sources.pick("nodes", "daemonsets", "tigerastatuses")
        wait(run, "the takeover", queries, stuck, namespaces=("calico-system",), seconds=seconds)
        run.refresh()
        # From 3.28 the operator manages pools only through Calico's API server.
        if run.plan.cni.release.has("reconciles_pools"):
            bring(run, [Want(stub("operator.tigera.io/v1", "APIServer", "default", spec={}), "create")])
        beside.await_calico(run)

    def hand_back(self) -> None:
        """The operator goes on until the moment that it is stopped."""
        run = self.run
        leaving.stop_operator(run)
        if not self.daemonset or dig(self.daemonset, "metadata", "deletionTimestamp"):
            beside.start_operator(run)
            raise CniError(TOO_LATE)
        enter(run, self.record, UNDOING)
        leaving.restore(self, lambda obj: obj["kind"] == "Deployment")
        for node in run.live["nodes"]:
            if labels_of(node).get(OF_THE_OPERATOR) == "migrated":
                mark(run, name_of(node), {OF_THE_OPERATOR: "pre-operator"})
            await_agent(run, self.daemonset, name_of(node))

    def retire(self) -> None:
        """Never the rest of the old manifest: its CRDs and roles are the operator's now."""
        tanzu.release(self.run, "calico")
        names = ("calico-node", "calico-cni-plugin", "calico-kube-controllers", "calico-typha")
        rest = [
            obj for kind in ("ServiceAccount", "PodDisruptionBudget") for obj in objects(kind, *names, namespace=_HOME)
        ]
        rest += [*objects("ConfigMap", "calico-config", namespace=_HOME), stub("v1", "Service", "calico-typha", _HOME)]
        remove(self.run, Phase("what is left of the manifest", rest), strip=False)
