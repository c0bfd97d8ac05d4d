"""Admission that keeps the network's pods from being created."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...base.findings import Finding, some
from ...base.objects import labels_of, name_of
from ...base.screen import shortened
from ...base.snapshot import Snapshot
from ..evidence.refusals import Refusal, refusals
from ..evidence.rule import Facts, Rules

RULES = Rules()

ENFORCE = "pod-security.kubernetes.io/enforce"
_FAILING_WEBHOOK = re.compile(r'failed calling (?:admission )?webhook \\?"([^"\\]+)')


def too_strict(live: Snapshot) -> list[Refusal]:
    """Pod Security's refusals in namespaces that have not been labelled since."""
    found = [each for each in refusals(live) if "violates PodSecurity" in each.message]
    levels = {name_of(each): labels_of(each).get(ENFORCE) for each in live["cni_namespaces"]} if found else {}
    return [each for each in found if levels.get(each.namespace) != "privileged"]


@RULES.add("pod-security")
def pod_security(facts: Facts) -> Iterator[Finding]:
    if found := too_strict(facts.live):
        namespaces = sorted({each.namespace for each in found})
        yield Finding(
            "pod-security",
            "error",
            f"Pod Security rejects the network's pods in {some(namespaces)}",
            tuple(f"{each.subject}: {shortened(each.message, 300)}" for each in found),
            f"kubectl label --overwrite namespace {' '.join(namespaces)} {ENFORCE}=privileged; "
            "cni_repair: true does it.",
        )


@RULES.add("webhook-blocks-cni")
def webhook_blocks_cni(facts: Facts) -> Iterator[Finding]:
    by_webhook: dict[str, list[Refusal]] = {}
    for refusal in refusals(facts.live):
        if named := _FAILING_WEBHOOK.search(refusal.message):
            by_webhook.setdefault(named[1], []).append(refusal)
    for name, found in by_webhook.items():
        evidence, owner = [f"{found[0].subject}: {found[0].message}"], "its webhook configuration"
        for configuration in facts.live.if_allowed("webhooks"):
            for hook in (hook for hook in configuration["webhooks"] if hook["name"] == name):
                owner = f"the {configuration['kind']} {name_of(configuration)}"
                service = hook["service"] and f"the Service {hook['service']['namespace']}/{hook['service']['name']}"
                evidence.append(f"it has failurePolicy {hook.get('failurePolicy')} and calls {service or 'a URL'}")
        yield Finding(
            "webhook-blocks-cni",
            "error",
            f"The webhook {name} does not answer, and so blocks {some(each.subject for each in found)}",
            tuple(evidence),
            f"The webhook needs the pod network that it blocks. In {owner}, exempt "
            f"{some(sorted({each.namespace for each in found}))} with a namespaceSelector, or set "
            "failurePolicy: Ignore until the network is up.",
        )
