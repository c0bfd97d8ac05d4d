"""A cluster file, rewritten so that TKG installs no CNI."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...base.encoding import decode, read_text
from ...base.errors import CniError
from ...base.objects import Object, dig, name_of
from ...cluster import tanzu, tanzu_config
from ...cluster.documents import choose, located
from ...cluster.facts import ClusterFacts
from ...cluster.fields import Field
from ...cluster.load import clusters_among, from_documents, template_of
from ...cluster.resource_sets import LABEL
from . import bootstrap
from .diff import safe_diff
from .earlier import is_earlier_form
from .editor import Editor
from .save import current_bytes, save

_OTHER_SWITCHES = {
    "tkc": "A TanzuKubernetesCluster always gets Antrea or Calico; describe the cluster as a class-based Cluster",
    "rke1": "For RKE1, set `network.plugin: none` before the cluster is created",
    "rke2": "For RKE2, set `cni: none`",
    "k3s": "For k3s, set `flannel-backend: none` and `disable-network-policy: true`",
    "kubespray": "For kubespray, set `kube_network_plugin: cni`",
    "kind": "For kind, set `networking.disableDefaultCNI: true`",
}
_SUPERVISOR = (
    "This is a vSphere Supervisor's Cluster. That a Supervisor honours the unmanaged-cni annotation is unconfirmed: "
    "once the cluster is created, check that it runs no Antrea."
)

_LISTED = "The tanzu CLI does not find a Cluster inside a list. Create this one with `kubectl apply -f`."


@dataclass(frozen=True)
class Rewrite:
    """What is to be written. Making one writes nothing."""

    src: str
    dest: str
    data: bytes
    exists: bool
    changed: bool
    diff: str
    # The cluster as the new file describes it.
    facts: ClusterFacts
    warnings: tuple[str, ...]

    def save(self, backup: bool = True) -> str | None:
        """Write the file if it differs, and return the backup's path."""
        return save(self.dest, self.data, self.src, backup) if self.changed else None


class ClusterFile:
    def __init__(
        self,
        path: str,
        name: str | None = None,
        namespace: str | None = None,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        self._path, self._name, self._namespace, self._variables = os.path.expanduser(path), name, namespace, variables
        self._file = read_text(self._path)
        self._template = template_of(self._file.text, self._path, variables)
        documents = self._template.documents()
        self.facts = from_documents(documents, self._path, name, namespace)
        self._paths = {Field(document, self._path): place for place, document in located(documents)}
        self._documents = list(self._paths)
        clusters = clusters_among(self._documents)
        self._cluster = choose(clusters, self._path, name, namespace) if clusters else None

    @property
    def is_export(self) -> bool:
        """Whether the file was saved from a management cluster, so that the cluster exists."""
        return self._cluster is not None and tanzu.is_created(self._cluster)

    def without_cni(
        self, dest: str | None = None, release: str | None = None, delivery: Sequence[Object] = ()
    ) -> Rewrite:
        """`delivery` is a ClusterResourceSet with its payloads, which take the place of earlier ones."""
        editor = Editor(self._template.masked, self._path)
        before = editor.text
        warnings = self._edit(editor, bootstrap.chosen_release(release))
        shown, is_delivery_new = editor.text, bool(delivery) and self._deliver(editor, delivery)
        text = self._template.unmask(editor.text + editor.trailer)
        data, dest = self._file.encode(text), os.path.expanduser(dest or self._path)
        current = current_bytes(dest)
        documents = template_of(text, self._path, self._variables).documents()
        if current and current != data and is_earlier_form(self._documents_in(current), documents):
            data = current
            warnings.append(
                f"{dest} is kept as an earlier release wrote it: with the package tkg-windows, a needless variable "
                "`cni`, or as a List. Unless its cluster exists already, remove that file and run again."
            )
        changed = current != data
        facts = from_documents(documents, dest, self._name, self._namespace)
        diff = self._template.unmask(safe_diff(before, shown, self._path, dest)) if changed else ""
        if changed and is_delivery_new:
            diff += "".join(f"+ {obj['kind']} {name_of(obj)} (not shown)\n" for obj in delivery)
        return Rewrite(self._path, dest, data, current is not None, changed, diff, facts, tuple(warnings))

    def _deliver(self, editor: Editor, delivery: Sequence[Object]) -> bool:
        """Just before the Cluster, so that no payload is missing when it is selected. Gives whether that changed."""
        name, before = str(self.facts.name), editor.text

        def indices(is_meant: Callable[[Any], bool]) -> list[int]:
            return [index for index, document in enumerate(editor.get(())) if is_meant(document)]

        def is_the_cluster(document: Any) -> bool:
            found = (dig(document, "kind"), self._template.fill(str(dig(document, "metadata", "name"))))
            where = self._template.fill(dig(document, "metadata", "namespace", default="")) or self.facts.namespace
            return found == ("Cluster", name) and where == self.facts.namespace

        def is_ours(document: Any) -> bool:
            identity = (dig(document, "metadata", "labels", LABEL), dig(document, "metadata", "namespace"))
            return dig(document, "kind") != "Cluster" and identity == (name, self.facts.namespace)

        if not (place := indices(is_the_cluster)):
            raise CniError(f"{self._path}: the Cluster is inside a list. Give it a YAML document of its own.")
        editor.set((place[0], "metadata", "labels", LABEL), name)
        if [editor.get((index,)) for index in indices(is_ours)] != list(delivery):
            editor.remove_documents(indices(is_ours))
            editor.insert_before((indices(is_the_cluster)[0],), *delivery)
        return editor.text != before

    def _documents_in(self, data: bytes) -> list[Any]:
        with suppress(CniError):
            return template_of(decode(data, self._path).text, self._path, self._variables).documents()
        return []

    def _edit(self, editor: Editor, release: str | None) -> list[str]:
        """Gives what to warn of."""
        facts, cluster = self.facts, self._cluster
        if facts.kind == "tanzu-config":
            config = next(filter(tanzu_config.is_config, self._documents))
            editor.set((*self._paths[config], "CNI"), "none")
        elif cluster and facts.kind in ("tkg-cluster", "vks-cluster") and not tanzu.is_legacy(cluster, self._documents):
            return self._edit_cluster(editor, cluster, release)
        elif facts.cni != "none":
            plan_based = "For a plan-based cluster, prepare its flat config and generate the manifest again"
            advice = (
                plan_based if cluster and facts.kind != "tkc" else _OTHER_SWITCHES.get(facts.kind, "Give one of those")
            )
            raise CniError(f"{self._path} is neither a class-based TKG Cluster nor a flat tanzu config. {advice}.")
        return []

    def _edit_cluster(self, editor: Editor, cluster: Field, release: str | None) -> list[str]:
        addon = cluster.at("spec.topology.variables").by_name().at("bootstrapAddons.cniRef")
        if addon:
            raise addon.error("asks the Supervisor for a CNI of its own. Remove it, and run again.")
        place = self._paths[cluster]
        warnings = [_SUPERVISOR] if self.facts.kind == "vks-cluster" else []
        if len(place) > 1:
            warnings.append(_LISTED)
        if cluster.at("spec.topology") and (warning := bootstrap.set_variable(editor, place, self.facts)):
            warnings.append(warning)
        if existing := tanzu.bootstrap_of(cluster, self._documents):
            bootstrap.amend(editor, self._paths[existing], self.facts, release)
            if tanzu.comes_too_late(existing, cluster, self._documents):
                bootstrap.put_first(editor, self._paths[existing], place)
        else:
            bootstrap.create(editor, place, self.facts, release)
        return warnings
