"""Windows on a vSphere Supervisor, and the OS images that Tanzu's resolver must find for a Cluster."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ...base.findings import Finding, some
from ...base.snapshot import Unreadable
from ...cluster.facts import ClusterFacts, MachinePool
from ...cluster.machines import OS_IMAGE_SELECTOR, selects_windows
from ...cluster.os_images import LIBRARY_LABEL, Image, Release, choose_release, usable_releases
from ...cluster.selector import BadSelector, Requirement, parse_selector
from ..evidence.rule import Facts, Rules

RULES = Rules()

SUPERVISOR = ("vks-cluster", "tkc")
_TELLING_LABELS = ("os-type", "os-name", "os-version", "os-arch", LIBRARY_LABEL)


@dataclass(frozen=True)
class _Request:
    """What one or more pools with the same selector ask of the resolver."""

    pools: str
    text: str
    selector: tuple[Requirement, ...]

    def wants(self, key: str) -> list[str]:
        return [value for requirement in self.selector for value in requirement.wants(key)]

    @property
    def seen(self) -> str:
        return f"{self.pools}: {OS_IMAGE_SELECTOR} is {self.text or 'not set, so every image matches'}"


@RULES.add("windows-cni-unsupported")
def windows_cni_unsupported(facts: Facts) -> Iterator[Finding]:
    cluster = facts.cluster
    if cluster.cni != "antrea":
        yield from unsupported_with_windows(cluster, cluster.cni, f"{cluster.source}: {cluster.cni_reason}")
    elif facts.planned and (facts.variables("cni_provider") or facts.variables("_cni_playbook") == "install"):
        # A plan that merely defaults to Calico is how users check a file that rightly keeps Antrea.
        yield from unsupported_with_windows(cluster, facts.plan.provider, f"this run installs {facts.plan.provider}")


def unsupported_with_windows(cluster: ClusterFacts, cni: str, seen: str) -> Iterator[Finding]:
    pools = [pool.name for pool in cluster.pools if pool.windows]
    if cluster.kind in SUPERVISOR and pools:
        other = "another CNI" if cni == "none" else cni
        yield Finding(
            "windows-cni-unsupported",
            "error",
            f"A Supervisor runs Windows workers only with its own Antrea, not with {other}",
            (seen, f"Windows pools: {some(pools)}"),
            f"Create the cluster with Antrea, or drop {some(pools)} from it. The CNI cannot be changed afterwards.",
        )


@RULES.add("windows-control-plane")
def windows_control_plane(facts: Facts) -> Iterator[Finding]:
    plane = facts.cluster.control_plane
    if plane and plane.windows:
        yield Finding(
            "windows-control-plane",
            "error",
            "The control plane asks for a Windows image, and only workers can run Windows",
            (f"control plane: {OS_IMAGE_SELECTOR} is {plane.os_image_selector}",),
            "Set that annotation to a Linux image, such as os-name=photon or os-name=ubuntu, under "
            "spec.topology.controlPlane.metadata.annotations, and keep Windows to the worker pools.",
        )


@RULES.add("os-image-selector")
def os_image_selector(facts: Facts) -> Iterator[Finding]:
    for text, pools in _selectors(facts).items():
        seen = (f"{pools}: {OS_IMAGE_SELECTOR} is {text}",)
        try:
            selector = parse_selector(text)
        except BadSelector as error:
            part = f"`{error}`" if str(error) else "the stray comma"
            remedy = f"Correct {part}. Write key=value terms joined by commas: os-name=ubuntu,os-version=22.04."
            yield Finding("os-image-selector", "error", f"The image selector of {pools} does not parse", seen, remedy)
            continue
        if wrong := _windows_by_name(facts.cluster, selector):
            right = ", ".join("os-type=windows" if one is wrong else one.text for one in selector)
            yield Finding(
                "os-image-selector",
                "error",
                f"{wrong.text} finds no Windows image on a Supervisor, which wants os-type=windows",
                seen,
                f"Set the annotation {OS_IMAGE_SELECTOR} of {pools} to `{right}`.",
            )


@RULES.add("os-image-unresolved")
def os_image_unresolved(facts: Facts) -> Iterator[Finding]:
    version, requests = facts.cluster.kubernetes_version, _requests(facts)
    if not version or not requests or facts.cluster.images_resolved:
        return
    _require(facts, "os-image-unresolved")
    if not facts.catalog or facts.catalog.images is None:
        return
    release = _release(facts, requests)
    if not release:
        offered = some(one.name for one in usable_releases(facts.catalog)) or "none"
        yield Finding(
            "os-image-unresolved",
            "error",
            f"No usable release has the version {version}",
            (f"usable releases: {offered}",),
            "Set spec.topology.version to one of them, or add the release to a content library and let it sync.",
        )
        return
    for request in requests:
        matching = release.matching(request.selector)
        # A library that is not attached is the cause, and has its own finding.
        if len(matching) != 1 and not _unattached(facts, request.wants(LIBRARY_LABEL)):
            yield _several(facts, request, release, matching) if matching else _none(request, release)


@RULES.add("content-library-missing")
def content_library_missing(facts: Facts) -> Iterator[Finding]:
    requests = _requests(facts)
    release = None if facts.cluster.images_resolved else _release(facts, requests)
    reasons: dict[str, list[str]] = {}
    for request in requests:
        matching = release.matching(request.selector) if release else []
        if named := request.wants(LIBRARY_LABEL):
            libraries, reason = named, request.seen
        elif len(matching) == 1 and matching[0].library:
            libraries, reason = [matching[0].library], f"{request.pools}: it holds the image {matching[0].name}"
        else:
            continue
        _require(facts, "content-library-missing")
        for library in _unattached(facts, libraries):
            reasons.setdefault(library, []).append(reason)
    namespace, titles = facts.cluster.namespace, (facts.catalog.libraries if facts.catalog else None) or {}
    attached = [f"{name} ({title})" if title else name for name, title in titles.items()]
    for library, seen in reasons.items():
        yield Finding(
            "content-library-missing",
            "error",
            f"The content library {library} is not attached to the namespace {namespace}",
            (*seen, f"attached: {some(attached) or 'none'}"),
            f"In vCenter, add the library {library} to the vSphere Namespace {namespace}, or select an image of a "
            "library that is attached.",
        )


def _selectors(facts: Facts) -> dict[str, str]:
    """Each selector that is known, with the pools that use it. A Windows control plane has its own finding."""
    cluster = facts.cluster
    pools: list[tuple[str, MachinePool]] = [(f"pool {pool.name}", pool) for pool in cluster.pools]
    if cluster.control_plane and not cluster.control_plane.windows:
        pools.insert(0, ("the control plane", cluster.control_plane))
    users: dict[str, list[str]] = {}
    for name, pool in pools:
        text = facts.catalog.selector(pool, pool is cluster.control_plane) if facts.catalog else pool.os_image_selector
        if text is not None:
            users.setdefault(text, []).append(name)
    return {text: some(names) for text, names in users.items()}


def _requests(facts: Facts) -> list[_Request]:
    """The selectors that os-image-selector finds no fault with."""
    requests = []
    for text, pools in _selectors(facts).items():
        try:
            selector = parse_selector(text)
        except BadSelector:
            continue
        if not _windows_by_name(facts.cluster, selector):
            requests.append(_Request(pools, text, selector))
    return requests


def _windows_by_name(cluster: ClusterFacts, selector: tuple[Requirement, ...]) -> Requirement | None:
    if cluster.kind not in SUPERVISOR or any("windows" in one.wants("os-type") for one in selector):
        return None
    return next((one for one in selector if one.wants("os-name") and selects_windows(one.text)), None)


def _require(facts: Facts, check: str) -> None:
    if facts.catalog and check in facts.catalog.denied:
        raise Unreadable("catalog", facts.catalog.denied[check])


def _release(facts: Facts, requests: list[_Request]) -> Release | None:
    version = facts.cluster.kubernetes_version
    if not facts.catalog or not version:
        return None
    selectors = [request.selector for request in requests]
    return choose_release(usable_releases(facts.catalog), version, facts.cluster.tkr_name, selectors)


def _unattached(facts: Facts, libraries: list[str]) -> list[str]:
    """These libraries, if it is known that none of them is attached."""
    attached = facts.catalog.libraries if facts.catalog else None
    return [] if attached is None or set(libraries) & set(attached) else libraries


def _described(image: Image) -> str:
    return (
        f"{image.name} ({', '.join(f'{key}={image.labels[key]}' for key in _TELLING_LABELS if image.labels.get(key))})"
    )


def _selecting(image: Image, terms: list[Requirement], release: Release) -> str:
    """Those terms, and as many of the image's labels as it takes to select it alone."""
    texts, others = [term.text for term in terms], release.matching(terms)
    for key in (LIBRARY_LABEL, *_TELLING_LABELS):
        value = image.labels.get(key)
        if value and any(other.labels.get(key) != value for other in others):
            texts.append(f"{key}={value}")
            others = [other for other in others if other.labels.get(key) == value]
    return ", ".join(texts)


def _none(request: _Request, release: Release) -> Finding:
    windows = selects_windows(request.text)
    alike = [image for image in release.images if (image.labels["os-type"] == "windows") == windows]
    nearest = sorted(alike or release.images, key=lambda image: len(image.misses(request.selector)))[:3]
    remedy = f"Publish a {'Windows' if windows else 'matching'} image for {release.name}, and let its library sync."
    if alike:
        image = nearest[0]
        kept = [term for term in request.selector if term.matches(image.labels)]
        swapped = [term.key for term in image.misses(request.selector) if image.labels.get(term.key)]
        kept += parse_selector(",".join(f"{key}={image.labels[key]}" for key in swapped if key in _TELLING_LABELS))
        remedy += f" Or, for the nearest, set {OS_IMAGE_SELECTOR} to `{_selecting(image, kept, release)}`."
    return Finding(
        "os-image-unresolved",
        "error",
        f"No OSImage of {release.name} matches the selector of {request.pools}",
        (request.seen, *(f"nearest: {_described(image)}" for image in nearest)),
        remedy,
    )


def _several(facts: Facts, request: _Request, release: Release, matching: list[Image]) -> Finding:
    usable = [image for image in matching if not (image.library and _unattached(facts, [image.library]))] or matching
    choices = dict.fromkeys(f"`{_selecting(image, list(request.selector), release)}`" for image in usable[:3])
    return Finding(
        "os-image-unresolved",
        "error",
        f"{len(matching)} OSImages of {release.name} match the selector of {request.pools}, and exactly one must",
        (request.seen, *(f"matches: {_described(image)}" for image in matching[:5])),
        f"Narrow {OS_IMAGE_SELECTOR} to {' or '.join(choices)}.",
    )
