"""Write files on the controller so that a reader never sees half of one."""

from __future__ import annotations

import contextlib
import errno
import os
import re
import stat
import tempfile
from pathlib import Path
from typing import Any

import yaml

from .errors import CniError


def require_replaceable(path: Path) -> None:
    """Raises OSError unless there is nothing, or a regular file that the user may write: a rename replaces anything."""
    is_system = any(os.path.abspath(path).startswith(f"{folder}/") for folder in ("/dev", "/proc", "/sys"))
    if (is_system and not os.path.abspath(path).startswith("/dev/shm/")) or (path.exists() and not path.is_file()):
        raise OSError(errno.EINVAL, "it is not a regular file")
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")


def write_atomically(path: Path, data: bytes, mode: int = 0o600, like: os.stat_result | None = None) -> None:
    """`like` is for a user's own file: it takes that mode and owner, and is on disk before it replaces the old one."""
    require_replaceable(path)
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            if like:
                file.flush()
                os.fsync(handle)
                with contextlib.suppress(OSError):
                    os.fchown(handle, like.st_uid, like.st_gid)
        os.chmod(temporary, stat.S_IMODE(like.st_mode) if like else mode)
        os.replace(temporary, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(temporary)


def write_output(path: Path, text: str, variable: str, mode: int = 0o644) -> None:
    """Write a file that the user asked for through `variable`."""
    try:
        write_atomically(path, text.encode(), mode)
    except OSError as error:
        raise CniError(f"Cannot write {path}: {error.strerror}. Set {variable} to a place you can write.") from None


def dumper_from(base: Any) -> Any:
    """With no anchors, and with blocks for text of several lines."""
    made: Any = type("Dumper", (base,), {"ignore_aliases": lambda _self, _data: True})
    made.add_representer(
        str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)
    )
    # Kubernetes reads these as booleans and numbers, where PyYAML does not. So text like them gets quotes.
    made.add_implicit_resolver("tag:yaml.org,2002:bool", re.compile(r"[yYnN]$"), "yYnN")
    made.add_implicit_resolver(
        "tag:yaml.org,2002:float",
        re.compile(r"[-+]?(0[oO][0-7_]+|0[XB]\w+|(\.\d[\d_]*|\d[\d_]*\.?[\d_]*)([eE][-+]?\d+)?)$"),
        "-+.0123456789",
    )
    return made


Dumper = dumper_from(getattr(yaml, "CSafeDumper", yaml.SafeDumper))


def to_yaml(*documents: Any, sort_keys: bool = False) -> str:
    return str(yaml.dump_all(documents, Dumper=Dumper, sort_keys=sort_keys, allow_unicode=True, width=120))
