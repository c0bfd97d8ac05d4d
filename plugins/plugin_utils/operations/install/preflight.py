"""Decide, check and render everything, and write nothing."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from ...base import screen
from ...base.files import to_yaml, write_output
from ...base.objects import Object
from ...base.redact import scrub
from ...engine.converge import changes_of, rehearse
from ...engine.run import Run
from ...kube.changes import Change, Want
from ...kube.compare import without_nulls
from ...settings.common import Network
from ...settings.mirror import ImageCheck
from . import health_checks, lease
from .roles import roles_for
from .stages.catalog import STAGES


def run(run: Run) -> Object:
    is_install = run.playbook == "install"
    run.target.offline_allowed = not is_install
    run.announce()
    plan = run.plan
    rows = [(origin.name, origin.value, origin.source) for origin in plan.origins]
    run.report.sections["plan"] = [
        {"name": name.strip(), "value": value, "source": source} for name, value, source in rows
    ]
    if not is_install:
        run.say(screen.table([("SETTING", "VALUE", "FROM"), *rows]))
    run.memory.notes.pop("checked", None)
    run.stop_on(run.check())
    if run.settings(ImageCheck).cni_check_images:
        from ..mirror.check import check_images

        run.stop_on(run.record(check_images(run)))

    folder = run.settings(Network).cni_render_dir
    changes: list[Change] = []
    rendered, converged = {}, []
    for stage in (stage for stage in STAGES if stage.applies(plan)):
        wants = stage.wants(run)
        found = changes_of(run, stage, wants)
        changes += found
        converged += [] if found else [stage.__name__]
        rendered[f"{stage.ORDER}-{stage.__name__.rpartition('.')[2].replace('_', '-')}.yaml"] = wants
    if folder:
        _render(run.output_path(folder), rendered)
    run.memory.notes["converged"] = converged

    run.memory.notes["pending"] = len(changes)
    if is_install and changes and not run.check_mode:
        run.say(screen.table([("SETTING", "VALUE", "FROM"), *rows]))
        rehearse(run, changes)
    if is_install:
        health_checks.after_preflight(run)
        lease.after_preflight(run)
    if run.playbook == "plan":
        for change in changes:
            run.note_change(change.as_dict(), change.diff() if run.host.diff else None)
    # Ansible shows a diff only for a task that says it changed. Without --diff a plan says that it changed nothing.
    return {
        "changed": bool(run.diffs),
        "provider": plan.provider,
        "windows": plan.windows,
        "roles": roles_for(run),
        "pending": [change.as_dict() for change in changes],
    }


def _render(folder: Path, files: dict[str, list[Want]]) -> None:
    for name, wants in files.items():
        objects = [want.obj for want in wants if want.mode != "delete" and want.obj["kind"] != "Secret"]
        if objects:
            write_output(folder / name, to_yaml(*(scrub(without_nulls(obj)) for obj in objects)), "cni_render_dir")
        else:
            with suppress(OSError):
                (folder / name).unlink()
