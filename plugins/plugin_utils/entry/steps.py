"""The steps that the roles' tasks can name."""

from __future__ import annotations

from functools import partial

from ..base.objects import Object
from ..engine.run import Run
from ..operations.doctor import step as doctor
from ..operations.install import guard, part, preflight, tkg_cluster
from ..operations.mirror import step as mirror
from ..operations.node_checks import step as node_checks
from ..operations.rollback import step as rollback
from ..operations.uninstall import nodes_cleaned
from ..operations.uninstall import step as uninstall
from ..operations.windows import bootstrap_step, clean_step, ready_step, survey_step
from .execute import Step


def _installing(role: str, provider: str) -> dict[str, Step]:
    return {role: Step(partial(part.install, role=role), role, provider=provider)}


# These two are loaded when they are needed, as every other run would only start later for them.
def _export(run: Run) -> Object:
    from ..operations.export import step

    return step.run(run)


def _migrate(run: Run) -> Object:
    from ..operations.migrate import step

    return step.run(run)


STEPS = {
    "tkg_cluster": Step(tkg_cluster.run, "tkg_cluster"),
    "preflight": Step(preflight.run, "preflight"),
    **_installing("tigera_operator", "calico"),
    **_installing("calico", "calico"),
    **_installing("kube_proxy_windows", "calico"),
    **_installing("flannel", "flannel"),
    **_installing("canal", "canal"),
    "windows_survey": Step(survey_step.run, "windows_hns"),
    "windows_survey_again": Step(survey_step.again),
    "windows_bootstrap": Step(bootstrap_step.run),
    "windows_clean": Step(clean_step.run),
    "windows_ready": Step(ready_step.run, ends="windows_hns"),
    "node_checks": Step(node_checks.run, "node_checks"),
    "node_checks_round": Step(node_checks.next_round, ends="node_checks"),
    "verify": Step(guard.prove, "verify"),
    "rollback": Step(rollback.run, "rollback"),
    "export": Step(_export, "export"),
    "migrate": Step(_migrate, "migrate", provider="calico"),
    "mirror": Step(mirror.run, "mirror"),
    "doctor": Step(doctor.run, "doctor"),
    "doctor_again": Step(doctor.look_again, ends="doctor"),
    "uninstall": Step(uninstall.run, "uninstall"),
    "nodes_cleaned": Step(nodes_cleaned.run, ends="uninstall"),
}
