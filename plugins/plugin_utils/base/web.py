"""HTTP for downloads and registries, with a site's CA and proxy."""

from __future__ import annotations

import ssl
import urllib.request
from collections.abc import Mapping
from urllib.parse import unquote, urlsplit

from ...module_utils.kube.connection import basic_auth, choose_proxy, client_context, parsed_url
from .errors import CniError


def tls_context(ca_file: str | None, variable: str) -> ssl.SSLContext:
    """Trusts the system's CAs, and those of the file that `variable` names."""
    context = client_context()
    context.load_default_certs()
    try:
        if ca_file:
            context.load_verify_locations(ca_file)
    except OSError as error:
        raise CniError(f"{variable}: cannot use {ca_file} ({error.strerror}). Give a PEM file.") from None
    return context


def opener_for(context: ssl.SSLContext, proxy: str | None, environ: Mapping[str, str]) -> urllib.request.OpenerDirector:
    return urllib.request.build_opener(_Proxies(proxy, environ), urllib.request.HTTPSHandler(context=context))


class _Proxies(urllib.request.ProxyHandler):
    """Chooses a request's proxy as API calls do, from the task's environment and not only the process's."""

    def __init__(self, proxy: str | None, environ: Mapping[str, str]) -> None:
        super().__init__({})
        self._proxy, self._environ = proxy, environ

    def http_open(self, request: urllib.request.Request) -> None:
        if chosen := choose_proxy({"server": request.full_url, "proxy": self._proxy}, self._environ):
            proxy = parsed_url(chosen, "the proxy")
            if proxy.username:
                request.add_unredirected_header("Proxy-Authorization", _credentials(chosen))
            request.set_proxy(proxy.netloc.rpartition("@")[2], "http")

    https_open = http_open


def _credentials(url: str) -> str:
    parts = urlsplit(url)
    return basic_auth(f"{unquote(parts.username or '')}:{unquote(parts.password or '')}")


def request_for(url: str) -> urllib.request.Request:
    parts = parsed_url(url, "the address")
    request = urllib.request.Request(parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl())
    if parts.username:
        request.add_unredirected_header("Authorization", _credentials(url))
    return request
