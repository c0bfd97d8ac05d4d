"""What the readers of all formats share."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from ipaddress import ip_network
from typing import Any
from urllib.parse import urlsplit

from ..base.errors import CniError
from .cidrs import canonical_cidrs
from .facts import ClusterFacts, Proxy
from .fields import Field

API_PORT = 6443
KUBEADM_SERVICES = ("10.96.0.0/12",)


def with_ranges(
    facts: ClusterFacts,
    pods: Field,
    services: Field,
    default_pods: Sequence[str] = (),
    default_services: Sequence[str] = KUBEADM_SERVICES,
) -> ClusterFacts:
    """`facts` with its ranges, and the DNS address that follows from them where it names none."""
    for name, field, default in (("pod_cidrs", pods, default_pods), ("service_cidrs", services, default_services)):
        value = field.needed().value
        try:
            cidrs, rewritten = canonical_cidrs(value, field.path)
        except CniError as error:
            raise CniError(f"{field.source}: {error}") from None
        changes: dict[str, Any] = {name: cidrs, "rewritten_cidrs": facts.rewritten_cidrs + rewritten}
        facts = with_defaults(replace(facts, **changes), **{name: tuple(default)})
    return with_dns(facts)


def with_dns(facts: ClusterFacts) -> ClusterFacts:
    """Unless told otherwise, installers give the DNS Service the tenth address of the first service range."""
    first = ip_network(facts.service_cidrs[0]) if facts.service_cidrs else None
    return with_defaults(facts, dns_address=str(first[10]) if first and first.num_addresses > 10 else None)


def with_defaults(facts: ClusterFacts, **defaults: Any) -> ClusterFacts:
    """`facts` with its unset fields filled in, and marked as defaults."""
    used = {name: value for name, value in defaults.items() if value and not getattr(facts, name)}
    return replace(facts, **used, defaulted=facts.defaulted | set(used))


def with_cni(facts: ClusterFacts, field: Field, default: str) -> ClusterFacts:
    """`facts` with the CNI that one key chooses."""
    if cni := field.word():
        return replace(facts, cni=cni, cni_reason=f"{field.path} is {cni}")
    reason = f"{field.path} is not set, and its default is {default}"
    return replace(facts, cni=default, cni_reason=reason, defaulted=facts.defaulted | {"cni"})


def with_allocation(facts: ClusterFacts, flags: Field, default: bool | None) -> ClusterFacts:
    """`facts` with how the controller manager, given those flags, cuts the pod range into node ranges."""
    allocates = flags["allocate-node-cidrs"].flag()
    either = flags["node-cidr-mask-size"].number()
    only_ipv6 = bool(facts.pod_cidrs) and all(":" in cidr for cidr in facts.pod_cidrs)
    return replace(
        facts,
        allocates_node_cidrs=default if allocates is None else allocates,
        node_mask_ipv4=flags["node-cidr-mask-size-ipv4"].number() or (None if only_ipv6 else either) or 24,
        node_mask_ipv6=flags["node-cidr-mask-size-ipv6"].number() or (either if only_ipv6 else None) or 64,
    )


def parse_flags(arguments: Iterable[Any]) -> dict[str, list[str]]:
    """Every value of each `--name=value`, `--name value` or bare `--name` on a command line."""
    flags: dict[str, list[str]] = {}
    waiting = None
    for argument in map(str, arguments):
        if argument.startswith("--"):
            name, has_value, value = argument[2:].partition("=")
            flags.setdefault(name, []).append(value if has_value else "true")
            waiting = None if has_value else name
        elif waiting:
            flags[waiting][-1], waiting = argument, None
    return flags


def last_flags(arguments: Iterable[Any]) -> dict[str, str]:
    return {name: values[-1] for name, values in parse_flags(arguments).items()}


def endpoint(address: Field, port: int | None = None) -> str | None:
    """`host:port` of a host, a host and port, or a URL. A port in the address wins."""
    text = address.text()
    if not text:
        return None
    if text.count(":") > 1 and "[" not in text and "/" not in text:
        text = f"[{text}]"
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = parts.hostname or "", parts.port or port or API_PORT
    except ValueError:
        host = ""
    if not re.fullmatch(r"[\w.:-]+", host):
        raise address.error("is not an address. Write a host name or IP address, with or without a port.")
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def proxy(http: Field, https: Field, no_proxy: Field, added: Iterable[str] = ()) -> Proxy | None:
    """The proxy, without its credentials; None where neither URL is set."""
    urls = [
        re.sub(r"^(\w+://)?.*@", r"\1", url, flags=re.S) if (url := field.text()) else None for field in (http, https)
    ]
    return Proxy(urls[0], urls[1], tuple(dict.fromkeys([*no_proxy.words(), *added]))) if any(urls) else None


def proxy_of_environment(environment: Mapping[str, Any], origin: Field) -> Proxy | None:
    names = ("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")
    http, https, no_proxy = (origin.child(environment.get(n) or environment.get(n.lower()), n) for n in names)
    return proxy(http, https, no_proxy)
