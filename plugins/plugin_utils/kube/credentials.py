"""Choose credentials from kubernetes.core's options and `K8S_AUTH_*` variables, in its order."""

from __future__ import annotations

import base64
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from ...module_utils.kube.connection import basic_auth
from ..base.errors import CniError
from ..base.objects import Object
from ..base.redact import scrub
from ..base.text import parse_documents
from ..settings.kinds import BOOLEAN, DICTIONARY, STRINGS
from .errors import NoCredentials
from .kubeconfig import Kubeconfig, read_text

_PROXY_HEADERS = {
    "proxy_basic_auth": {"type": "str", "no_log": True},
    "basic_auth": {"type": "str", "no_log": True},
    "user_agent": {"type": "str"},
}
AUTH_OPTIONS: dict[str, dict[str, Any]] = {
    "kubeconfig": {"type": "raw"},
    "context": {"type": "str"},
    "host": {"type": "str"},
    "api_key": {"type": "str", "no_log": True},
    "username": {"type": "str"},
    "password": {"type": "str", "no_log": True},
    "validate_certs": {"type": "bool", "aliases": ["verify_ssl"]},
    "ca_cert": {"type": "path", "aliases": ["ssl_ca_cert"]},
    "client_cert": {"type": "path", "aliases": ["cert_file"]},
    "client_key": {"type": "path", "aliases": ["key_file"]},
    "proxy": {"type": "str"},
    "no_proxy": {"type": "str"},
    "proxy_headers": {"type": "dict", "options": _PROXY_HEADERS},
    "persist_config": {"type": "bool"},
    "impersonate_user": {"type": "str"},
    "impersonate_groups": {"type": "list", "elements": "str"},
}
# Options that say how to get to a cluster and not which one or as whom.
ROUTE_OPTIONS = ("proxy", "no_proxy", "proxy_headers")
_SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount"


def auth_options(given: Mapping[str, Any], environ: Mapping[str, str]) -> Object:
    """The options that are set: the parameter first, then `K8S_AUTH_<NAME>`, under either spelling."""
    spellings = {name: [name, *spec.get("aliases", [])] for name, spec in AUTH_OPTIONS.items()}
    unknown = set(given).difference(*spellings.values())
    if unknown:
        raise CniError(f"cni_auth has no option {min(unknown)}. It takes {', '.join(AUTH_OPTIONS)}.")
    options: Object = {}
    for name, names in spellings.items():
        values = [given.get(each) for each in names] + [environ.get(f"K8S_AUTH_{each.upper()}") for each in names]
        options[name] = next((value for value in values if value not in (None, "")), None)
    headers = DICTIONARY.parse(given.get("proxy_headers") or {}, "proxy_headers in cni_auth")
    options["proxy_headers"] = {
        key: value
        for key in _PROXY_HEADERS
        if (value := headers.get(key) or environ.get(f"K8S_AUTH_PROXY_HEADERS_{key.upper()}"))
    } or None
    return {name: value for name, value in options.items() if value is not None}


def _as_text(given: str) -> str | None:
    """A kubeconfig's text, as it is or in base64 as a Secret holds it. None for a path, which messages may quote."""
    packed = "".join(given.split())
    if len(packed) > 100 and not os.path.exists(given):
        with suppress(ValueError):
            return base64.b64decode(packed, validate=True).decode()
    is_path = all(len(part) <= 255 for part in re.split(r"[/:]", given)) and len(given) < 4096
    return None if is_path and not re.search(r"\n|^\s*\{|apiVersion|^YXBpVmVyc2lv", given) else given


def _kubeconfig(options: Object, environ: Mapping[str, str]) -> Kubeconfig | None:
    given = options.get("kubeconfig")
    if isinstance(given, Kubeconfig):
        return given
    if isinstance(given, str) and (text := _as_text(given)):
        source = "the kubeconfig given as text"
        return Kubeconfig(source).add(next(iter(parse_documents(text, source)), None), os.getcwd())
    if isinstance(given, dict):
        return Kubeconfig("the kubeconfig given as a variable").add(given, os.getcwd())
    if given:
        return Kubeconfig.from_files([os.path.expanduser(path) for path in str(given).split(os.pathsep) if path])
    if options.get("host") and options.keys() & {"api_key", "username", "client_cert"}:
        return None
    paths = [os.path.expanduser(path) for path in (environ.get("KUBECONFIG") or "~/.kube/config").split(os.pathsep)]
    present = [path for path in paths if os.path.isfile(path) and os.path.getsize(path)]
    return Kubeconfig.from_files(present) if present else None


def _own_service_account(environ: Mapping[str, str]) -> Object:
    # AWX runs each job in a pod of its own cluster, which is never the one that the job is meant for.
    host = environ.get("KUBERNETES_SERVICE_HOST")
    if not host or "AWX_PRIVATE_DATA_DIR" in environ or not os.path.exists(f"{_SERVICE_ACCOUNT}/token"):
        raise NoCredentials(
            "No credentials for the cluster were found. Set cni_kubeconfig, or cni_management_kubeconfig with "
            "cni_cluster_name, or export KUBECONFIG or K8S_AUTH_HOST and K8S_AUTH_API_KEY."
        )
    token, ca = (read_text(f"{_SERVICE_ACCOUNT}/{name}", "the pod's service account") for name in ("token", "ca.crt"))
    return {
        "server": f"https://{f'[{host}]' if ':' in host else host}:{environ.get('KUBERNETES_SERVICE_PORT', '443')}",
        "ca": ca,
        "headers": {"Authorization": f"Bearer {token.strip()}"},
    }


def _proxy_headers(given: Mapping[str, str]) -> dict[str, str]:
    names = {"proxy_basic_auth": "Proxy-Authorization", "basic_auth": "Authorization", "user_agent": "User-Agent"}
    return {names[key]: value if key == "user_agent" else basic_auth(value) for key, value in given.items()}


def resolve(options: Object, environ: Mapping[str, str]) -> Object:
    """The endpoint for options from `auth_options`. Calling it again gets a fresh token from a credential plugin."""
    config = _kubeconfig(options, environ)
    endpoint: Object
    if config:
        persist = BOOLEAN.parse(options.get("persist_config", False), "persist_config")
        endpoint = config.endpoint(options.get("context"), environ, persist)
    else:
        endpoint = {"headers": {}} if options.get("host") else _own_service_account(environ)
    endpoint["origin"] = config.source if config else "cni_auth or the environment"

    for option, key in (("host", "server"), ("proxy", "proxy"), ("no_proxy", "no_proxy")):
        endpoint[key] = options.get(option, endpoint.get(key))
    for option, key in (("ca_cert", "ca"), ("client_cert", "cert"), ("client_key", "key")):
        if option in options:
            endpoint[key] = read_text(options[option], option)
    if "validate_certs" in options:
        endpoint["verify"] = BOOLEAN.parse(options["validate_certs"], "validate_certs (K8S_AUTH_VERIFY_SSL)")
    endpoint["proxy_headers"] = _proxy_headers(options.get("proxy_headers", {}))
    headers = endpoint["headers"]
    if "api_key" in options:
        headers["Authorization"] = f"Bearer {str(options['api_key']).strip()}"
    elif "username" in options:
        headers["Authorization"] = basic_auth(f"{options['username']}:{options.get('password', '')}")
    if "impersonate_user" in options:
        headers["Impersonate-User"] = options["impersonate_user"]
        headers["Impersonate-Group"] = list(STRINGS.parse(options.get("impersonate_groups", []), "impersonate_groups"))
    if not headers.get("Authorization", "").isprintable() or not headers.get("Authorization", "").isascii():
        raise CniError(f"The token in {endpoint['origin']} has a line break or a stray character. Paste it again.")
    endpoint["server"] = _server_url(endpoint["server"], endpoint["origin"])
    return endpoint


def _server_url(server: Any, origin: str) -> str:
    text = str(server or "").strip().rstrip("/")
    text = text if "://" in text else f"https://{text}"
    try:
        url = urlsplit(text)
        if url.scheme in ("http", "https") and url.hostname and url.port != 0:
            return text
    except ValueError:
        pass
    raise CniError(
        f"The API server in {origin} is {scrub(server)!r}, which is not a URL. Write it as https://host:6443."
    )
