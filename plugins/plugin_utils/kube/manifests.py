"""Fetch upstream's manifests from its URL, a mirror or a folder; check them against a sha256; cache them."""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import http.client
import json
import re
import threading
import time
import urllib.error
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass
from pathlib import Path

import yaml

from ..base.errors import CniError
from ..base.files import write_atomically
from ..base.objects import Object, dig
from ..base.redact import scrub
from ..base.text import parse_documents
from ..base.web import opener_for, request_for, tls_context
from ..settings.common import Downloads

# For a whole file, however its bytes trickle in.
DOWNLOAD_SECONDS = 100
LARGEST = 32 * 1024 * 1024
_OTHER_WAYS = (
    "Check the version; set cni_download_proxy or cni_download_ca_cert if your network needs them, or "
    "cni_manifest_source to a mirror or a folder."
)


@dataclass(frozen=True)
class ManifestFile:
    project: str
    version: str
    name: str
    upstream_url: str
    sha256: str | None
    # The variable in which a user gives checksums.
    checksum_variable: str

    @property
    def relative(self) -> str:
        return f"{self.project}/{self.version}/{self.name}"


class Manifests:
    def __init__(self, settings: Downloads, environ: Mapping[str, str], warn: Callable[[str], None]) -> None:
        self._settings, self._environ, self._warn = settings, environ, warn
        source = (settings.cni_manifest_source or "").strip().removeprefix("file://")
        self._base_url = source.rstrip("/") if "://" in source else None
        self._folder = Path(source).expanduser() if source and not self._base_url else None
        home = environ.get("XDG_CACHE_HOME") or "~/.cache"
        self._cache = Path(settings.cni_cache_dir or f"{home}/podnet.cni").expanduser()

    def offers(self, project: str, version: str) -> bool:
        """False only where the source is a folder that lacks the release."""
        return not self._folder or (self._folder / project / version).is_dir()

    def content(self, file: ManifestFile) -> bytes:
        """The file's bytes, checked."""
        if self._folder:
            return self._checked(file, self._read(self._folder / file.relative), str(self._folder / file.relative))
        url = f"{self._base_url}/{file.relative}" if self._base_url else file.upstream_url
        cached = self._cache / (file.sha256 or f"from-{_digest(url.encode())}")
        with self._one_at_a_time():
            with contextlib.suppress(OSError):
                data = cached.read_bytes()
                if file.sha256 in (None, _digest(data)):
                    return self._checked(file, data, url)
            data = self._checked(file, self._download_in_time(url), url)
            _parse(data, url)
            with contextlib.suppress(OSError):
                write_atomically(cached, data)
            return data

    def objects(self, file: ManifestFile) -> list[Object]:
        """The file's objects, as fresh copies. The parsed form is cached too: JSON loads ten times as fast."""
        data = self.content(file)
        parsed = self._cache / f"{_digest(data)}.json"
        with contextlib.suppress(OSError, ValueError):
            return list(json.loads(parsed.read_bytes()))
        text = json.dumps(_parse(data, file.relative), default=str)
        with contextlib.suppress(OSError):
            write_atomically(parsed, text.encode())
        return list(json.loads(text))

    def _checked(self, file: ManifestFile, data: bytes, origin: str) -> bytes:
        actual = _digest(data)
        entry = f"{file.checksum_variable}: {{{file.name}: {actual}}}"
        if not file.sha256:
            self._warn(f"{file.relative} has no pinned checksum, and is used unchecked. To pin it, set {entry}")
        elif actual != file.sha256:
            crlf = _digest(data.replace(b"\r\n", b"\n").removeprefix(b"\xef\xbb\xbf")) == file.sha256
            cause = (
                " It differs only in line ends or a byte order mark, as after a copy through Windows." if crlf else ""
            )
            raise CniError(
                f"{scrub(origin)} has the wrong checksum: its sha256 is {actual}, and {file.sha256} was expected."
                f"{cause} Fetch it again or, if you changed it on purpose, set {entry}"
            )
        return data

    @staticmethod
    def _read(path: Path) -> bytes:
        try:
            with path.open("rb") as file:
                data = file.read(LARGEST + 1)
        except OSError as error:
            raise CniError(
                f"Cannot read {path}: {error.strerror}. cni_manifest_source must be laid out as <calico or flannel>/"
                "<version>/<file>; podnet.cni.mirror fills such a folder."
            ) from None
        if len(data) > LARGEST:
            raise CniError(f"{path} is larger than a manifest's limit of {LARGEST >> 20} MiB. Fetch it again.")
        return data

    @contextlib.contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        """So that a fleet's forks download a file once. A cache that cannot be written is simply not used."""
        with contextlib.ExitStack() as stack:
            with contextlib.suppress(OSError):
                self._cache.mkdir(mode=0o700, parents=True, exist_ok=True)
                fcntl.flock(stack.enter_context(open(self._cache / ".lock", "w")), fcntl.LOCK_EX)
            yield

    def _download_in_time(self, url: str) -> bytes:
        outcome: Future[bytes] = Future()

        def download() -> None:
            try:
                outcome.set_result(self._download(url))
            except Exception as error:
                outcome.set_exception(error)

        # Not an executor's thread, which would be waited for at the end.
        threading.Thread(target=download, daemon=True).start()
        if not wait([outcome], DOWNLOAD_SECONDS).done:
            raise CniError(f"Cannot download {scrub(url)} within the limit of {DOWNLOAD_SECONDS}s.", _OTHER_WAYS)
        return outcome.result()

    def _download(self, url: str) -> bytes:
        context = tls_context(self._settings.cni_download_ca_cert, "cni_download_ca_cert")
        opener, reason = opener_for(context, self._settings.cni_download_proxy, self._environ), ""
        for pause in (0.5, 2.0, None):
            try:
                with opener.open(request_for(url), timeout=DOWNLOAD_SECONDS) as response:
                    data = bytes(response.read(LARGEST))
                    if response.length or response.read(1):
                        raise http.client.HTTPException("the file was cut short, or is over 32 MiB")
                    return data
            except urllib.error.HTTPError as error:
                reason, passing = f"HTTP {error.code} {error.reason}", error.code == 429 or error.code >= 500
            except (OSError, ValueError, http.client.HTTPException) as error:
                cause = getattr(error, "reason", error)
                reason, passing = str(cause), not isinstance(cause, ValueError)
            if not (passing and pause):
                break
            time.sleep(pause)
        raise CniError(f"Cannot download {scrub(url)}: {reason}.", _OTHER_WAYS)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _parse(data: bytes, origin: str) -> list[Object]:
    # Upstream's files have no aliases, and measuring a file costs as much as parsing it.
    if re.search(rb"(?m)(?:^|[:\[{,-]) *&[\w-]+(?:\s|$)", data):
        parse_documents(data.decode(errors="replace"), scrub(origin))
    try:
        objects = list(filter(None, yaml.load_all(data, getattr(yaml, "CSafeLoader", yaml.SafeLoader))))
    except yaml.YAMLError:
        objects = []
    if not objects or not all(dig(obj, "kind") and dig(obj, "metadata", "name") for obj in objects):
        raise CniError(f"{scrub(origin)} is not a Kubernetes manifest. Is it an error page? Fetch it again.")
    for obj in objects:
        obj.pop("status", None)
        obj["metadata"].pop("creationTimestamp", None)
    return objects


def given_checksum(checksums: dict[str, str] | None, name: str, variable: str) -> str | None:
    given = (checksums or {}).get(name, "").strip().lower().removeprefix("sha256:")
    if given and not re.fullmatch(r"[0-9a-f]{64}", given):
        raise CniError(f"{variable} has {given!r} for {name}. Give the 64 hex digits that sha256sum prints.")
    return given or None
