"""Decide, check and render everything, and write nothing."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from ...base import screen
from ...base.errors import CniError
from ...base.files import to_yaml, write_output
from ...base.findings import Finding, some
from ...base.objects import Object, qualified
from ...base.redact import scrub
from ...base.templates import shipped
from ...cluster import migration
from ...engine import lock
from ...engine.converge import changes_of, rehearse
from ...engine.outputs import place
from ...engine.run import Run
from ...engine.selection import Selection
from ...engine.settled import settled
from ...kube.changes import Change
from ...kube.paths import path_of
from ...settings.common import Install, Network
from ...settings.mirror import ImageCheck
from ..mirror.check import check_images
from . import health_checks, preview
from .roles import roles_for


def refuse_unknown(run: Run) -> None:
    if unknown := run.provider.unknown(run.plan):
        raise CniError(f"{unknown} Upgrade podnet.cni. Nothing was changed.")


def refuse_migrating(run: Run) -> None:
    """Before the plan, as every other finding would follow from this one."""
    run.stop_on(run.record(migration.refusals(run.target.detailed)))


def decide_and_check(run: Run) -> str:
    """Gives the plan's table, which install shows only if it has something to change."""
    run.announce()
    refuse_migrating(run)
    plan = run.plan
    rows = [(origin.name, origin.value, origin.source) for origin in plan.origins]
    run.report.sections["plan"] = [{"name": name.strip(), "value": value, "source": why} for name, value, why in rows]
    table = screen.table([("SETTING", "VALUE", "FROM"), *rows])
    if run.playbook == "install":
        refuse_unknown(run)
    else:
        run.say(table)
    run.memory.has_checked = False
    run.stop_on(run.check())
    return table


def run(run: Run) -> Object:
    is_install = run.playbook == "install"
    run.target.offline_allowed, run.only_looks = not is_install, run.playbook == "plan"
    table, plan = decide_and_check(run), run.plan
    changes = [] if run.provider.unknown(plan) else pending_changes(run)
    roles = roles_for(run)
    result = {
        "provider": plan.provider,
        "windows": plan.windows,
        "roles": [role for role, has_work in roles.items() if has_work],
        "pending": [change.as_dict() for change in changes],
    }
    if is_install and changes and not run.check_mode:
        run.say(table)
    preview.show(run, changes)
    if run.playbook == "plan":
        for change in changes:
            run.note_change(change.as_dict(), change.diff() if run.task.diff else None)
    is_delivered = any(finding["id"] == "owned-elsewhere" for finding in run.report.findings)
    if changes and not is_install and ((fails := run.settings(Install).cni_fail_on_drift) or is_delivered):
        run.stop_on(run.record([_drift(changes, fails, is_delivered)]))
    if is_install:
        if changes and not run.check_mode:
            rehearse(run, changes)
        result["next"] = _go_on(run, roles, bool(changes))
    # Ansible shows a diff only for a task that says it changed. Without --diff a plan says that it changed nothing.
    return {**result, "changed": bool(run.diffs)}


def _drift(changes: list[Change], fails: bool, is_delivered: bool) -> Finding:
    names = [f"{change.action} {change.kind} {qualified(change.want.obj)}" for change in changes]
    summary = f"install would change {len(names)} object{'s' * (len(names) > 1)}"
    mend = "run podnet.cni.export and commit the files" if is_delivered else "run podnet.cni.install"
    remedy = f"See how with --diff. Then {mend}, or bring the variables in line with the cluster."
    return Finding("drift", "error" if fails else "warning", summary, tuple(names), remedy)


def pending_changes(run: Run) -> list[Change]:
    """Each object once, as the last stage that writes it leaves it."""
    plan, provider = run.plan, run.provider
    for notice in provider.notices(plan):
        run.warn(notice)
    if strays := run.templates.strays():
        run.warn(f"cni_template_dir holds {some(strays)}, which no role uses. They use {some(sorted(shipped()), 20)}.")
    if run.settings(ImageCheck).cni_check_images:
        run.stop_on(run.record(check_images(run)))
    by_stage = {stage.name: changes_of(run, stage) for stage in provider.stages(plan)}
    run.memory.pending_stages = [name for name, found in by_stage.items() if found]
    if folder := run.settings(Network).cni_render_dir:
        for name, objects in settled(run, provider.stages(plan)).items():
            _save(place(run.task, folder) / f"{name}.yaml", list(filter(None, objects.values())))
    return list({path_of(change.want.obj): change for found in by_stage.values() for change in found}.values())


def _save(path: Path, objects: list[Object]) -> None:
    if objects := [obj for obj in objects if obj["kind"] != "Secret"]:
        write_output(path, to_yaml(*(map(scrub, objects))), "cni_render_dir")
    else:
        with suppress(OSError):
            path.unlink()


def _go_on(run: Run, roles: dict[str, bool], has_changes: bool) -> Object:
    selection = Selection(run.task)
    chosen = [
        role for role, has_work in roles.items() if selection.has(role) and (has_work or selection.is_hooked(role))
    ]
    if left_out := [role for role, has_work in roles.items() if has_work and role not in chosen]:
        run.warn(f"The tags leave out {some(left_out)}, so this run does not do all that the plan needs.")
    health_checks.after_preflight(run, may_hold=bool(chosen), has_work=has_changes or roles.get("windows_hns", False))
    if not has_changes:
        lock.sweep(run)
    return {"roles": list(map(selection.include, chosen)), "idle": [role for role in roles if role not in chosen]}
