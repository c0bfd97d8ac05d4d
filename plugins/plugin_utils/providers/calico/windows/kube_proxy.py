"""The objects of kube-proxy-windows."""

from __future__ import annotations

import json

from ....base.errors import CniError
from ....base.objects import Object, annotations_of, containers, pod_spec
from ....base.templates import ROLES, Templates
from ....base.versions import numbers
from ....kube.images import PULL_SECRET, Image, has_login, pull_secret, redirect, split_tag
from ....settings.windows import KubeProxyWindows
from ...plan.model import NetworkPlan
from .images import kube_proxy_image, release_of
from .nodes import AWAIT_CALICO, PROXY_NAMESPACE
from .plan import WindowsPlan
from .scripts import container, source

_SCRIPT = ROLES / "kube_proxy_windows/files/start.ps1"
# The cluster's version when the image was chosen. Until that changes, the live image stays.
_VERSION_NOTE = "podnet.cni/kubernetes-version"
_DSR = "--enable-dsr=true"


def flags(kubernetes_version: str, dsr: bool) -> list[str]:
    """WinOverlay is on from 1.20 and WinDSR from 1.33. A gate that is on is not named, as gates get removed."""
    gated = release_of(kubernetes_version) < (1, 33)
    return ["--proxy-mode=kernelspace", *([_DSR] if dsr else []), *(["--feature-gates=WinDSR=true"] * (dsr and gated))]


def choose_image(plan: NetworkPlan, settings: KubeProxyWindows, live: Object | None) -> tuple[str, str]:
    """The image, and the Kubernetes version of the program in it."""
    version = settings.kube_proxy_windows_version or plan.kubernetes_version
    if not version:
        raise CniError("The cluster's Kubernetes version is not known. Set kube_proxy_windows_version.")
    image = settings.kube_proxy_windows_image
    if not image:
        redirected = redirect(plan.registries, kube_proxy_image(version))
        repository, tag = split_tag(redirected.destination)
        image = redirected.destination
        if live:
            running = containers(live)[-1]["image"]
            live_repository, live_tag = split_tag(running)
            moved = redirected.destination != redirected.source and repository != live_repository
            upgraded = annotations_of(live).get(_VERSION_NOTE) != _noted(live, plan.kubernetes_version or "")
            retag = settings.kube_proxy_windows_version or (upgraded and version_in(live_tag))
            if not moved:
                image = f"{live_repository}:{tag}" if retag else running
    return image, version_in(split_tag(image)[1]) or version


def objects(plan: NetworkPlan, windows: WindowsPlan, templates: Templates) -> list[Object]:
    """The values of an earlier run's DaemonSet stay where no variable is set."""
    settings, live = windows.proxy_settings, windows.own_proxy
    if not plan.api_endpoint:
        raise CniError("kube-proxy on Windows needs the API's real address. Set cni_api_endpoint.")
    image, version = choose_image(plan, settings, live)
    dsr = settings.kube_proxy_windows_dsr
    if dsr is None:
        dsr = not live or _DSR in json.dumps(containers(live))
    secrets = settings.kube_proxy_windows_image_pull_secrets
    if secrets is None:
        secrets = tuple(secret["name"] for secret in pod_spec(live or {}).get("imagePullSecrets", []))
    login = [pull_secret(plan.registries, PROXY_NAMESPACE, [Image(image, image)])] if has_login(plan.registries) else []
    return login + templates.render(
        "kube-proxy-windows.yaml.j2",
        image=image,
        account=windows.proxy_account,
        await_calico=container(AWAIT_CALICO, image, source("await_calico"), {})
        if windows.proxy_awaits_calico
        else None,
        flags=json.dumps(flags(version, dsr)),
        server=f"https://{plan.api_endpoint}",
        script=_SCRIPT.read_text(encoding="ascii"),
        pull_secrets=[{"name": name} for name in dict.fromkeys([*secrets, *[PULL_SECRET] * len(login)])],
        notes={_VERSION_NOTE: _noted(live, plan.kubernetes_version or version)},
    )


def _noted(live: Object | None, version: str) -> str:
    """A description and the API server spell one version with different suffixes."""
    noted = annotations_of(live or {}).get(_VERSION_NOTE)
    return noted if noted and numbers(noted) == numbers(version) else version


def version_in(tag: str | None) -> str | None:
    version, found, _ = (tag or "").partition("-calico-hostprocess")
    return version if found and version.count(".") == 2 else None
