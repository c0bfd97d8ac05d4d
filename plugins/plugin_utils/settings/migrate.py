"""The variables of `migrate`."""

from __future__ import annotations

from . import kinds
from .base import Settings, option


class Migrate(Settings):
    """Which step of a migration to take, and on which nodes."""

    ROLES = ("migrate",)

    migrate_action: str = option(
        kinds.choice("switch", "rollback", "finish"),
        "switch moves nodes to Calico, rollback moves them back, and finish removes the old CNI for good.",
        "switch",
    )
    migrate_nodes: tuple[str, ...] = option(
        kinds.STRINGS, "The nodes to switch or put back in this run, by name or by a pattern with *. Else all.", ()
    )
    migrate_loosen_policy: bool = option(
        kinds.BOOLEAN,
        "Whether traffic may be let through that the old CNI denies, as far as the assessment says.",
        False,
    )
    migrate_policy_file: str | None = option(
        kinds.PATH, "Where to write the policies that the migration makes, for review. Check mode writes it too."
    )
