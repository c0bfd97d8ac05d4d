"""Save the live configuration before a run's first write."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Iterable
from datetime import datetime, timezone
from pathlib import Path
from typing import TYPE_CHECKING

from ..base.errors import CniError
from ..base.files import write_output
from ..base.objects import Object
from ..cluster.sources import calico_api
from ..kube.api import Listing
from ..kube.changes import CRD
from ..settings.lifecycle import Backup
from . import backup_format as backup
from .outputs import place

if TYPE_CHECKING:
    from .run import Run


def before_first_write(run: Run, also: Iterable[Object] = ()) -> None:
    """`also` are objects that the run is about to change, besides the configuration."""
    if run.memory.has_written:
        return
    settings = run.settings(Backup)
    if settings.cni_backup:
        _save(run, settings, [obj for obj in also if obj["kind"] not in (CRD, "Secret", "Pod", "Namespace")])
    run.memory.has_written = True


def _save(run: Run, settings: Backup, also: list[Object]) -> None:
    listings, now = backup.read(run.api, calico_api(run.live)), datetime.now(timezone.utc)
    listings["also"] = Listing(also)
    if denied := [name for name, listing in listings.items() if listing.denied]:
        run.warn(f"The backup lacks what this account may not read: {', '.join(denied)}.")
    cluster = run.report.key(run.task.name)
    text = backup.document(listings, f"The pod network's configuration on {cluster} at {now:%Y-%m-%d %H:%M:%S} UTC")
    if not text:
        return
    name = re.sub(r"[^\w.-]", "_", cluster) + f"-{now:%Y%m%dT%H%M%S.%f}Z.yaml"
    if settings.cni_backup_dir:
        path = place(run.task, settings.cni_backup_dir) / name
        write_output(path, text, "cni_backup_dir", 0o600)
    else:
        path = _save_anywhere(run, name, text)
    run.report.sections["backup"] = str(path.absolute())
    run.say(f"Saved the live configuration in {path}")


def _save_anywhere(run: Run, name: str, text: str) -> Path:
    """A container may have no home folder, and that must not stop a run."""
    state = run.task.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")
    path = Path(state, "podnet.cni", "backups", name)
    try:
        write_output(path, text, "cni_backup_dir", 0o600)
    except CniError as error:
        run.warn(f"{error} The backup goes to a temporary folder.")
        path = Path(tempfile.mkdtemp(prefix="podnet-cni-backup-"), name)
        write_output(path, text, "cni_backup_dir", 0o600)
    return path
