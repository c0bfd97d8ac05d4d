"""Turn a kubeconfig into the endpoint that `Transport` takes.

Static credentials are read here, in memory. Exec and auth-provider plugins go to the official client, which is
imported only then: it takes longer to load than a converged run spends on the API, and it writes keys to files.
"""

from __future__ import annotations

import base64
import binascii
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ...module_utils.kube.connection import basic_auth
from ..base.errors import CniError
from ..base.objects import Object
from ..base.text import read_documents
from ..settings.kinds import BOOLEAN, DICTIONARY
from .login_plugins import provider_token, run_exec_plugin

_SECTIONS = {"clusters": "cluster", "users": "user", "contexts": "context"}
_INSECURE = "insecure-skip-tls-verify"
_FILE_KEYS = ("certificate-authority", "client-certificate", "client-key", "tokenFile")


def read_text(path: str, what: str) -> str:
    try:
        return Path(path).expanduser().read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        reason = getattr(error, "strerror", "it is not PEM text")
        raise CniError(f"Cannot read {path}, named by {what}: {reason}. Correct the path.") from None


class Kubeconfig:
    """Kubeconfig documents merged as kubectl merges them: the first to give a name wins."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._paths: list[str] = []
        self._current: str | None = None
        self._entries: dict[str, dict[str, Object]] = {section: {} for section in _SECTIONS}

    @classmethod
    def from_files(cls, paths: list[str]) -> Kubeconfig:
        config = cls(", ".join(paths))
        config._paths = paths
        for path in paths:
            for document in read_documents(path):
                config.add(document, os.path.dirname(os.path.abspath(path)))
        return config

    def add(self, document: Any, folder: str | None) -> Kubeconfig:
        """Merge one document. `folder` anchors its relative paths; None means that it may name no file or program."""
        try:
            self._current = self._current or document.get("current-context")
            for section, key in _SECTIONS.items():
                for entry in document.get(section) or []:
                    self._entries[section].setdefault(entry["name"], self._anchored(dict(entry[key] or {}), folder))
        except (AttributeError, KeyError, TypeError, ValueError):
            raise CniError(
                f"{self.source} is not a kubeconfig: it needs the lists clusters, users and contexts, each entry "
                "with a name. `kubectl config view --raw` prints one."
            ) from None
        return self

    def _anchored(self, entry: Object, folder: str | None) -> Object:
        local = [key for key in (*_FILE_KEYS, "exec", "auth-provider") if entry.get(key)]
        if folder is None and local:
            raise CniError(
                f"{self.source} has `{local[0]}`, which would read a file or run a program on this machine. "
                "Give a kubeconfig that you trust in cni_kubeconfig."
            )
        for key in set(local).intersection(_FILE_KEYS):
            entry[key] = os.path.join(folder or "", os.path.expanduser(entry[key]))
        if "exec" in local and os.sep in entry["exec"]["command"]:
            entry["exec"] = {**entry["exec"], "command": os.path.join(folder or "", entry["exec"]["command"])}
        return entry

    def _entry(self, section: str, name: str | None) -> Object:
        if name not in self._entries[section]:
            wanted = f"no {_SECTIONS[section]} named {name}" if name else f"no current {_SECTIONS[section]}"
            known = ", ".join(self._entries[section]) or "none"
            raise CniError(
                f"The kubeconfig {self.source} has {wanted} (its {section}: {known}). "
                "Correct the file, or choose a context with cni_context or cni_management_context."
            )
        return self._entries[section][name]

    def _pem(self, entry: Object, key: str) -> str | None:
        if not entry.get(f"{key}-data"):
            return read_text(entry[key], f"{key} in {self.source}") if entry.get(key) else None
        try:
            return base64.b64decode(entry[f"{key}-data"]).decode()
        except (binascii.Error, TypeError, UnicodeDecodeError):
            raise CniError(
                f"{self.source}: {key}-data is not base64 of a PEM file. Export it with `kubectl config view --raw`."
            ) from None

    def endpoint(self, context_name: str | None, environ: Mapping[str, str], persist: bool = False) -> Object:
        only = list(self._entries["contexts"])
        name = context_name or self._current or (only[0] if len(only) == 1 else None)
        context = self._entry("contexts", name)
        cluster = self._entry("clusters", context.get("cluster"))
        user = self._entry("users", context["user"]) if context.get("user") else {}
        endpoint: Object = {
            "server": cluster.get("server"),
            "ca": self._pem(cluster, "certificate-authority"),
            "verify": not BOOLEAN.parse(cluster.get(_INSECURE) or False, f"{_INSECURE} in {self.source}"),
            "server_name": cluster.get("tls-server-name"),
            "proxy": cluster.get("proxy-url"),
            "cert": self._pem(user, "client-certificate"),
            "key": self._pem(user, "client-key"),
            "headers": {},
        }
        token = user.get("token")
        if user.get("tokenFile"):
            token = read_text(user["tokenFile"], f"tokenFile in {self.source}")
        elif user.get("exec"):
            status = run_exec_plugin(user["exec"], cluster, environ, self.source)
            token = status.get("token")
            if status.get("clientCertificateData"):
                endpoint.update(cert=status["clientCertificateData"], key=status.get("clientKeyData"))
        elif user.get("auth-provider"):
            token = provider_token(self._paths, name, persist, self.source)
        if token:
            endpoint["headers"]["Authorization"] = f"Bearer {str(token).strip()}"
        elif user.get("username"):
            endpoint["headers"]["Authorization"] = basic_auth(f"{user['username']}:{user.get('password', '')}")
        if user.get("as"):
            endpoint["headers"].update({"Impersonate-User": user["as"], "Impersonate-Group": user.get("as-groups", [])})
            endpoint["headers"].update({"Impersonate-Uid": str(user["as-uid"])} if user.get("as-uid") else {})
            for key, values in DICTIONARY.parse(
                user.get("as-user-extra") or {}, f"as-user-extra in {self.source}"
            ).items():
                endpoint["headers"][f"Impersonate-Extra-{quote(str(key), safe='')}"] = values
        return endpoint
