"""Fills the lab's real registry with stand-in images under upstream's names."""

from __future__ import annotations

import hashlib
import json
import platform
import urllib.request
from collections.abc import Callable
from functools import cache
from typing import Any

from tests.lab.nodes import layers

MANIFEST = "application/vnd.oci.image.manifest.v1+json"
Layers = tuple[Callable[[], bytes], ...]
_SMALL: Layers = (layers.shell, layers.commands)
_AGENT: Layers = (*_SMALL, layers.agent)
# By the last part of an image's name: its layers, entry point and user. Any other image just idles.
RECIPES: dict[str, tuple[Layers, str, str]] = {
    "alpine": ((layers.shell,), "/bin/sh", "0"),
    "cni": (_SMALL, "/opt/cni/bin/install", "0"),
    "coredns": ((layers.dns,), "/coredns", "0"),
    "flannel": (_AGENT, "/opt/bin/flanneld", "0"),
    "flannel-cni-plugin": (_SMALL, "/bin/sh", "0"),
    "node": (_AGENT, "/bin/start-calico-node", "0"),
}
IDLE = (_SMALL, "/bin/idle", "10001")


class Registry:
    """Images are named without a registry, as in `calico/node:v3.32.1`."""

    def __init__(self, address: str) -> None:
        self._url = f"http://{address}/v2"
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self._holder: dict[str, str] = {}

    def publish(self, image: str) -> None:
        repository, tag = image.split(":")
        makers, entry_point, user = RECIPES.get(repository.rpartition("/")[2], IDLE)
        blobs = [self._blob(repository, _built(make), "layer.v1.tar") for make in makers]
        configuration = {
            "os": "linux",
            "architecture": {"x86_64": "amd64", "aarch64": "arm64"}[platform.machine()],
            "rootfs": {"type": "layers", "diff_ids": [blob["digest"] for blob in blobs]},
            "config": {
                "Entrypoint": [entry_point],
                "User": user,
                "Env": ["PATH=/usr/sbin:/usr/bin:/bin"],
                "Labels": {"stand-in-for": image},
            },
        }
        manifest = {
            "schemaVersion": 2,
            "mediaType": MANIFEST,
            "config": self._blob(repository, json.dumps(configuration).encode(), "config.v1+json"),
            "layers": blobs,
        }
        self._send("PUT", f"{self._url}/{repository}/manifests/{tag}", json.dumps(manifest).encode(), MANIFEST)

    def withdraw(self, image: str) -> None:
        repository, tag = image.split(":")
        digest = self._send("HEAD", f"{self._url}/{repository}/manifests/{tag}")["Docker-Content-Digest"]
        self._send("DELETE", f"{self._url}/{repository}/manifests/{digest}")

    def _blob(self, repository: str, content: bytes, kind: str) -> dict[str, Any]:
        digest, uploads = _digest(content), f"{self._url}/{repository}/blobs/uploads/"
        if digest in self._holder:
            self._send("POST", f"{uploads}?mount={digest}&from={self._holder[digest]}")
        else:
            self._send("PUT", f"{self._send('POST', uploads)['Location']}&digest={digest}", content)
            self._holder[digest] = repository
        return {"mediaType": f"application/vnd.oci.image.{kind}", "digest": digest, "size": len(content)}

    def _send(self, method: str, url: str, body: bytes | None = None, kind: str = "application/octet-stream") -> Any:
        request = urllib.request.Request(url, body, {"Content-Type": kind, "Accept": MANIFEST}, method=method)
        with self._opener.open(request, timeout=120) as response:
            return response.headers


@cache
def _built(make: Callable[[], bytes]) -> bytes:
    return make()


@cache
def _digest(content: bytes) -> str:
    return f"sha256:{hashlib.sha256(content).hexdigest()}"
