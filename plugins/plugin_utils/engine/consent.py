"""cni_confirm."""

from __future__ import annotations

from ..base.errors import CniError
from ..settings.lifecycle import Consent
from .run import Run


def require_consent(run: Run, deed: str) -> None:
    """A wrong name is refused in check mode too, which needs no consent."""
    given, cluster = run.settings(Consent).cni_confirm, run.target.cluster
    if isinstance(given, str) and given not in (cluster.name, cluster.name and run.report.key(run.task.name)):
        actual = f"is {cluster.name}" if cluster.name else "shows no name to compare"
        raise CniError(f"cni_confirm is {given}, and the cluster at {run.api.server} {actual}. Nothing was changed.")
    if not given and not run.check_mode:
        raise CniError(f"Set cni_confirm: true, or to the cluster's name, to {deed}. Nothing was changed.")
