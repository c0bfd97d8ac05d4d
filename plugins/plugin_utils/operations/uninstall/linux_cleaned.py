"""Put what the cleaning of the Linux hosts came to into the report."""

from __future__ import annotations

from ...base.errors import CniError
from ...engine.run import Run


def run(run: Run) -> None:
    failures = []
    for outcome in run.inputs["outcomes"]:
        target = outcome["_uninstall_host"]
        for thing in outcome.get("removed", []):
            change = {"action": "update", "kind": "LinuxHost", "namespace": None, "name": target["node"]}
            run.note_change({**change, "detail": f"removed {thing}"})
        if outcome.get("unreachable") or "problem" in outcome or "removed" not in outcome:
            why = " ".join(str(outcome.get("problem") or outcome.get("msg")).split()).rstrip(".")
            failures.append(f"{target['node']} (host {target['host']}): {why}.")
    if failures:
        raise CniError(
            f"The CNI is gone from the cluster, but not every node was cleaned. {' '.join(failures)} "
            "Run again once that is put right, or set uninstall_clean_nodes: false."
        )
