"""Finding Kubernetes objects among a description's documents."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from ..base.errors import CniError
from ..base.findings import some
from .fields import Field
from .placeholders import names_in

Path = tuple[int | str, ...]


class ClusterNotFound(CniError):
    """There is no such cluster, or none yet."""


def flattened(documents: Iterable[Any]) -> list[dict[str, Any]]:
    """The mappings among the documents, with arrays and `kind: List` opened."""
    return [document for _, document in located(documents)]


def located(documents: Iterable[Any], above: Path = ()) -> Iterator[tuple[Path, dict[str, Any]]]:
    """As `flattened`, each with the path that leads to it."""
    for index, document in enumerate(documents):
        path = (*above, index)
        if isinstance(document, list):
            yield from located(document, path)
        elif isinstance(document, dict):
            kind, items = str(document.get("kind")), document.get("items")
            if kind.endswith("List") and isinstance(items, list):
                # The API leaves the type off the items of a typed list.
                typed = {"apiVersion": document.get("apiVersion"), "kind": kind.removesuffix("List")}
                yield from located(
                    [{**typed, **one} if isinstance(one, dict) else None for one in items], (*path, "items")
                )
            else:
                yield path, document


def is_a(document: Field, kind: str, group: str | None = None) -> bool:
    api_group = str(document["apiVersion"].value).partition("/")[0]
    return bool(document["kind"].value == kind) and group in (None, api_group)


def written_name(document: Field) -> str:
    return document.at("metadata.name").written()


def written_namespace(document: Field) -> str:
    return document.at("metadata.namespace").written()


def beside(cluster: Field, documents: Iterable[Field], kind: str, name: str | None = None) -> list[Field]:
    """The objects of a kind in the cluster's namespace. One that names no namespace goes wherever it is applied."""
    namespace = written_namespace(cluster)
    return [
        document
        for document in documents
        if is_a(document, kind)
        and name in (None, written_name(document))
        and (not namespace or written_namespace(document) in ("", namespace))
    ]


def referred(cluster: Field, documents: Iterable[Field], reference: Field) -> Field:
    """The object that a reference names; unset where it is not among the documents."""
    found = beside(cluster, documents, reference["kind"].written(), reference["name"].written()) if reference else []
    return found[0] if found else cluster.child(None, reference.path)


def choose(clusters: list[Field], source: str, name: str | None, namespace: str | None) -> Field:
    """The one cluster that was asked for. A name that is an unfilled placeholder fits any."""

    def fits(written: str, wanted: str | None) -> bool:
        return not wanted or written in ("", wanted) or bool(names_in(written))

    def listed(found: list[Field]) -> str:
        return some(("/".join(filter(None, (written_namespace(one), written_name(one)))) for one in found), 10)

    matching = [one for one in clusters if fits(written_name(one), name) and fits(written_namespace(one), namespace)]
    if len(matching) == 1:
        return matching[0]
    if matching:
        raise CniError(
            f"{source} holds several Clusters: {listed(matching)}. Choose one with cni_cluster_name and "
            "cni_cluster_namespace (the modules' options `name` and `namespace`)."
        )
    wanted = (f" named {name}" if name else "") + (f" in namespace {namespace}" if namespace else "")
    others = f" It holds {listed(clusters)}." if clusters else ""
    raise ClusterNotFound(
        f"{source} holds no Cluster{wanted}.{others} Check cni_cluster_name and cni_cluster_namespace."
    )


def only(documents: Iterable[Field], plural: str) -> Field | None:
    """The document of a format that describes one cluster a file; None where there is none."""
    found = list(documents)
    if len(found) > 1:
        raise CniError(f"{found[0].source} holds {len(found)} {plural}. Keep one in each file.")
    return found[0] if found else None
