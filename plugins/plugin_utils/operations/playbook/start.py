"""A playbook's first step for a cluster: decide which roles run, and do at once what needs no task of its own."""

from __future__ import annotations

from collections.abc import Callable

from ...base.objects import Object
from ...engine.run import Run
from ...engine.selection import Selection
from ...settings.fleet import Fleet
from ..fleet.progress import must_stop
from ..install import preflight, tkg_cluster
from ..node_checks.step import GROUP
from . import finish
from .finish import Start

_INSTALLING = ("tigera_operator", "calico", "kube_proxy_windows", "windows_hns", "flannel", "canal", "verify")
# Each playbook's tags. Those of _INSTALLING are roles that preflight chooses from; the others run in this order.
TAGS = {
    "install": ("tkg_cluster", "node_checks", "preflight", *_INSTALLING),
    "plan": ("node_checks", "preflight"),
    "doctor": ("node_checks", "doctor"),
    "export": ("export",),
    "migrate": ("migrate",),
    "mirror": ("mirror",),
    "prepare": ("prepare",),
    "rollback": ("rollback",),
    "uninstall": ("uninstall",),
    "verify": ("verify",),
}


def _prepare(run: Run) -> Object | None:
    from ..prepare import step  # no other playbook needs it loaded

    return step.run(run)


_AT_ONCE: dict[str, Callable[[Run], Object | None]] = {
    "tkg_cluster": tkg_cluster.run,
    "preflight": preflight.run,
    "prepare": _prepare,
}


def run(run: Run) -> Object:
    task, tags, selection = run.task, TAGS[str(run.playbook)], Selection(run.task)
    hosts, batch = task.variables("ansible_play_hosts_all"), task.variables("ansible_play_batch")
    if must_stop(task.scratch, run.settings(Fleet), hosts, batch):
        return {"next": {"roles": [{"name": "preflight", "tasks": "stop"}], "idle": []}}
    if not any(map(selection.has, tags)):
        run.memory.begin(Start(False))
        run.warn(
            f"No cluster was contacted and nothing was installed or changed: the tags select none of {', '.join(tags)}."
        )
        return {}
    roles = [role for role in tags if _comes_first(run, role, selection)]
    hooked, idle, result = selection.hooked, [], Object()
    while roles and roles[0] in _AT_ONCE and roles[0] not in hooked:
        result = _AT_ONCE[roles[0]](run) or {}
        idle.append(roles.pop(0))
    includes = list(map(selection.include, roles))
    if roles and run.playbook == "install":
        includes.append({"name": "preflight", "tasks": "go_on"})
    then = result.get("next", {"roles": includes, "idle": []})
    result["next"] = {**then, "idle": [role for role in idle if role != "preflight"] + then["idle"]}
    if run.playbook == "install" and not then["roles"]:
        return {**result, **finish.run(run), "is_over": True, "is_last": task.playbooks == ("podnet.cni.install",)}
    return result


def _comes_first(run: Run, role: str, selection: Selection) -> bool:
    """Planning runs with any tag, as no role may write unchecked."""
    variable = run.task.variables
    if role == "tkg_cluster":
        return bool(str(variable("cni_management_kubeconfig") or "").strip()) and not selection.skips(role)
    if role == "node_checks":
        is_of_bundle = run.playbook == "doctor" and variable("doctor_from_bundle")
        return bool((variable("groups") or {}).get(GROUP)) and selection.has(role) and not is_of_bundle
    return not (run.playbook == "install" and role in _INSTALLING)
