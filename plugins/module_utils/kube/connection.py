"""Open an HTTP connection to an API server, with its TLS settings and proxy.

This runs on a bastion too, so it needs nothing but the standard library.
"""

from __future__ import annotations

import base64
import http.client
import ipaddress
import os
import ssl
import tempfile
from collections.abc import Mapping
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

CONNECT_SECONDS = 10
# ssl.VERIFY_X509_PARTIAL_CHAIN, which a bastion's Python may be too old to name.
_PARTIAL_CHAIN = 0x80000


class _TlsConnection(http.client.HTTPConnection):
    """HTTPS whose certificate may be checked against another name than the one dialled."""

    default_port = 443
    context: ssl.SSLContext
    server_name: str

    def connect(self) -> None:
        super().connect()
        self.sock = self.context.wrap_socket(self.sock, server_hostname=self.server_name)


def basic_auth(user_and_password: str) -> str:
    return "Basic " + base64.b64encode(user_and_password.encode()).decode()


def bypasses_proxy(host: str, no_proxy: str) -> bool:
    """Whether a no-proxy list of names, domains, addresses and ranges covers the host."""
    for entry in (part.strip().lower() for part in no_proxy.split(",")):
        try:
            if ipaddress.ip_address(host) in ipaddress.ip_network(entry, strict=False):
                return True
        except ValueError:
            domain = (entry.split(":")[0] if entry.count(":") == 1 else entry).lstrip("*.")
            if entry == "*" or (domain and (host == domain or host.endswith("." + domain))):
                return True
    return False


def choose_proxy(endpoint: Mapping[str, Any], environ: Mapping[str, str]) -> str | None:
    """The endpoint's own proxy, else the environment's, which (as with kubectl) never applies to loopback."""
    url = urlsplit(endpoint["server"])
    proxy, no_proxy = endpoint.get("proxy"), endpoint.get("no_proxy") or ""
    if not proxy:
        proxy = environ.get(f"{url.scheme.upper()}_PROXY") or environ.get(f"{url.scheme}_proxy")
        no_proxy += ",localhost,127.0.0.0/8,::1," + (environ.get("NO_PROXY") or environ.get("no_proxy") or "")
    if not proxy or bypasses_proxy(url.hostname or "", no_proxy):
        return None
    return str(proxy if "://" in proxy else f"http://{proxy}")


def parsed_url(text: str, what: str) -> SplitResult:
    """Raises ValueError, without quoting any of it: what a bad URL has for its port is a part of its password."""
    try:
        url = urlsplit(text)
        rest = url.path + url.query + url.fragment
        is_whole = url.hostname and url.port != 0 and not ("@" in rest and ":" in url.netloc)
    except ValueError:
        is_whole = False
    if not is_whole:
        raise ValueError(f"{what} is not a URL with a host and a port; percent-encode any / ? # in its password")
    return url


def proxy_url(proxy: str) -> SplitResult:
    url = parsed_url(proxy, "the proxy")
    if url.scheme != "http":
        raise ValueError(f"the proxy is a {url.scheme}:// one, and only http:// proxies are supported")
    return url


def _load_client_certificate(context: ssl.SSLContext, pem: str) -> None:
    # The ssl module reads keys only from a path. On Linux that path is memory, and the key never touches a disk.
    in_memory = hasattr(os, "memfd_create") and os.path.isdir("/proc/self/fd")
    with os.fdopen(os.memfd_create("key"), "w") if in_memory else tempfile.NamedTemporaryFile("w") as file:
        file.write(pem)
        file.flush()
        context.load_cert_chain(f"/proc/self/fd/{file.fileno()}" if in_memory else file.name, password="")


def client_context() -> ssl.SSLContext:
    """Judges certificates as Go does, and so as kubectl, skopeo and containerd do.

    Any trusted certificate may end a chain, an intermediate CA too, and a CA need not state its key usage.
    """
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.verify_flags = (context.verify_flags | _PARTIAL_CHAIN) & ~ssl.VERIFY_X509_STRICT
    return context


def _tls_context(endpoint: Mapping[str, Any]) -> ssl.SSLContext:
    context = client_context()
    if not endpoint.get("verify", True):
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
    elif endpoint.get("ca"):
        context.load_verify_locations(cadata=endpoint["ca"])
    else:
        context.load_default_certs()
    if endpoint.get("cert"):
        _load_client_certificate(context, f"{endpoint['cert']}\n{endpoint.get('key') or ''}")
    return context


class Dialler:
    """Makes connections to one endpoint: server, ca, cert, key, verify, server_name, proxy, no_proxy, proxy_headers."""

    def __init__(self, endpoint: Mapping[str, Any], environ: Mapping[str, str]) -> None:
        self._endpoint = endpoint
        self._url = urlsplit(endpoint["server"])
        self._context = _tls_context(endpoint) if self._url.scheme == "https" else None
        proxy = choose_proxy(endpoint, environ)
        self._proxy = proxy_url(proxy) if proxy else None
        self.prefix = self._url.path.rstrip("/")
        self.route = f" through the proxy {self._proxy.hostname}:{self._proxy.port or 80}" if self._proxy else ""

    def connect(self, seconds: float) -> http.client.HTTPConnection:
        host, port = self._url.hostname or "", self._url.port or (443 if self._context else 80)
        first_hop = (self._proxy.hostname or "", self._proxy.port or 80) if self._proxy else (host, port)
        kind = _TlsConnection if self._context else http.client.HTTPConnection
        connection = kind(*first_hop, timeout=min(seconds, CONNECT_SECONDS))
        if self._context and isinstance(connection, _TlsConnection):
            connection.context = self._context
            connection.server_name = self._endpoint.get("server_name") or host
        if self._proxy:
            headers = dict(self._endpoint.get("proxy_headers") or {})
            if self._proxy.username:
                secret = f"{unquote(self._proxy.username)}:{unquote(self._proxy.password or '')}"
                headers["Proxy-Authorization"] = basic_auth(secret)
            connection.set_tunnel(host, port, headers)
        try:
            connection.connect()
        except BaseException:
            connection.close()
            raise
        connection.sock.settimeout(seconds)
        return connection
