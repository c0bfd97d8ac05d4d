"""Ask a registry whether it has an image, as a container runtime would."""

from __future__ import annotations

import hashlib
import http.client
import json
import re
import ssl
import urllib.error
import urllib.request
from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

from ...module_utils.kube.connection import basic_auth
from ..base.web import opener_for, tls_context
from ..settings.mirror import RegistryAccess
from .images import PUBLIC_REGISTRIES, split_registry, split_tag

SECONDS = 30
_ACCEPT = (
    "application/vnd.oci.image.index.v1+json, application/vnd.oci.image.manifest.v1+json, "
    "application/vnd.docker.distribution.manifest.list.v2+json, application/vnd.docker.distribution.manifest.v2+json"
)


class NoAnswer(Exception):
    """The registry would not say. The arguments are the cause and its remedy."""


class Registry:
    def __init__(self, host: str, login: str | None, access: RegistryAccess, environ: Mapping[str, str]) -> None:
        self._host, self._login = "registry-1.docker.io" if host == "docker.io" else host, login
        self._insecure = access.cni_registry_insecure and host not in PUBLIC_REGISTRIES
        context = tls_context(access.cni_registry_ca_cert, "cni_registry_ca_cert")
        if self._insecure:
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        self._opener, self._scheme = opener_for(context, None, environ), "https"

    def has(self, reference: str) -> bool:
        return self._ask("HEAD", reference) is not None

    def digest(self, reference: str) -> str | None:
        """That of the list of platforms, where the image has one. None for an image that is not there."""
        said = self._ask("HEAD", reference)
        return self._ask("GET", reference) if said == "" else said

    def _ask(self, method: str, reference: str) -> str | None:
        path = split_registry(reference)[1]
        repository, tag = split_tag(path)
        manifest = f"/v2/{repository}/manifests/{path.partition('@')[2] or tag or 'latest'}"
        status, said, body = self._manifest(method, manifest, None)
        if status == 401 and (authorization := self._answer(said, repository)):
            status, said, body = self._manifest(method, manifest, authorization)
        if status not in (200, 404):
            raise self._refusal(status)
        return None if status == 404 else f"sha256:{hashlib.sha256(body).hexdigest()}" if body else said

    def _refusal(self, status: int) -> NoAnswer:
        if status in (401, 403):
            who = "the login" if self._login else "an anonymous pull"
            return NoAnswer(
                f"it refuses {who} (HTTP {status})",
                "Check cni_registry_username and cni_registry_password, and the path: many registries answer so for "
                "a project that does not exist.",
            )
        return NoAnswer(f"it answers HTTP {status}", "Check that the address is a registry's, and try again later.")

    def _manifest(self, method: str, path: str, authorization: str | None) -> tuple[int, str, bytes]:
        """Registries do not count a HEAD against a pull limit."""
        url = f"{self._scheme}://{self._host}{path}"
        try:
            return self._send(method, url, authorization)
        except NoAnswer as failure:
            if not (self._insecure and self._scheme == "https" and isinstance(failure.__cause__, ssl.SSLError)):
                raise
        self._scheme = "http"
        return self._manifest(method, path, authorization)

    def _answer(self, challenge: str, repository: str) -> str | None:
        basic = basic_auth(self._login) if self._login else None
        if not challenge.lower().startswith("bearer"):
            return basic
        fields = {key.lower(): value for key, value in re.findall(r'(\w+)="([^"]*)"', challenge)}
        realm = fields.get("realm", "")
        if urlsplit(realm).scheme not in (("https", "http") if self._insecure else ("https",)):
            raise NoAnswer(f"its token service {realm!r} is not HTTPS", "Correct that, or set cni_registry_insecure.")
        query = urlencode({"service": fields.get("service", ""), "scope": f"repository:{repository}:pull"})
        status, _, body = self._send("GET", f"{realm}{'&' if '?' in realm else '?'}{query}", basic)
        if status != 200:
            raise self._refusal(status)
        try:
            answer = json.loads(body)
            return "Bearer " + (answer.get("token") or answer["access_token"])
        except (ValueError, KeyError, TypeError, AttributeError):
            raise NoAnswer(f"its token service {realm} gives no token", "Check the registry's set-up.") from None

    def _send(self, method: str, url: str, authorization: str | None) -> tuple[int, str, bytes]:
        """The status, the digest or the challenge, and the body."""
        request = urllib.request.Request(
            url, headers={"Accept": _ACCEPT} if "/manifests/" in url else {}, method=method
        )
        if authorization:
            request.add_unredirected_header("Authorization", authorization)
        try:
            with self._opener.open(request, timeout=SECONDS) as response:
                body = response.read(1 << 22) if method == "GET" else b""
                return response.status, response.headers.get("Docker-Content-Digest", ""), body
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.headers.get("WWW-Authenticate", ""), b""
        except ValueError:
            raise NoAnswer("its address or token is malformed", "Check the registry's address.") from None
        except (OSError, http.client.HTTPException) as error:
            reason = getattr(error, "reason", error)
            cause = reason if isinstance(reason, Exception) else error
            raise NoAnswer(*_explained(cause)) from cause


def _explained(cause: Exception) -> tuple[str, str]:
    if isinstance(cause, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({cause.verify_message})", "Set cni_registry_ca_cert to its CA's file."
    if isinstance(cause, ssl.SSLError):
        return f"TLS fails ({cause.reason})", "If it speaks plain HTTP, set cni_registry_insecure: true."
    return (
        f"it cannot be reached ({cause})",
        "Check its address and HTTPS_PROXY. If only the nodes can reach it, set cni_check_images: false, and do "
        "without calico_image_digests.",
    )
