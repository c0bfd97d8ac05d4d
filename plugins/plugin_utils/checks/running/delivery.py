"""Whether the cluster's ClusterResourceSets have reached it. Their own condition says yes too readily."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ...base.findings import Finding, Severity, some
from ...base.objects import Object
from ..evidence.rule import Facts, Rules

RULES = Rules()


def _sets(facts: Facts, is_wrong: Callable[[Object], bool]) -> Iterator[tuple[Object, Severity, tuple[str, ...]]]:
    """Another's set need not have anything to do with the network."""
    for entry in facts.management["resource_sets"]:
        if names := tuple(each["name"] for each in entry["payloads"] if is_wrong(each)):
            yield entry, "error" if entry["is_ours"] else "warning", names


@RULES.add("resource-set-payload-missing")
def payload_missing(facts: Facts) -> Iterator[Finding]:
    for entry, severity, names in _sets(facts, lambda each: each["is_missing"] and not each["is_applied"]):
        yield Finding(
            "resource-set-payload-missing",
            severity,
            f"The ClusterResourceSet {entry['name']} lacks {some(names, 3)}",
            ("Cluster API skips a payload that is missing, and still reports ResourcesApplied", *names),
            "Apply all the files of the export to the management cluster again, in the Cluster's namespace.",
        )


@RULES.add("resource-set-unapplied")
def unapplied(facts: Facts) -> Iterator[Finding]:
    for entry, severity, names in _sets(facts, lambda each: not (each["is_missing"] or each["is_applied"])):
        labels = " ".join(f"{key}={value}" for key, value in entry["wants"].items())
        why, remedy = "its selector does not match the Cluster", f"Label the Cluster with {labels}."
        if entry["selects"]:
            why = f"the Cluster's ClusterResourceSetBinding does not show {some(names, 3)} as applied"
            remedy = (
                f"A new cluster needs its API first. Else `kubectl describe clusterresourceset {entry['name']}` has "
                "the error. Any change to the Cluster, such as an annotation, retries at once."
            )
        summary = f"The ClusterResourceSet {entry['name']} has not been applied to this cluster"
        yield Finding("resource-set-unapplied", severity, summary, (why,), remedy)


@RULES.add("resource-set-stale")
def stale(facts: Facts) -> Iterator[Finding]:
    for entry, _, names in _sets(facts, lambda each: each["is_stale"]):
        yield Finding(
            "resource-set-stale",
            "warning",
            f"The ClusterResourceSet {entry['name']} has changed since it was applied",
            tuple(f"{name} no longer has the hash that was applied" for name in names),
            "An ApplyOnce set never updates a cluster. Make the change with podnet.cni.install."
            if entry["applies_once"]
            else "Look at the log of Cluster API's controller, which should have applied it again.",
        )
