"""Credential plugins and auth-providers, through the kubernetes library.

It has no public way to run either on its own. tests/unit/test_private_apis.py says when what is used here has gone.
"""

from __future__ import annotations

import inspect
import os
import shutil
from collections.abc import Mapping, Sequence
from typing import Any

from ..base.errors import CniError
from ..base.objects import Object

PLUGIN_SECONDS = 120


def run_exec_plugin(plugin: Object, cluster: Object, environ: Mapping[str, str], source: str) -> Object:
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
            f"The credential plugin `{plugin.get('command')}` of {source} failed: {why}. "
            "Log in again, and check that kubectl works with this kubeconfig."
        ) from None


def provider_token(paths: Sequence[str], context: str | None, persist: bool, source: str) -> str | None:
    official = _official_client().kube_config
    if not paths:
        raise CniError(f"{source} uses an auth-provider, which needs the kubeconfig given as a file.")
    try:
        merger = official.KubeConfigMerger(os.pathsep.join(paths))
        loader = official.KubeConfigLoader(
            merger.config, context, config_base_path=None, config_persister=merger.save_changes if persist else None
        )
        loader._load_authentication()
    except Exception as error:  # the client lets each provider's own errors through
        raise CniError(
            f"The auth-provider of {source} failed ({type(error).__name__}). Log in again with kubectl."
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
