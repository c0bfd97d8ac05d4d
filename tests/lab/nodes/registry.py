"""Fills the lab's real registry with images under upstream's names, of real programs or of stand-ins."""

from __future__ import annotations

import hashlib
import json
import platform
import urllib.request
from functools import cache
from typing import Any

from tests.lab.nodes import layers, real_images
from tests.lab.nodes.layers import Recipe

MANIFEST = "application/vnd.oci.image.manifest.v1+json"


def stand_in(name: str) -> Recipe:
    """By the last part of an image's name. An image that is not listed just idles."""
    small = (layers.shell(), layers.commands())
    agent = (*small, layers.network_tools(), layers.agent())
    if name.startswith("antrea"):
        return Recipe((*agent, layers.antrea_certificate()), ("/bin/sh",))
    return {
        "alpine": Recipe((layers.shell(),), ("/bin/sh",)),
        "cni": Recipe(small, ("/opt/cni/bin/install",)),
        "coredns": Recipe((layers.dns(),), ("/coredns",)),
        "flannel": Recipe(agent, ("/opt/bin/flanneld",)),
        "flannel-cni-plugin": Recipe(small, ("/bin/sh",)),
        "node": Recipe((*agent, layers.bird()), ("/bin/start-calico-node",)),
        "pod2daemon-flexvol": Recipe(small, ("/bin/true",)),
    }.get(name, Recipe(small, ("/bin/idle",), "10001"))


class Registry:
    """Images are named without a registry, as in `calico/node:v3.32.1`."""

    def __init__(self, address: str) -> None:
        self._url = f"http://{address}/v2"
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self._holder: dict[str, str] = {}

    def publish(self, image: str) -> None:
        repository, tag = image.split(":")
        name = repository.rpartition("/")[2]
        real = real_images.recipe(name, tag)
        recipe = real or stand_in(name)
        blobs = [self._blob(repository, layer, "layer.v1.tar") for layer in recipe.layers]
        configuration = {
            "os": "linux",
            "architecture": {"x86_64": "amd64", "aarch64": "arm64"}[platform.machine()],
            "rootfs": {"type": "layers", "diff_ids": [blob["digest"] for blob in blobs]},
            "config": {
                "Entrypoint": recipe.entry_point,
                "User": recipe.user,
                "Env": ["PATH=/usr/sbin:/usr/bin:/bin", *recipe.environment],
                "Labels": {} if real else {"stand-in-for": image},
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
def _digest(content: bytes) -> str:
    return f"sha256:{hashlib.sha256(content).hexdigest()}"
