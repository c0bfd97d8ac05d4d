"""Run skopeo. Logins reach it in a private file, never on its command line."""

from __future__ import annotations

import hashlib
import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from ...base.errors import CniError
from ...base.web import tls_context
from ...kube.images import PUBLIC_REGISTRIES, docker_config, split_registry
from ...settings.mirror import RegistryAccess

_ABSENT = re.compile(r"manifest unknown|name unknown|not found|StatusCode: 404", re.IGNORECASE)
_REMEDIES = {
    r"x509|certificate": "Set cni_registry_ca_cert to the registry's CA.",
    r"HTTP response to HTTPS": "Set cni_registry_insecure: true for a registry that speaks plain HTTP.",
    r"toomanyrequests|rate limit": "Log in with mirror_source_logins, or run again later: finished images are skipped.",
    r"unauthorized|denied|authentication|invalid username": (
        "Check cni_registry_username and cni_registry_password, or mirror_source_logins. A proxy project takes no push."
    ),
    r"digest did not match|no such file": "The saved copy is damaged. Delete its folder, and save it again.",
    r"no space": "Free some disk space, and run again.",
}


class Skopeo:
    """A place is `docker://REFERENCE` or `dir:PATH`. `logins` holds user:password by host."""

    def __init__(
        self, program: str, access: RegistryAccess, logins: Mapping[str, str], environ: Mapping[str, str], scratch: Path
    ) -> None:
        found = shutil.which(program, path=environ.get("PATH"))
        if not found:
            raise CniError(
                f"Copying images needs skopeo, and {program} was not found. Install it, or set mirror_skopeo."
            )
        self._program, self._access, self._logins, self._environ = found, access, logins, dict(environ)
        tls_context(access.cni_registry_ca_cert, "cni_registry_ca_cert")
        self._private = tempfile.TemporaryDirectory(dir=scratch)
        self._auth, self._certs = Path(self._private.name, "auth.json"), Path(self._private.name, "certs")
        self._auth.write_text(json.dumps(docker_config(logins)))
        self._certs.mkdir()
        if access.cni_registry_ca_cert:
            shutil.copyfile(access.cni_registry_ca_cert, self._certs / "ca.crt")

    def close(self) -> None:
        self._private.cleanup()

    def digest(self, place: str) -> str | None:
        """That of the list of platforms, where the image has one. None for an image that is not there."""
        done = self._run("inspect", "--raw", *self._options(place, "--"), place)
        if not done.returncode:
            return f"sha256:{hashlib.sha256(done.stdout).hexdigest()}"
        if _ABSENT.search(_complaint(done)):
            return None
        raise _failure(done)

    def copy(self, source: str, destination: str) -> None:
        options = [*self._options(source, "--src-"), *self._options(destination, "--dest-")]
        done = self._run(
            "copy", "--all", "--preserve-digests", "--quiet", "--retry-times=3", *options, source, destination
        )
        if done.returncode:
            raise _failure(done)

    def _options(self, place: str, prefix: str) -> list[str]:
        if not place.startswith("docker://"):
            return []
        host = split_registry(place.removeprefix("docker://"))[0]
        options = [f"authfile={self._auth}"] if host in self._logins else []
        options += [f"cert-dir={self._certs}"] if self._access.cni_registry_ca_cert else []
        options += ["tls-verify=false"] if self._access.cni_registry_insecure and host not in PUBLIC_REGISTRIES else []
        return [prefix + option for option in options]

    def _run(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        command = [self._program, *arguments]
        return subprocess.run(command, env=self._environ, stdin=subprocess.DEVNULL, capture_output=True, check=False)


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    last = (done.stderr.decode(errors="replace").strip().splitlines() or [f"skopeo ended with {done.returncode}"])[-1]
    quoted = re.search(r'msg="(.*)"', last)
    return (quoted[1] if quoted else last).replace('\\"', '"').replace("\\n", " ").strip()


def _failure(done: subprocess.CompletedProcess[bytes]) -> CniError:
    text = _complaint(done)
    remedy = next((fix for pattern, fix in _REMEDIES.items() if re.search(pattern, text, re.IGNORECASE)), "")
    return CniError(f"{text.rstrip('.')}. {remedy}".strip())
