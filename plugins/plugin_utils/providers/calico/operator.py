"""Which Calico release, and what the operator's own Deployment should be."""

from __future__ import annotations

from dataclasses import dataclass

from ...base.addresses import is_name, split_endpoint
from ...base.errors import CniError
from ...base.objects import Object, dig, pod_spec
from ...base.snapshot import Snapshot
from ...kube.images import Image, has_login, split_tag
from ...settings.calico import CalicoRelease, Operator
from ..plan.choices import LIVE, Choices
from ..plan.model import Common, Inputs
from ..plan.placement import Placement, decide_placement
from ..plan.pull_secrets import decide_pull_secrets
from . import releases
from .releases import Release

NAMESPACE = "tigera-operator"
REPOSITORY = "quay.io/tigera/operator"
CLUSTER_DNS = "ClusterFirstWithHostNet"
PRIVILEGED = {"metadata": {"labels": {"pod-security.kubernetes.io/enforce": "privileged"}}}


@dataclass(frozen=True)
class OperatorPlan:
    repository: str
    # The live reference, where the release and repository stay: it may be pinned by digest.
    kept_image: str | None
    pull_secrets: list[Object] | None
    placement: Placement
    # None leaves it as upstream has it.
    dns_policy: str | None
    is_installed: bool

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
        if asked != installed and (unknown := Release(asked).unknown):
            raise CniError(f"calico_version is {asked}. {unknown} Choose a known one, or upgrade podnet.cni.")
        return Release(choices.note("Calico", asked, "calico_version"))
    if installed:
        return Release(choices.note("Calico", installed, LIVE))
    if container := operator_container(inputs.live.one("operator")):
        raise CniError(
            f"The operator {container['image']} runs here, and its Calico version cannot be told. Set calico_version."
        )
    newest = releases.newest_for(common.kubernetes_version, lambda release: inputs.offers("calico", release.version))
    choices.note("Calico", newest.version, "the newest for this Kubernetes")
    return newest


def decide_operator(inputs: Inputs, common: Common, same_release: bool, choices: Choices) -> OperatorPlan:
    settings, deployment = inputs.settings(Operator), inputs.live.one("operator")
    kept_from = None if common.is_exact else deployment
    live_image, live_spec = operator_container(kept_from).get("image"), pod_spec(kept_from or {})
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
    dns_policy = _dns_policy(inputs, common, settings, live_spec, choices)
    return OperatorPlan(repository, kept, secrets, placement, dns_policy, bool(deployment))


def tells_endpoint(common: Common) -> bool:
    """Calico is told the API's address where Windows needs it or the user asks. Elsewhere it would only restart."""
    return bool(common.api_endpoint and (common.windows or common.api_endpoint_asked))


def _dns_policy(inputs: Inputs, common: Common, settings: Operator, spec: Object, choices: Choices) -> str | None:
    """The cluster's DNS waits for the CNI, so an API endpoint that is a name must be looked up through the host.

    The operator passes its policy on to calico-node. One that already runs with that name is left as it is.
    """
    endpoint = common.api_endpoint or ""
    told = dig(inputs.live.one("endpoint_config"), "data", "KUBERNETES_SERVICE_HOST")
    is_new = not spec or (tells_endpoint(common) and told != split_endpoint(endpoint)[0])
    needs_host = is_new and (told or tells_endpoint(common)) and is_name(endpoint)
    live = spec.get("dnsPolicy")
    return choices.maybe(
        "operator DNS policy",
        (settings.tigera_operator_dns_policy, "tigera_operator_dns_policy"),
        (live if live != CLUSTER_DNS else None, LIVE),
        ("Default" if needs_host else None, "the API endpoint is a name"),
    )
