"""The cluster that a run is about: its description, its APIs, and what they show."""

from __future__ import annotations

import base64
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..base.errors import CniError
from ..base.objects import Object, dig
from ..base.snapshot import Snapshot
from ..base.text import parse_documents
from ..cluster import sources
from ..cluster.catalog import Catalog, read_catalog
from ..cluster.documents import ClusterNotFound
from ..cluster.facts import ClusterFacts
from ..cluster.load import from_file
from ..cluster.management import read_cluster
from ..cluster.sources import facts_of
from ..kube.api import Api
from ..kube.credentials import ROUTE_OPTIONS, auth_options
from ..kube.errors import NoCredentials
from ..kube.kubeconfig import Kubeconfig
from ..providers.catalog import asked_sources
from ..settings.base import load
from ..settings.common import Target as TargetSettings
from .task import Task


class NotYet(CniError):
    """The management cluster has no kubeconfig for the workload cluster so far."""


class Target:
    """Everything is read when it is first needed, and once."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self.settings = load(TargetSettings, task.variables)
        # A step that can work from a description alone sets this, and then sees an empty snapshot.
        self.offline_allowed = False

    def forget(self, *names: str) -> None:
        """Read these properties again when they are next needed."""
        for name in names:
            vars(self).pop(name, None)

    @cached_property
    def _options(self) -> Object:
        return auth_options(self.settings.cni_auth or {}, self._task.environ)

    def _connect(self, kubeconfig: Any, context: str | None) -> Api:
        """A kubeconfig that the user named is never mixed with K8S_AUTH_* credentials meant for another cluster."""
        options = {key: value for key, value in self._options.items() if key in ROUTE_OPTIONS}
        return self._task.api(
            {**options, "kubeconfig": kubeconfig, "context": context}, self.settings.cni_request_timeout
        )

    @cached_property
    def management(self) -> Api | None:
        kubeconfig, context = self.settings.cni_management_kubeconfig, self.settings.cni_management_context
        if kubeconfig == "environment":
            options = auth_options({"context": context}, self._task.environ)
            return self._task.api(options, self.settings.cni_request_timeout)
        return self._connect(kubeconfig, context) if kubeconfig else None

    @cached_property
    def from_file(self) -> ClusterFacts | None:
        given = self.settings
        if not given.cni_cluster_file:
            return None
        return from_file(
            given.cni_cluster_file, given.cni_cluster_name, given.cni_cluster_namespace, given.cni_cluster_vars
        )

    @cached_property
    def described(self) -> ClusterFacts | None:
        """The live Cluster where there is one, as it is what TKG acts on; else the file."""
        file = self.from_file
        if not self.management:
            return file
        name = self.settings.cni_cluster_name or (file.name if file else None)
        try:
            return read_cluster(
                self.management, name, self.settings.cni_cluster_namespace or (file.namespace if file else None)
            )
        except ClusterNotFound:
            if file and name:
                return file
            raise

    @property
    def uses_secret(self) -> bool:
        """Whether the workload cluster's credentials come from the management cluster."""
        given = self.settings
        explicit = given.cni_kubeconfig or {"kubeconfig", "host"} & set(given.cni_auth or {})
        return bool(given.cni_management_kubeconfig and not explicit)

    @property
    def secret_path(self) -> tuple[str, str]:
        """The collection and name of the workload cluster's kubeconfig Secret."""
        return f"/api/v1/namespaces/{self.cluster.namespace or 'default'}/secrets", f"{self.cluster.name}-kubeconfig"

    @cached_property
    def api(self) -> Api:
        given = self.settings
        if self.management and self.uses_secret:
            return self._connect(self._kubeconfig_from(self.management), given.cni_context)
        options = auth_options(given.cni_auth or {}, {}) if given.cni_kubeconfig else {}
        if given.cni_kubeconfig:
            route = {key: value for key, value in self._options.items() if key in (*ROUTE_OPTIONS, "context")}
            options = {**route, **options, "kubeconfig": given.cni_kubeconfig}
        context = {"context": given.cni_context} if given.cni_context else {}
        return self._task.api({**(options or self._options), **context}, given.cni_request_timeout)

    def _kubeconfig_from(self, management: Api) -> Kubeconfig:
        collection, name = self.secret_path
        source = f"the Secret {self.cluster.namespace or 'default'}/{name}"
        value = dig(management.get(f"{collection}/{name}"), "data", "value")
        if not value:
            raise NotYet(f"{management.server} does not have {source}, with the key `value`. Is the cluster created?")
        documents = parse_documents(base64.b64decode(value).decode(errors="replace"), source)
        return Kubeconfig(source).add(next(iter(documents), None), None)

    @cached_property
    def online(self) -> bool:
        if not self.offline_allowed:
            return True
        if self.settings.cni_offline:
            if not self.described:
                raise CniError("cni_offline needs a description of the cluster. Set cni_cluster_file.")
            return False
        try:
            return bool(self.api)
        except (NoCredentials, NotYet):
            if self.described:
                return False
            raise

    @cached_property
    def live(self) -> Snapshot:
        return sources.read(self.api) if self.online else Snapshot()

    @cached_property
    def detailed(self) -> Snapshot:
        """`live`, and what only plans and probes need."""
        if not self.online:
            return self.live
        return sources.read_details(self.api, self.live, asked_sources(self._task.variables, self.live))

    @cached_property
    def running(self) -> ClusterFacts | None:
        return facts_of(self.live) if self.online else None

    @cached_property
    def cluster(self) -> ClusterFacts:
        """The description, or without one what the cluster shows of itself."""
        if self.described:
            return self.described
        facts = self.running or facts_of(self.live)
        name = self.settings.cni_cluster_name or (None if "name" in facts.defaulted else facts.name)
        return replace(facts, name=name, namespace=self.settings.cni_cluster_namespace)

    @cached_property
    def management_live(self) -> Snapshot:
        version = self.management.preferred_version("cluster.x-k8s.io") if self.management else None
        if not (self.management and version and self.cluster.name):
            return Snapshot()
        queries = sources.management(version, self.cluster.name, self.cluster.namespace or "default")
        return Snapshot.of(self.management.read(queries))

    @cached_property
    def catalog(self) -> Catalog | None:
        """The management cluster's releases, images and libraries."""
        if not self.management or self.cluster.kind not in ("tkg-cluster", "vks-cluster", "tkc"):
            return None
        return read_catalog(self.management, self.cluster)
