"""Bring a folder to a set of files. An index tells ours from those that are never touched."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ...base.errors import CniError
from ...base.files import require_replaceable, write_output
from ...base.findings import some
from ...base.redact import scrub
from ...engine.run import Run

INDEX = ".podnet-cni-export"
FORMAT_VERSION = 1
_LONGEST_DIFF = 100_000


@dataclass(frozen=True)
class File:
    text: str
    is_secret: bool = False


def _read(path: Path) -> str | None:
    """As Git may have checked it out, too."""
    try:
        require_replaceable(path)
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except FileNotFoundError:
        return None
    except OSError as error:
        raise CniError(f"Cannot use {path}: {error.strerror}. Set export_dir to a folder that you can write.") from None


def _index(folder: Path, cluster: str | None) -> tuple[set[str], set[str]]:
    """Our files, and those of them that hold secrets."""
    if (text := _read(folder / INDEX)) is None:
        return set(), set()
    try:
        data = json.loads(text)
        if data["format_version"] != FORMAT_VERSION:
            raise CniError(f"{folder / INDEX} has format_version {data['format_version']}. Upgrade podnet.cni.")
        names, secret, owner = set(data["files"]), set(data["secret"]), data["cluster"]
        if any(PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts for name in names):
            raise ValueError
    except (ValueError, LookupError, TypeError):
        raise CniError(
            f"{folder / INDEX} is not the list of files that export wrote. Restore it from Git, or empty the folder."
        ) from None
    if owner and cluster and owner != cluster:
        raise CniError(f"{folder} holds the export of {owner}, and this is {cluster}. Give each its own export_dir.")
    return names, secret


def _save_index(folder: Path, cluster: str | None, names: set[str], secret: set[str]) -> None:
    data = {"format_version": FORMAT_VERSION, "cluster": cluster, "files": sorted(names), "secret": sorted(secret)}
    if _read(folder / INDEX) != (text := json.dumps(data, indent=1) + "\n"):
        write_output(folder / INDEX, text, "export_dir")


def bring_up_to_date(run: Run, folder: Path, files: Mapping[str, File], cluster: str | None) -> None:
    ours, were_secret = _index(folder, cluster)
    if links := [name for name in sorted({*ours, *files}) if (folder / name).resolve() != folder.resolve() / name]:
        raise CniError(f"In {folder}, {some(links)} leads elsewhere through a link. Remove it. Nothing was changed.")
    old = {name: _read(folder / name) for name in sorted({*ours, *files})}
    new = {name: files[name].text if name in files else None for name in old}
    differing = [name for name in old if old[name] != new[name]]
    if foreign := [name for name in differing if name not in ours and old[name] is not None]:
        raise CniError(
            f"{folder} has {some(foreign)}, which export did not write and would replace. Move that away, or set "
            "export_dir to a folder of its own. Nothing was changed."
        )
    secret = {name for name, file in files.items() if file.is_secret}
    # Before and after, so that a run that is cut off leaves no file that the next would take for another's.
    if differing and not run.check_mode:
        _save_index(folder, cluster, {*ours, *files}, secret | were_secret)
    for name in differing:
        path, before, after = folder / name, old[name], new[name]
        if not run.check_mode:
            _replace(path, after, 0o600 if name in secret else 0o644)
        if name in secret | were_secret or max(len(before or ""), len(after or "")) > _LONGEST_DIFF:
            texts = ("", "# changed, and not shown\n")
        else:
            texts = (scrub(before or ""), scrub(after or ""))
        action = "create" if before is None else "delete" if after is None else "update"
        diff = {"before_header": str(path), "after_header": str(path), "before": texts[0], "after": texts[1]}
        run.note_change({"action": action, "kind": "File", "namespace": "", "name": str(path)}, diff)
    if not run.check_mode:
        _save_index(folder, cluster, set(files), secret)


def _replace(path: Path, text: str | None, mode: int) -> None:
    if text is not None:
        write_output(path, text, "export_dir", mode)
        return
    try:
        path.unlink()
    except OSError as error:
        raise CniError(f"Cannot remove {path}: {error.strerror}. Make its folder writable.") from None
    with suppress(OSError):
        path.parent.rmdir()
