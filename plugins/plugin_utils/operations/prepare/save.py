"""Replace a user's file so that a failure at any point leaves the old one whole."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from pathlib import Path

from ...base.errors import CniError
from ...base.files import require_replaceable, write_atomically


def current_bytes(path: str) -> bytes | None:
    """What the file to be written holds now; None where it does not exist yet."""
    try:
        if not os.path.isfile(path):
            require_replaceable(Path(path))
        with open(path, "rb") as stream:
            return stream.read()
    except FileNotFoundError:
        if os.path.isdir(os.path.dirname(os.path.abspath(path))):
            return None
        raise CniError(f"{path} cannot be written: its folder does not exist. Create it first.") from None
    except OSError as error:
        raise CniError(f"{path} cannot be written: {error.strerror}. Name a file that you may write.") from None


def save(path: str, data: bytes, like: str, backup: bool) -> str | None:
    """Write the file, through any symlink, and return its backup. A new file takes the mode of `like`."""
    target, old, kept = os.path.realpath(path), current_bytes(path), None
    try:
        require_replaceable(Path(path))
        status = os.stat(like if old is None else target)
        if backup and old is not None:
            kept = _free_name(f"{target}.{time.strftime('%Y%m%d-%H%M%S')}")
            write_atomically(Path(kept), old, like=status)
        write_atomically(Path(target), data, like=status)
    except OSError as error:
        if kept:
            with suppress(OSError):
                os.unlink(kept)
        raise CniError(
            f"{path} cannot be written: {error.strerror}. Nothing was changed. Make its folder writable, or write "
            "elsewhere with cni_cluster_dest (the module's option `dest`)."
        ) from None
    return kept


def _free_name(stem: str) -> str:
    name, count = f"{stem}.bak", 1
    while os.path.lexists(name):
        count += 1
        name = f"{stem}-{count}.bak"
    return name
