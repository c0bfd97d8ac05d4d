"""A stand-in for Cluster API's ClusterResourceSet controller, with ApplyOnce and one workload cluster."""

from __future__ import annotations

import base64
import hashlib

import yaml

from tests.lab.client import ApiError, Object, new, timestamp
from tests.lab.control_plane import ControlPlane
from tests.lab.watching import StandIn

SET, BINDING = (f"addons.cluster.x-k8s.io/v1beta1/ClusterResourceSet{end}" for end in ("", "Binding"))
_FIRST = ("Namespace", "CustomResourceDefinition", "Secret", "ConfigMap", "ServiceAccount")


class ResourceSets(StandIn):
    """It only creates, waits for nothing, goes on after a failure, and skips a payload that is missing."""

    kinds = ("Cluster", "ConfigMap", "Secret", SET)

    def __init__(self, plane: ControlPlane, workload: ControlPlane) -> None:
        super().__init__(plane)
        self._workload = workload.client("stand-in", "manager")

    def reconcile(self) -> None:
        for cluster in self.cache.list("Cluster"):
            meta = cluster["metadata"]
            if not self.cache.get("Secret", f"{meta['name']}-kubeconfig", meta["namespace"]):
                continue
            for each in self.cache.list(SET, meta["namespace"]):
                if each["spec"]["clusterSelector"]["matchLabels"].items() <= meta.get("labels", {}).items():
                    self._serve(each, meta["name"], meta["namespace"])

    def _serve(self, resource_set: Object, cluster: str, namespace: str) -> None:
        name, failures = resource_set["metadata"]["name"], list[ApiError]()
        bindings = (self.api.get(BINDING, cluster, namespace) or {}).get("spec", {}).get("bindings", [])
        own = next((each["resources"] for each in bindings if each["clusterResourceSetName"] == name), [])
        states = {(each["kind"], each["name"]): each for each in own}
        for reference in resource_set["spec"]["resources"]:
            key = (reference["kind"], reference["name"])
            if (payload := self.cache.get(*key, namespace)) and not states.get(key, {}).get("applied"):
                values = self._values(payload)
                failures += (failed := self._create(values))
                digest = f"sha256:{hashlib.sha256(b''.join(values)).hexdigest()}"
                states[key] = reference | {"applied": not failed, "hash": digest, "lastAppliedTime": timestamp()}
        others = [each for each in bindings if each["clusterResourceSetName"] != name]
        bindings = [*others, {"clusterResourceSetName": name, "resources": list(states.values())}]
        self.api.apply(new(BINDING, cluster, namespace, spec={"clusterName": cluster, "bindings": bindings}))
        if failures:
            raise failures[0]

    def _values(self, payload: Object) -> list[bytes]:
        values = [value for _, value in sorted(payload["data"].items())]
        if payload["kind"] == "ConfigMap":
            return [value.encode() for value in values]
        if payload["type"] != "addons.cluster.x-k8s.io/resource-set":
            raise ApiError(400, "unsupported secret type")
        return list(map(base64.b64decode, values))

    def _create(self, values: list[bytes]) -> list[ApiError]:
        objects = [obj for value in values for obj in yaml.load_all(value, yaml.CSafeLoader) if obj]
        failures = []
        for obj in sorted(objects, key=lambda obj: (*_FIRST, obj["kind"]).index(obj["kind"])):
            try:
                self._workload.create(obj)
            except ApiError as error:
                failures += [error] * (error.status != 409)
        return failures
