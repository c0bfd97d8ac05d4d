"""A playbook's last step, after a failure too: release the Lease, and publish the report."""

from __future__ import annotations

from .. import lock, screen
from ..discover import call_hooks
from ..errors import CniError
from ..objects import Object
from ..redact import scrub
from ..run import Run


def run(run: Run) -> Object:
    run.memory.closed = True
    if not run.report.error and not run.memory.notes.get("completed"):
        run.report.error = "A task failed. Its message is in the play's output."
    run.report.sections["playbook"] = run.playbook
    failure: Object = {}
    try:
        call_hooks("at_finish", run)
    except CniError as error:
        run.report.error = run.report.error or str(error)
        failure = {"failed": True, "msg": scrub(str(error))}
    lock.release(run)
    run.say(screen.summary(run.report.key(run.host.name), run.report.as_dict() | {"check_mode": run.check_mode}))
    return {**run.publish(), **failure}
