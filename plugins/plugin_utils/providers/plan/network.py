"""Decide the plan. Precedence: the user's variable, the live value, the Cluster, the default."""

from __future__ import annotations

from ipaddress import ip_address, ip_network

from ...base.addresses import unusable_endpoint
from ...base.errors import CniError
from ...base.objects import dig
from ...cluster.cidrs import canonical_cidrs
from ...cluster.common import endpoint
from ...cluster.fields import Field
from ...kube.nodes import windows_nodes
from ...settings.common import Network, Registries, RunOptions
from ...settings.networking import Components
from .choices import LIVE, Choices
from .extras import extra_objects
from .model import Common, Inputs, NetworkPlan
from .provider import Provider


def decide_for(provider: Provider, inputs: Inputs) -> NetworkPlan:
    settings, choices = inputs.settings(Network), Choices()
    choices.note("provider", provider.name, "cni_provider" if inputs.variables("cni_provider") else "default")
    asked_pods, rewritten_pods = canonical_cidrs(settings.cni_pod_cidrs, "cni_pod_cidrs")
    asked_services, rewritten_services = canonical_cidrs(settings.cni_service_cidrs, "cni_service_cidrs")
    services = choices.maybe(
        "service ranges", (asked_services or None, "cni_service_cidrs"), *_known(inputs, "service_cidrs")
    )
    windows = _windows(inputs, settings, choices)
    common = Common(
        kubernetes_version=choices.maybe("Kubernetes", *_known(inputs, "kubernetes_version")),
        cluster_pod_cidrs=choices.maybe("cluster's pod ranges", *_known(inputs, "pod_cidrs")) or (),
        asked_pod_cidrs=asked_pods,
        service_cidrs=services or (),
        windows=windows,
        api_endpoint=_api_endpoint(inputs, settings, choices),
        dns_address=_dns_address(inputs, settings, services or (), choices) if windows else None,
        registries=inputs.settings(Registries),
        waits=inputs.settings(RunOptions).cni_wait,
        is_exact=settings.cni_exact,
        online=inputs.live.online,
        api_endpoint_asked=bool(settings.cni_api_endpoint) or inputs.settings(Components).calico_dataplane == "BPF",
        extra_objects=extra_objects(inputs.variables),
    )
    cni = provider.decide(inputs, common, choices)
    rewritten = (*inputs.cluster.rewritten_cidrs, *rewritten_pods, *rewritten_services, *cni.rewritten_cidrs)
    return NetworkPlan(
        **vars(common), provider=provider.name, cni=cni, origins=tuple(choices.origins), rewritten_cidrs=rewritten
    )


def _known(inputs: Inputs, field: str) -> list[tuple]:
    """Candidates for a field of the facts: live, then described, and what either merely assumes last."""
    views = [(inputs.running, LIVE), (inputs.cluster, inputs.cluster.source)]
    found = [(getattr(facts, field) or None, source, field in facts.defaulted) for facts, source in views if facts]
    return [(value, source) for value, source, assumed in found if not assumed] + [
        (value, "the distribution's default") for value, _source, assumed in reversed(found) if assumed
    ]


def _windows(inputs: Inputs, settings: Network, choices: Choices) -> bool:
    dataplane = dig(inputs.live.one("installation"), "spec", "calicoNetwork", "windowsDataplane")
    return choices.first(
        "Windows",
        (settings.cni_windows, "cni_windows"),
        (bool(windows_nodes(inputs.live["nodes"])) or dataplane == "HNS" or None, LIVE),
        (inputs.cluster.windows or None, inputs.cluster.source),
        default=False,
    )


def _api_endpoint(inputs: Inputs, settings: Network, choices: Choices) -> str | None:
    data = dig(inputs.live.one("endpoint_config"), "data", default={})
    host, port = data.get("KUBERNETES_SERVICE_HOST"), data.get("KUBERNETES_SERVICE_PORT") or 443
    live = host and (f"[{host}]:{port}" if ":" in host else f"{host}:{port}")
    services = inputs.running.service_cidrs if inputs.running else ()
    return choices.maybe(
        "API endpoint",
        (endpoint(Field(settings.cni_api_endpoint, "cni_api_endpoint")), "cni_api_endpoint"),
        (live if live and not unusable_endpoint(live, (*services, *inputs.cluster.service_cidrs)) else None, LIVE),
        (inputs.cluster.api_endpoint, inputs.cluster.source),
        (inputs.running.api_endpoint if inputs.running else None, "kubeadm-config"),
    )


def _dns_address(inputs: Inputs, settings: Network, services: tuple[str, ...], choices: Choices) -> str | None:
    if settings.cni_dns_address:
        try:
            ip_address(settings.cni_dns_address)
        except ValueError:
            raise CniError(f"cni_dns_address is {settings.cni_dns_address!r}. Set it to one IP address.") from None
    live = [dig(service, "spec", "clusterIP") for service in inputs.live.if_allowed("dns_services")]
    stated = None if "dns_address" in inputs.cluster.defaulted else inputs.cluster.dns_address
    return choices.maybe(
        "DNS address",
        (settings.cni_dns_address, "cni_dns_address"),
        (next((address for address in live if address not in (None, "None")), None), LIVE),
        (stated, inputs.cluster.source),
        (str(ip_network(services[0])[0] + 10) if services else None, "the service range's tenth address"),
    )
