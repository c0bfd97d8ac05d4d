"""The mirror folder: manifests as cni_manifest_source reads them, images in skopeo's `dir` form, and an index."""

from __future__ import annotations

import contextlib
import hashlib
import json
import re
import shutil
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from ...base.errors import CniError
from ...base.files import write_atomically
from ...base.objects import Object

FORMAT_VERSION = 1
INDEX = "mirror.json"


class Folder:
    def __init__(self, root: Path) -> None:
        self.root, self._lock = root.absolute(), threading.Lock()
        self._index = self._read_index()

    def _read_index(self) -> Object:
        path = self.root / INDEX
        try:
            index = json.loads(path.read_bytes())
        except FileNotFoundError:
            return {"format_version": FORMAT_VERSION, "manifests": {}, "images": {}}
        except OSError as error:
            raise CniError(f"Cannot read {path}: {error.strerror}. Check mirror_dir.") from None
        except ValueError:
            index = None
        version = index.get("format_version") if isinstance(index, dict) else None
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise CniError(
                f"{path} has format_version {version}, and this collection reads {FORMAT_VERSION}. Upgrade it."
            )
        if version != FORMAT_VERSION or not _is_sound(index):
            raise CniError(
                f"{path} is damaged, or is not a mirror's index. Carry it over again, or remove it and save anew."
            )
        return dict(index)

    def has_manifest(self, relative: str, data: bytes) -> bool:
        with contextlib.suppress(OSError):
            return relative in self._index["manifests"] and (self.root / relative).read_bytes() == data
        return False

    def add_manifest(self, relative: str, data: bytes) -> None:
        with self._writing():
            write_atomically(self.root / relative, data, 0o644)
            self._note("manifests", relative, {"sha256": hashlib.sha256(data).hexdigest()})

    def path_of(self, source: str) -> Path:
        """With no colon in it, so that the folder can travel on any file system."""
        return self.root / "images" / re.sub(r"[^\w.-]", "_", source)

    def digest(self, source: str) -> str | None:
        """None unless the image was saved, and every file of it is there in full."""
        entry = self._index["images"].get(source)
        with contextlib.suppress(OSError):
            if entry and entry["files"].items() <= _sizes(self.path_of(source)).items():
                return str(entry["digest"])
        return None

    def add_image(self, source: str, fill: Callable[[Path], None]) -> str:
        """Have `fill` write the image to a folder, which takes its place only when it is complete. Gives its digest."""
        path = self.path_of(source)
        partial = path.with_name(f".{path.name}.partial")
        with self._writing():
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir(parents=True)
            try:
                fill(partial)
                digest = f"sha256:{hashlib.sha256((partial / 'manifest.json').read_bytes()).hexdigest()}"
                shutil.rmtree(path, ignore_errors=True)
                partial.rename(path)
            finally:
                shutil.rmtree(partial, ignore_errors=True)
            entry = {"digest": digest, "path": str(path.relative_to(self.root)), "files": _sizes(path)}
            self._note("images", source, entry)
        return digest

    def _note(self, section: str, key: str, entry: Object) -> None:
        with self._lock:
            self._index[section][key] = entry
            text = json.dumps(self._index, indent=2, sort_keys=True) + "\n"
            write_atomically(self.root / INDEX, text.encode(), 0o644)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CniError(f"Cannot write to {self.root}: {error.strerror}. Check mirror_dir.") from None


def _sizes(folder: Path) -> dict[str, int]:
    return {file.name: file.stat().st_size for file in folder.iterdir()}


def _is_sound(index: Object) -> bool:
    images = index.get("images")
    return (
        isinstance(index.get("manifests"), dict)
        and isinstance(images, dict)
        and all(
            isinstance(one, dict) and "digest" in one and isinstance(one.get("files"), dict) for one in images.values()
        )
    )
