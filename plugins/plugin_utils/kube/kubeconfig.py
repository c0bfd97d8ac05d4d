"""Turn a kubeconfig into the endpoint that `Transport` takes.

Static credentials are read here, in memory. Exec and auth-provider plugins go to the official client, which is
imported only then: it takes longer to load than a converged run spends on the API, and it writes keys to files.
"""

from __future__ import annotations

import base64
import binascii
import inspect
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...module_utils.kube.connection import basic_auth
from ..base.errors import CniError
from ..base.objects import Object
from ..base.text import read_documents

PLUGIN_SECONDS = 120
_SECTIONS = {"clusters": "cluster", "users": "user", "contexts": "context"}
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
            "verify": not cluster.get("insecure-skip-tls-verify"),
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
            status = self._run_exec_plugin(user["exec"], cluster, environ)
            token = status.get("token")
            if status.get("clientCertificateData"):
                endpoint.update(cert=status["clientCertificateData"], key=status.get("clientKeyData"))
        elif user.get("auth-provider"):
            token = self._provider_token(name, persist)
        if token:
            endpoint["headers"]["Authorization"] = f"Bearer {str(token).strip()}"
        elif user.get("username"):
            endpoint["headers"]["Authorization"] = basic_auth(f"{user['username']}:{user.get('password', '')}")
        if user.get("as"):
            endpoint["headers"].update({"Impersonate-User": user["as"], "Impersonate-Group": user.get("as-groups", [])})
        return endpoint

    def _run_exec_plugin(self, plugin: Object, cluster: Object, environ: Mapping[str, str]) -> Object:
        official = _official_client()
        node = official.kube_config.ConfigNode
        try:
            make = official.exec_provider.ExecProvider
            about = {"cluster": node("cluster", cluster)} if "cluster" in inspect.signature(make).parameters else {}
            provider = make(node("exec", plugin), None, **about)
            provider.env = {**environ, **{item["name"]: item["value"] for item in plugin.get("env") or []}}
            if limiter := shutil.which("timeout"):  # the client itself would wait for ever on a login prompt
                provider.args = [limiter, "-k", "5", str(PLUGIN_SECONDS), *provider.args]
            return dict(provider.run())
        except (OSError, TypeError, ValueError, official.ConfigException) as error:
            why = f"it gave no answer in {PLUGIN_SECONDS}s" if "returned 124" in str(error) else error
            raise CniError(
                f"The credential plugin `{plugin.get('command')}` of {self.source} failed: {why}. "
                "Log in again, and check that kubectl works with this kubeconfig."
            ) from None

    def _provider_token(self, context: str | None, persist: bool) -> str | None:
        official = _official_client().kube_config
        if not self._paths:
            raise CniError(f"{self.source} uses an auth-provider, which needs the kubeconfig given as a file.")
        try:
            merger = official.KubeConfigMerger(os.pathsep.join(self._paths))
            loader = official.KubeConfigLoader(
                merger.config, context, config_base_path=None, config_persister=merger.save_changes if persist else None
            )
            loader._load_authentication()
        except Exception as error:  # the client lets each provider's own errors through
            raise CniError(
                f"The auth-provider of {self.source} failed ({type(error).__name__}). Log in again with kubectl."
            ) from None
        return str(getattr(loader, "token", "")).removeprefix("Bearer ") or None


def _official_client() -> Any:
    try:
        import kubernetes.config.exec_provider
    except ImportError:
        raise CniError(
            "This kubeconfig uses a credential plugin, which needs the kubernetes library on the controller: "
            "pip install kubernetes"
        ) from None
    return kubernetes.config
