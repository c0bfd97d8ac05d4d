"""Which Calico release, and what the operator's own Deployment should be."""

from __future__ import annotations

from dataclasses import dataclass

from ...base.errors import CniError
from ...base.objects import Object, dig, pod_spec
from ...base.snapshot import Snapshot
from ...kube.images import PULL_SECRET, Image, has_login, split_tag
from ...settings.calico import CalicoRelease, Operator
from ..plan.choices import LIVE, Choices
from ..plan.model import Common, Inputs
from ..plan.placement import Placement, decide_placement
from . import releases
from .releases import Release

REPOSITORY = "quay.io/tigera/operator"


@dataclass(frozen=True)
class OperatorPlan:
    repository: str
    # The live reference, where the release and repository stay: it may be pinned by digest.
    kept_image: str | None
    pull_secrets: list[Object] | None
    placement: Placement

    def image(self, tag: str) -> Image:
        return Image(f"{REPOSITORY}:{tag}", self.kept_image or f"{self.repository}:{tag}")


def operator_container(deployment: Object | None) -> Object:
    found = pod_spec(deployment or {}).get("containers", [])
    return next((one for one in found if one["name"] == "tigera-operator"), found[0] if found else {})


def installed_version(live: Snapshot) -> str | None:
    """The operator's version fixes Calico's, even while its rollout is under way."""
    reported = dig(live.one("installation"), "status", "calicoVersion")
    container = operator_container(live.one("operator"))
    if not container:
        return reported or None
    environment = {entry["name"]: entry.get("value") for entry in container.get("env", [])}
    tag = split_tag(container["image"])[1] or environment.get("TIGERA_OPERATOR_INIT_IMAGE_VERSION")
    return releases.of_operator(tag, reported)


def decide_release(inputs: Inputs, common: Common, installed: str | None, choices: Choices) -> Release:
    if asked := inputs.settings(CalicoRelease).calico_version:
        return Release.named(choices.note("Calico", asked, "calico_version"))
    if installed:
        return Release.named(choices.note("Calico", installed, LIVE), "The installed Calico")
    if container := operator_container(inputs.live.one("operator")):
        raise CniError(
            f"The operator {container['image']} runs here, and its Calico version cannot be told. Set calico_version."
        )
    newest = releases.newest_for(common.kubernetes_version, lambda release: inputs.offers("calico", release.version))
    choices.note("Calico", newest.version, "the newest for this Kubernetes")
    return newest


def decide_pull_secrets(
    title: str, asked: tuple[str, ...] | None, variable: str, live: list[Object] | None, login: bool, choices: Choices
) -> list[Object] | None:
    names = list(asked) if asked is not None else [each["name"] for each in live or []]
    source = variable if asked is not None else LIVE
    if login and PULL_SECRET not in names:
        names, source = [*names, PULL_SECRET], "cni_registry_username"
    if not names and asked is None:
        return None
    return [{"name": name} for name in choices.note(title, names, source)]


def decide_operator(inputs: Inputs, common: Common, same_release: bool, choices: Choices) -> OperatorPlan:
    settings, deployment = inputs.settings(Operator), inputs.live.one("operator")
    live_image, live_spec = operator_container(deployment).get("image"), pod_spec(deployment or {})
    live_repository = split_tag(live_image)[0] if live_image else None
    asked, mapped = settings.tigera_operator_registry, (common.registries.cni_registry_map or {}).get("quay.io")
    repository = choices.first(
        "operator image",
        (asked and f"{asked}/tigera/operator", "tigera_operator_registry"),
        (mapped and f"{mapped}/tigera/operator", "cni_registry_map"),
        (live_repository, LIVE),
        default=REPOSITORY,
    )
    secrets = decide_pull_secrets(
        "operator pull secrets",
        settings.tigera_operator_image_pull_secrets,
        "tigera_operator_image_pull_secrets",
        live_spec.get("imagePullSecrets"),
        has_login(common.registries) and repository != REPOSITORY,
        choices,
    )
    variables = ("tigera_operator_tolerations", "tigera_operator_node_selector")
    live = (live_spec.get("tolerations"), live_spec.get("nodeSelector"))
    placement = decide_placement(settings, variables, live, "operator", choices)
    kept = live_image if same_release and repository == live_repository else None
    return OperatorPlan(repository, kept, secrets, placement)
