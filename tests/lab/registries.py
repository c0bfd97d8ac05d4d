"""Debian's real docker-registry on loopback, the real skopeo, and a stand-in for a registry's token service."""

from __future__ import annotations

import base64
import hashlib
import json
import shlex
import ssl
import time
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import yaml
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils

from tests.lab import debian, web
from tests.lab.lab import Lab
from tests.lab.pki import Authority
from tests.lab.process import Process, free_port, wait_for

INDEX = "application/vnd.docker.distribution.manifest.list.v2+json"
MANIFEST = "application/vnd.docker.distribution.manifest.v2+json"
PLATFORMS = (("linux", "amd64"), ("linux", "arm64"), ("windows", "amd64"))
PUSHER, READER = ("pusher", "push:pa55 'word'"), ("reader", "read-0nly-word")


def skopeo(folder: Path) -> Path:
    """A script that runs skopeo with the policy that its package would install."""
    policy, script = folder / "policy.json", folder / "skopeo"
    policy.write_text(json.dumps({"default": [{"type": "insecureAcceptAnything"}]}))
    command = [*debian.program("skopeo", "usr/bin/skopeo"), f"--policy={policy}"]
    script.write_text(f'#!/bin/sh\nXDG_DATA_HOME={shlex.quote(str(folder))} exec {shlex.join(command)} "$@"\n')
    script.chmod(0o755)
    return script


class Tokens:
    """Signs what the registry's token authentication verifies. PUSHER may do anything, and READER pull."""

    def __init__(self, authority: Authority) -> None:
        certificate, key = authority.issue("tokens")
        self._chain = [base64.b64encode(ssl.PEM_cert_to_DER_cert(certificate.read_text())).decode()]
        self._key: Any = serialization.load_pem_private_key(key.read_bytes(), None)

    def issue(self, repositories: list[str], actions: list[str]) -> str:
        access = [{"type": "repository", "name": name, "actions": actions} for name in repositories]
        claims = {"iss": "lab", "aud": "lab", "exp": int(time.time()) + 3600, "nbf": 0, "access": access}
        signed = ".".join(
            _encoded(json.dumps(part).encode()) for part in ({"alg": "ES256", "x5c": self._chain}, claims)
        )
        numbers = utils.decode_dss_signature(self._key.sign(signed.encode(), ec.ECDSA(hashes.SHA256())))
        return f"{signed}.{_encoded(b''.join(number.to_bytes(32, 'big') for number in numbers))}"

    def handler(self) -> type[web.Handler]:
        issue, rights = self.issue, {PUSHER: ["pull", "push"], READER: ["pull"]}
        allowed = {f"Basic {base64.b64encode(':'.join(who).encode()).decode()}": may for who, may in rights.items()}

        class Service(web.Handler):
            def do_GET(self) -> None:
                given = self.headers["Authorization"]
                if given and given not in allowed:
                    self.answer(401)
                    return
                names = [scope.split(":")[1] for scope in parse_qs(urlsplit(self.path).query).get("scope", [])]
                self.answer(200, json.dumps({"token": issue(names, allowed.get(given, []))}).encode())

        return Service


class Registry:
    """With `authority` it speaks TLS, and with `guarded` it wants tokens too. Images are named without the host."""

    def __init__(self, lab: Lab, authority: Authority | None = None, guarded: bool = False) -> None:
        self.host = f"127.0.0.1:{free_port()}"
        folder = lab.folder / f"registry-{self.host.partition(':')[2]}"
        folder.mkdir()
        self._url, self._tokens = f"http{'s' * bool(authority)}://{self.host}/v2", None
        config: dict[str, Any] = {
            "version": "0.1",
            "storage": {"filesystem": {"rootdirectory": str(folder / "data")}},
            "http": {"addr": self.host},
            "log": {"level": "error"},
        }
        if authority:
            certificate, key = authority.issue(folder.name, ["127.0.0.1"])
            config["http"]["tls"] = {"certificate": str(certificate), "key": str(key)}
        if authority and guarded:
            self._tokens = Tokens(authority)
            realm = f"https://127.0.0.1:{lab.enter_context(web.serve(self._tokens.handler(), authority))}/token"
            token = {"realm": realm, "service": "lab", "issuer": "lab", "rootcertbundle": str(authority.cert)}
            config["auth"] = {"token": token}
        (folder / "config.yml").write_text(yaml.safe_dump(config))
        context = ssl.create_default_context(cafile=authority.cert if authority else None)
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context)
        )
        command = [*debian.program("docker-registry", "usr/bin/docker-registry"), "serve", folder / "config.yml"]
        self._process = Process(command, folder / "registry.log")
        lab.callback(self._process.stop)
        wait_for(self._is_up, "the registry")

    def _is_up(self) -> bool:
        self._process.check()
        try:
            return bool(self._send("GET", f"{self._url}/", "none"))
        except OSError:
            return False

    @property
    def writes(self) -> int:
        """How many writing requests its access log shows."""
        return sum(self._process.log.read_text().count(f'] "{method} ') for method in ("PUT", "POST", "PATCH"))

    def publish(self, image: str, content: str = "") -> None:
        """An image for each of PLATFORMS, with one layer of a few bytes, and their list."""
        repository, tag = image.split(":")
        entries = []
        for system, architecture in PLATFORMS:
            platform = {"os": system, "architecture": architecture}
            layer = self._blob(repository, f"{image} {platform} {content}".encode(), "image.rootfs.diff.tar.gzip")
            rootfs = {"type": "layers", "diff_ids": [layer["digest"]]}
            config = self._blob(
                repository, json.dumps({**platform, "rootfs": rootfs}).encode(), "container.image.v1+json"
            )
            body = json.dumps({"schemaVersion": 2, "mediaType": MANIFEST, "config": config, "layers": [layer]}).encode()
            self._send("PUT", f"{self._url}/{repository}/manifests/{_digest(body)}", repository, body, MANIFEST)
            entries.append({"mediaType": MANIFEST, "digest": _digest(body), "size": len(body), "platform": platform})
        body = json.dumps({"schemaVersion": 2, "mediaType": INDEX, "manifests": entries}).encode()
        self._send("PUT", f"{self._url}/{repository}/manifests/{tag}", repository, body, INDEX)

    def pull(self, image: str) -> dict[str, bytes] | None:
        """The list, and each platform's layer; None where there is no such tag."""
        repository, tag = image.split(":")

        def get(path: str) -> bytes:
            return bytes(self._send("GET", f"{self._url}/{repository}/{path}", repository)[1])

        try:
            found = {"list": get(f"manifests/{tag}")}
        except urllib.error.HTTPError as error:
            assert error.code == 404, error
            return None
        for entry in json.loads(found["list"])["manifests"]:
            (layer,) = json.loads(get(f"manifests/{entry['digest']}"))["layers"]
            found["{os}/{architecture}".format(**entry["platform"])] = get(f"blobs/{layer['digest']}")
        return found

    def _blob(self, repository: str, content: bytes, kind: str) -> dict[str, Any]:
        location = self._send("POST", f"{self._url}/{repository}/blobs/uploads/", repository)[0]["Location"]
        self._send("PUT", f"{location}&digest={_digest(content)}", repository, content)
        return {"mediaType": f"application/vnd.docker.{kind}", "digest": _digest(content), "size": len(content)}

    def _send(
        self, method: str, url: str, repository: str, body: bytes | None = None, kind: str = "application/octet-stream"
    ) -> tuple[Any, bytes]:
        headers = {"Content-Type": kind, "Accept": f"{INDEX}, {MANIFEST}"}
        if self._tokens:
            headers["Authorization"] = f"Bearer {self._tokens.issue([repository], ['pull', 'push'])}"
        with self._opener.open(urllib.request.Request(url, body, headers, method=method), timeout=120) as response:
            return response.headers, response.read()


def _encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _digest(content: bytes) -> str:
    return f"sha256:{hashlib.sha256(content).hexdigest()}"
