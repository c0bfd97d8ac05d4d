"""A fleet's batches, and when to start no more of them.

Ansible ends the whole run when one batch fails entirely, and counts `max_fail_percentage` batch by batch. So the
playbooks rescue each failure, decide here whether to go on, and fail the clusters in a closing play.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ...base.errors import CniError
from ...base.findings import some
from ...settings.fleet import Fleet


def serial(settings: Fleet) -> list[str]:
    """The play's `serial`."""
    sizes = [size if int(size.rstrip("%")) else "100%" for size in settings.cni_serial] or ["100%"]
    return [str(settings.cni_canary), *sizes] if settings.cni_canary else sizes


def _count(amount: str, total: int) -> int:
    return total * int(amount[:-1]) // 100 if amount.endswith("%") else int(amount)


def check_first_batch(settings: Fleet, total: int, size: int) -> None:
    """Ansible makes the batches before it reads a host's variables, so a canary set there would pass unnoticed."""
    if size > max(1, _count(serial(settings)[0], total)):
        raise CniError(
            "cni_canary or cni_serial is set in the inventory, where Ansible does not look when it makes batches. "
            "Give it as an extra variable: -e cni_canary=1. No cluster was started."
        )


def reason_to_stop(settings: Fleet, hosts: Sequence[str], failed: Collection[str]) -> str | None:
    if canaries := [host for host in hosts[: settings.cni_canary] if host in failed]:
        return f"the canary {some(canaries)} failed"
    budget = settings.cni_max_failures
    if budget is not None and len(failed) > _count(budget, len(hosts)):
        return f"{len(failed)} of {len(hosts)} clusters failed, and cni_max_failures is {budget}"
    return None
