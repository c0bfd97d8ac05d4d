"""Before installing, ask the registries for every image that nodes will pull."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor

from ...base.findings import Finding, some
from ...engine.registries import image_missing, registry_for, registry_unusable
from ...engine.run import Run
from ...kube.images import split_registry
from ...kube.registry import NoAnswer, Registry
from ...settings.common import Install
from ...settings.verify import ProbeImages
from ..verify.images import former_image
from .contents import images_of


def check_images(run: Run) -> list[Finding]:
    probes = run.settings(ProbeImages) if run.settings(Install).cni_verify else None
    images = [each.image for each in images_of(run.plan, run.files, run.live, probes) if each.must_exist]
    others = {image.destination: [former.destination] for image in images if (former := former_image(image))}
    by_host = defaultdict(list)
    for reference in dict.fromkeys(image.destination for image in images):
        by_host[split_registry(reference)[0]].append(reference)
    found = [
        finding
        for host, references in by_host.items()
        for finding in findings_for(host, registry_for(run, host), references, others)
    ]
    if not found:
        run.say(f"All {sum(map(len, by_host.values()))} images are in {' and '.join(by_host)}.")
    return found


def findings_for(
    host: str, registry: Registry, references: list[str], others: Mapping[str, list[str]] | None = None
) -> Iterator[Finding]:
    """`others` has, for a reference, those that would do as well."""

    def ask(reference: str) -> bool | NoAnswer:
        try:
            return any(map(registry.has, [reference, *(others or {}).get(reference, ())]))
        except NoAnswer as failure:
            return failure

    with ThreadPoolExecutor(8) as pool:
        answers = dict(zip(references, pool.map(ask, references), strict=True))
    if missing := [reference for reference, answer in answers.items() if answer is False]:
        yield image_missing(f"{host} lacks {len(missing)} of {len(references)} images: {some(missing, 2)}", missing)
    failures = defaultdict(list)
    for reference, answer in answers.items():
        if isinstance(answer, NoAnswer):
            failures[answer.args].append(reference)
    for (cause, remedy), unasked in failures.items():
        yield registry_unusable(host, cause, remedy, unasked)
