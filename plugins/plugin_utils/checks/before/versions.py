"""Releases and their images."""

from __future__ import annotations

from collections.abc import Iterator

from ...base.findings import Finding, some
from ...base.versions import numbers
from ...kube.images import split_registry
from ...providers.calico.operator import REPOSITORY, installed_version
from ...providers.calico.releases import Release, newest_for
from ...providers.catalog import PROVIDERS
from ..evidence.rule import Facts, Rules

RULES = Rules()


@RULES.add("version-unsupported")
def version_unsupported(facts: Facts) -> Iterator[Finding]:
    plan = facts.planned
    version = plan.cni.version if plan else installed_version(facts.live)
    kubernetes = (plan or facts.running or facts.cluster).kubernetes_version
    minor = numbers(kubernetes)[1:2]
    if not version or not minor or not Release(version).is_known:
        return
    tested = Release(version).kubernetes
    if minor[0] not in tested:
        best = newest_for(kubernetes, lambda _release: True)
        yield Finding(
            "version-unsupported",
            "warning",
            f"Calico {version} was not tested upstream on Kubernetes {kubernetes}",
            (f"upstream tested it on 1.{tested[0]} to 1.{tested[-1]}",),
            f"calico_version: {best.version} was tested on it."
            if minor[0] in best.kubernetes
            else "No known Calico release was; prove the network with podnet.cni.verify.",
        )


@RULES.add("release-unknown")
def release_unknown(facts: Facts) -> Iterator[Finding]:
    if unknown := PROVIDERS[facts.plan.provider].unknown(facts.plan):
        yield Finding(
            "release-unknown",
            "warning",
            f"This cluster runs {facts.plan.cni.version}, so its settings are checked, but no change can be planned",
            (unknown,),
            "Upgrade podnet.cni before you run install. plan, doctor, verify and uninstall work as they are.",
        )


@RULES.add("downgrade")
def downgrade(facts: Facts) -> Iterator[Finding]:
    cni = facts.plan.cni
    variable = PROVIDERS[facts.plan.provider].version_variable
    if numbers(cni.version) < numbers(cni.installed_version):
        yield Finding(
            "downgrade",
            "error",
            f"{cni.version} is older than the installed {cni.installed_version}",
            (f"{variable} is {cni.version}", "an older release may not read what a newer one has stored"),
            f"Set {variable} to {cni.installed_version} or later, or leave it unset to keep what is installed. "
            "To take back an upgrade that did not come up, run podnet.cni.rollback.",
        )


@RULES.add("image-not-redirected")
def image_not_redirected(facts: Facts) -> Iterator[Finding]:
    images = facts.plan.cni.images
    public = [image.destination for image in images if image.is_public]
    registries = facts.plan.registries
    if not public or not (registries.cni_registry or registries.cni_registry_map or len(public) < len(images)):
        return
    hosts = list(dict.fromkeys(split_registry(reference)[0] for reference in public))
    remedy = f"Add {' and '.join(hosts)} to cni_registry_map"
    if any(reference.startswith(REPOSITORY) for reference in public):
        remedy += ", or set tigera_operator_registry: a Docker Hub proxy cannot serve the operator"
    yield Finding(
        "image-not-redirected",
        "warning",
        f"A registry is set, but {some(public, 2)} would still come from {' and '.join(hosts)}",
        tuple(public),
        f"{remedy}. Nothing is wrong if the nodes can reach {' and '.join(hosts)}.",
    )
