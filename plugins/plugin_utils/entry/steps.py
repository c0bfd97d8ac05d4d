"""The steps that tasks can name."""

from __future__ import annotations

from collections.abc import Callable

from ..base.objects import Object
from ..engine.run import Run
from ..operations.doctor.step import run as doctor
from ..operations.install.calico import run as calico
from ..operations.install.kube_proxy_windows import run as kube_proxy_windows
from ..operations.install.overlay import run as overlay
from ..operations.install.preflight import run as preflight
from ..operations.install.tigera_operator import run as tigera_operator
from ..operations.install.tkg_cluster import run as tkg_cluster
from ..operations.mirror.step import run as mirror
from ..operations.node_checks.step import run as node_checks
from ..operations.playbook.failed import run as failed
from ..operations.playbook.finish import run as finish
from ..operations.prepare.step import run as prepare
from ..operations.uninstall.linux_cleaned import run as linux_cleaned
from ..operations.uninstall.step import run as uninstall
from ..operations.verify.step import run as verify
from ..operations.windows.bootstrap_step import run as windows_bootstrap
from ..operations.windows.clean_step import run as windows_clean
from ..operations.windows.ready_step import run as windows_ready
from ..operations.windows.survey_step import run as windows_survey

STEPS: dict[str, Callable[[Run], Object | None]] = {
    "preflight": preflight,
    "tkg_cluster": tkg_cluster,
    "calico": calico,
    "overlay": overlay,
    "tigera_operator": tigera_operator,
    "kube_proxy_windows": kube_proxy_windows,
    "windows_survey": windows_survey,
    "windows_bootstrap": windows_bootstrap,
    "windows_clean": windows_clean,
    "windows_ready": windows_ready,
    "node_checks": node_checks,
    "prepare": prepare,
    "verify": verify,
    "mirror": mirror,
    "doctor": doctor,
    "uninstall": uninstall,
    "linux_cleaned": linux_cleaned,
    "failed": failed,
    "finish": finish,
}
