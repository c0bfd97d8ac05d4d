"""Run one step for a task, and turn what happens into the task's result."""

from __future__ import annotations

from ..base import screen
from ..base.errors import CniError
from ..base.objects import Object
from ..base.redact import scrub
from ..engine import lock
from ..engine.host import Host
from ..engine.run import Run
from .steps import STEPS


def execute(host: Host, name: str, inputs: Object | None = None, provider: str | None = None) -> Object:
    """In a playbook the last step, `finish`, ends the run. A role used alone ends it after each of its steps."""
    run = Run(host, inputs, provider)
    result: Object = {}
    if not run.playbook:
        run.report.error = None
    before = len(run.report.changes)
    try:
        try:
            result.update(STEPS[name](run) or {})
        except CniError as error:
            run.report.error = run.report.error or str(error)
            result.update(failed=True, msg=scrub(str(error)))
        if not run.playbook:
            lock.release(run)
            if made := run.report.changes[before:]:
                run.say(screen.changes_table(made))
            result.update(run.publish())
    except CniError as error:
        result.update(failed=True, msg=" ".join(filter(None, [result.get("msg"), scrub(str(error))])))
    finally:
        run.save()
    return {"changed": run.changed, **({"diff": run.diffs} if run.diffs else {}), **result}
