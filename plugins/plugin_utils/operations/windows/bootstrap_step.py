"""One round of bringing a batch of Windows nodes up."""

from __future__ import annotations

from contextlib import suppress

from ...base.errors import CniError
from ...base.objects import Object
from ...engine import lock
from ...engine.run import Run
from . import access
from .bootstrap import Bootstrap
from .host_state import Needs


def run(run: Run) -> Object:
    """A failure ends the play once the batch's other nodes are through, so that none is left half done."""
    lock.keep(run)
    memory = run.memory.notes["windows"]
    orders, failures = [], []
    for route in (access.Route(**fields) for fields in run.inputs["batch"]):
        notes = memory["nodes"].setdefault(route.node, {})
        if not notes.get("ended"):
            bootstrap, order = Bootstrap(run, route, Needs(**memory["needs"]), notes), None
            try:
                order = bootstrap.advance()
            except CniError as error:
                notes["failure"] = access.on_node(route, error)
                with suppress(CniError):  # the node's failure is the one to report, and the next run tidies too
                    bootstrap.tidy()
            notes["ended"] = order is None
            orders += [order] if order else []
        failures += [notes["failure"]] if "failure" in notes else []
    if failures and not orders:
        raise CniError(" ".join(failures))
    return access.round_result(run, orders)
