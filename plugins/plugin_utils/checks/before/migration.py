"""A cluster in the middle of a migration."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...base.findings import Finding, some
from ...base.objects import name_of
from ...cluster import migration
from ..evidence.rule import Facts, Rules

RULES = Rules()
# What these rules look for is how a migration works.
EXPECTED = frozenset(
    {
        "address-outside-range",
        "agent-not-scheduled",
        "cni-still-managed",
        "coverage-lost",
        "flannel-lease-mismatch",
        "leftover-cni",
        "leftover-cni-file",
        "leftover-pool",
        "node-cidr-outdated",
        "other-cni-present",
        "routing-contradiction",
        "several-cnis",
    }
)


@RULES.add("migration-in-progress")
def migration_in_progress(facts: Facts) -> Iterator[Finding]:
    for finding in migration.refusals(facts.live):
        yield finding if facts.planned else replace(finding, severity="info")


@RULES.add("migration-node-waiting")
def node_waiting(facts: Facts) -> Iterator[Finding]:
    if facts.planned or not migration.under_way(facts.live):
        return
    if joined := migration.waiting_nodes(facts.live):
        yield Finding(
            "migration-node-waiting",
            "error",
            f"{some(joined)} joined during the migration, and has no pod network so far",
            ("each side must be told of a new node before its pods can reach the other",),
            "Run podnet.cni.migrate again. With migrate_nodes set to a node that is switched, it moves no other.",
            tuple(joined),
        )
    steps = {name_of(node): migration.step_of(node) for node in facts.live["nodes"]}
    if halfway := {name: step for name, step in steps.items() if step not in ("", migration.SWITCHED)}:
        yield Finding(
            "migration-node-waiting",
            "warning",
            f"{some(halfway)} is between the two CNIs, and may be cordoned",
            tuple(f"{name} is {step}" for name, step in halfway.items()),
            "Unless podnet.cni.migrate is running now, run it again, with the action switch or rollback.",
            tuple(halfway),
        )
