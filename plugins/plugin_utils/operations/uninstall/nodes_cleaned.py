"""Put what the cleaning of the hosts came to into the report, and give the role's result."""

from __future__ import annotations

from ...base.errors import CniError
from ...base.objects import Object
from ...engine.run import Run


def run(run: Run) -> Object:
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

    return {key: run.inputs[key] for key in ("linux", "windows")}
