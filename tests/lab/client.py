"""The lab's own Kubernetes client. It shares nothing with the product, so each checks the other."""

from __future__ import annotations

import datetime
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import urllib3
import yaml

from tests.lab.process import wait_for

Object = dict[str, Any]

_KINDS = {
    "v1": "ConfigMap Endpoints Event Namespace Node Pod Secret Service ServiceAccount",
    "apps/v1": "DaemonSet Deployment ReplicaSet ControllerRevision",
    "batch/v1": "Job",
    "policy/v1": "PodDisruptionBudget",
    "coordination.k8s.io/v1": "Lease",
    "networking.k8s.io/v1": "NetworkPolicy ServiceCIDR",
    "rbac.authorization.k8s.io/v1": "ClusterRole ClusterRoleBinding Role RoleBinding",
    "apiextensions.k8s.io/v1": "CustomResourceDefinition",
    "apiregistration.k8s.io/v1": "APIService",
    "operator.tigera.io/v1": "APIServer Goldmane ImageSet Installation TigeraStatus Whisker",
    "crd.projectcalico.org/v1": (
        "BGPConfiguration BGPFilter BGPPeer BlockAffinity CalicoNodeStatus ClusterInformation FelixConfiguration "
        "GlobalNetworkPolicy IPAMBlock IPAMConfig IPAMHandle IPPool Tier"
    ),
    "cluster.x-k8s.io/v1beta1": "Cluster Machine MachineHealthCheck",
    "run.tanzu.vmware.com/v1alpha3": "ClusterBootstrap OSImage TanzuKubernetesRelease",
}
API_VERSIONS = {kind: version for version, kinds in _KINDS.items() for kind in kinds.split()}


class ApiError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(f"{status}: {message}")
        self.status = status


class Client:
    """A kind is a name from API_VERSIONS, or spelt out: `crd.projectcalico.org/v1/NetworkPolicy`."""

    def __init__(self, url: str, ca: Path | str, token: str, manager: str = "lab") -> None:
        self.url, self.manager = url, manager
        self._headers = {"Authorization": f"Bearer {token}", "User-Agent": manager}
        self._pool = urllib3.PoolManager(ca_certs=str(ca), maxsize=32, retries=False)

    def request(self, method: str, path: str, body: object = None, content_type: str = "", **query: object) -> Any:
        data = self._send(method, path, body, {"Content-Type": content_type or "application/json"}, query).data
        return json.loads(data) if data.startswith(b"{") else data.decode()

    def get(self, kind: str, name: str, namespace: str = "") -> Object | None:
        """The object, or None if it or its kind does not exist."""
        return self._unless_missing("GET", path_of(kind, name, namespace))

    def list(self, kind: str, namespace: str = "", **query: object) -> list[Object]:
        """The objects, narrowed by `labelSelector=` or `fieldSelector=`; none if the kind does not exist."""
        found = self._unless_missing("GET", path_of(kind, "", namespace), **query)
        return items_of(found) if found else []

    def create(self, obj: Object) -> Object:
        return self.request("POST", _path(obj).rsplit("/", 1)[0], obj)

    def update(self, obj: Object) -> Object:
        return self.request("PUT", _path(obj), obj)

    def apply(self, obj: Object, manager: str = "") -> Object:
        """Server-side apply, with conflicts forced."""
        return self.request(
            "PATCH", _path(obj), obj, "application/apply-patch+yaml", fieldManager=manager or self.manager, force="true"
        )

    def apply_file(self, file: Path, manager: str = "") -> None:
        """Apply every document, and wait until its CRDs are served."""
        applied = [self.apply(obj, manager) for obj in load_objects(file)]
        for name in (obj["metadata"]["name"] for obj in applied if obj["kind"] == "CustomResourceDefinition"):
            self.wait("CustomResourceDefinition", name, until="Established")

    def patch(self, kind: str, name: str, change: Object, namespace: str = "", subresource: str = "") -> Object:
        """A JSON merge patch: None removes a key, and a list is replaced whole."""
        path = path_of(kind, name, namespace) + (f"/{subresource}" if subresource else "")
        return self.request("PATCH", path, change, "application/merge-patch+json")

    def set_status(self, obj: Object, status: Object) -> Object:
        return self.request("PATCH", _path(obj) + "/status", {"status": status}, "application/merge-patch+json")

    def delete(self, kind: str, name: str, namespace: str = "", **query: object) -> None:
        self._unless_missing("DELETE", path_of(kind, name, namespace), **query)

    def wait(self, kind: str, name: str, namespace: str = "", until: str = "", timeout: float = 180) -> Object:
        """The object, once it exists and its condition `until`, if given, is True."""

        def arrived() -> Object | None:
            obj = self.get(kind, name, namespace)
            return obj if obj and (not until or is_true(obj, until)) else None

        return wait_for(arrived, f"{kind} {name} {until}", timeout)

    def watch(self, path: str, version: str, accept: str = "application/json") -> Iterator[Object]:
        query = {"watch": "true", "resourceVersion": version, "timeoutSeconds": 600}
        response = self._send("GET", path, None, {"Accept": accept}, query, stream=True)
        try:
            pending = b""
            for chunk in response.stream(65536):
                *lines, pending = (pending + chunk).split(b"\n")
                yield from map(json.loads, lines)
        finally:
            response.close()

    def _unless_missing(self, method: str, path: str, **query: Any) -> Object | None:
        try:
            return self.request(method, path, **query)
        except ApiError as error:
            if error.status != 404:
                raise
            return None

    def _send(self, method: str, path: str, body: object, headers: Object, query: Object, stream: bool = False) -> Any:
        response = self._pool.request(
            method,
            self.url + path + (f"?{urlencode(query)}" if query else ""),
            body=None if body is None else json.dumps(body, default=str).encode(),
            headers={**self._headers, **headers},
            timeout=urllib3.Timeout(connect=30, read=660 if stream else 120),
            preload_content=not stream,
        )
        if response.status >= 400:
            raise ApiError(response.status, f"{method} {path}: {response.data.decode(errors='replace')[:1500]}")
        return response


def path_of(kind: str, name: str = "", namespace: str = "") -> str:
    version, _, kind = kind.rpartition("/")
    version, word = version or API_VERSIONS[kind], kind.lower()
    if word != "endpoints":
        word = word[:-1] + "ies" if word.endswith("y") else word + ("es" if word.endswith("s") else "s")
    parts = ["/apis" if "/" in version else "/api", version, namespace and f"namespaces/{namespace}", word, name]
    return "/".join(filter(None, parts))


def _path(obj: Object) -> str:
    return path_of(f"{obj['apiVersion']}/{obj['kind']}", obj["metadata"]["name"], obj["metadata"].get("namespace", ""))


def items_of(listing: Object) -> list[Object]:
    kind = {"apiVersion": listing["apiVersion"], "kind": listing["kind"].removesuffix("List")}
    return [{**kind, **item} for item in listing["items"] or []]


def new(kind: str, name: str, namespace: str = "", /, labels: Object | None = None, **fields: Any) -> Object:
    """An object to create or apply; `annotations=` and `labels=` go into its metadata."""
    version, _, kind = kind.rpartition("/")
    metadata = {"name": name, "namespace": namespace, "labels": labels, "annotations": fields.pop("annotations", None)}
    metadata = {key: value for key, value in metadata.items() if value}
    return {"apiVersion": version or API_VERSIONS[kind], "kind": kind, "metadata": metadata, **fields}


def load_objects(file: Path) -> list[Object]:
    return [obj for obj in yaml.load_all(file.read_bytes(), yaml.CSafeLoader) if obj]


def condition(obj: Object, name: str) -> Object:
    """The status condition of that type, or an empty one."""
    return next((c for c in (obj.get("status") or {}).get("conditions") or [] if c["type"] == name), {})


def is_true(obj: Object, name: str) -> bool:
    return condition(obj, name).get("status") == "True"


def timestamp(seconds_ago: float = 0) -> str:
    moment = datetime.datetime.now(datetime.timezone.utc) - datetime.timedelta(seconds=seconds_ago)
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")
