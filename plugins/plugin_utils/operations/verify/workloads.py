"""The objects of one verify run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...base.objects import Object, merged, name_of
from ...base.templates import ROLES, Templates
from ...kube.images import Image, redirect
from ...settings.common import Registries
from ...settings.verify import ProbeImages, Verify
from .images import LINUX_IMAGE, windows_image
from .probed import Node

OPEN_PORT, FORBIDDEN_PORT = 8080, 8081
SERVICE = "server"
_SCRIPTS = ROLES / "verify/files"
_PORTS = {"server": [OPEN_PORT], "guarded": [OPEN_PORT, FORBIDDEN_PORT], "client": []}


def image_for(node: Node, chosen: ProbeImages, registries: Registries) -> Image:
    if given := chosen.verify_windows_image if node.windows else chosen.verify_image:
        return Image(given, given)
    return redirect(registries, windows_image(node.windows_build) if node.windows else LINUX_IMAGE)


def lifetime(settings: Verify) -> int:
    """Seconds that no run outlasts: it waits at most five times."""
    return 5 * settings.verify_timeout + 120


class Workloads:
    """`images` is by node name; `secrets` are the pull secrets to make."""

    def __init__(
        self,
        namespace: str,
        settings: Verify,
        images: Mapping[str, Image],
        secrets: Sequence[Object],
        templates: Templates,
    ) -> None:
        self.namespace, self._settings, self._images, self._secrets = namespace, settings, images, secrets
        self._shapes: dict[tuple[str, bool, str], Object] = {}
        self._templates, self._count = templates, 0

    def fixtures(self, policy: bool) -> list[Object]:
        scripts = {file.name: file.read_text() for file in _SCRIPTS.iterdir() if file.suffix in (".sh", ".ps1")}
        values = {"scripts": scripts, "service": SERVICE, "open_port": OPEN_PORT, "policy": policy}
        return [*self._templates.render("fixtures.yml.j2", namespace=self.namespace, **values), *self._secrets]

    def pod(self, role: str, node: Node, probes: Sequence[str] = ()) -> Object:
        """A server answers; a guarded one does so under the NetworkPolicy; a client runs `probes` and ends."""
        shape = self._shape(role, node)
        variables = {
            "PORTS": " ".join(map(str, _PORTS[role])),
            "PROBES": " ".join(probes),
            "LIMIT": str(self._settings.verify_probe_timeout),
            "REPORT": "/dev/termination-log",
        }
        env = [{"name": name, "value": value} for name, value in variables.items() if value]
        self._count += 1
        own = {
            "metadata": {"name": f"{role}-{self._count}"},
            "spec": {"nodeName": node.name, "containers": [{**shape["spec"]["containers"][0], "env": env}]},
        }
        return dict(merged(shape, own))

    def _shape(self, role: str, node: Node) -> Object:
        """Rendered once for all the nodes that are alike."""
        image = self._images[node.name].destination
        if (key := (role, node.windows, image)) not in self._shapes:
            script = "/probes/client" if role == "client" else "/probes/server"
            powershell = [self._settings.verify_windows_shell, "-NoProfile", "-ExecutionPolicy", "Bypass", "-File"]
            self._shapes[key] = self._templates.one(
                "pod.yml.j2",
                "Pod",
                namespace=self.namespace,
                part=role,
                windows=node.windows,
                image=image,
                command=[*powershell, f"C:{script}.ps1"] if node.windows else ["sh", f"{script}.sh"],
                # On a guarded pod, this proves that silence on the forbidden port is the policy's doing.
                ready_port=_PORTS[role][-1] if _PORTS[role] else None,
                lifetime=lifetime(self._settings),
                pull_secrets=[{"name": name_of(secret)} for secret in self._secrets],
            )
        return self._shapes[key]
