"""Calico's kinds among the extra objects, as its API would store them.

They go straight into the CRDs, so that a policy which cuts Calico's API server off can still be undone.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import Any

from ...base.errors import CniError
from ...base.objects import Object, dig, merged, name_of, namespace_of, qualified
from ...cluster.calico_selector import matcher
from ...cluster.sources import BACKING_API, NATIVE_API
from . import stored
from .releases import Release

POLICIES = ("NetworkPolicy", "GlobalNetworkPolicy", "StagedNetworkPolicy", "StagedGlobalNetworkPolicy")
_NAMESPACED = ("NetworkPolicy", "StagedNetworkPolicy", "StagedKubernetesNetworkPolicy", "NetworkSet")
# What has a variable, through which it is checked and proven.
_VARIABLES = {
    "Installation": "calico_installation_override",
    "APIServer": "calico_apiserver_override",
    "ImageSet": "calico_image_digests",
    "Goldmane": "calico_whisker",
    "Whisker": "calico_whisker",
    "IPPool": "calico_ip_pools",
    "BGPPeer": "calico_bgp_peers",
    "BGPFilter": "calico_bgp_filters",
    "FelixConfiguration default": "calico_felix",
    "BGPConfiguration default": "calico_as_number, calico_bgp_mesh and calico_advertise",
}
_OF_VARIABLES = (
    "asNumber",
    "nodeToNodeMeshEnabled",
    "serviceClusterIPs",
    "serviceExternalIPs",
    "serviceLoadBalancerIPs",
)
_ACTIONS = ("Allow", "Deny", "Log", "Pass")


def is_calicos(obj: Object) -> bool:
    return obj["apiVersion"] in (BACKING_API, NATIVE_API)


def configurations(objects: Iterable[Object]) -> list[Object]:
    return [obj for obj in objects if obj["kind"] == "BGPConfiguration" and is_calicos(obj)]


def as_stored(obj: Object, release: Release, api: str) -> Object:
    kind, spec = obj["kind"], dict(obj.get("spec") or {})
    title = f"In cni_extra_objects, {kind} {qualified(obj)}"
    variable = _VARIABLES.get(kind) or _VARIABLES.get(f"{kind} {name_of(obj)}")
    # The rest of the BGPConfiguration, such as its communities, has no variable.
    is_free = kind == "BGPConfiguration" and not spec.keys() & set(_OF_VARIABLES)
    if variable and not is_free and (is_calicos(obj) or obj["apiVersion"].startswith("operator.tigera.io/")):
        raise CniError(f"{title} would bypass the checks and the proof that it gets otherwise. Use {variable}.")
    if not is_calicos(obj):
        return obj
    if (kind in _NAMESPACED) != bool(namespace_of(obj)):
        raise CniError(f"{title} {'needs a' if kind in _NAMESPACED else 'takes no'} metadata.namespace. Correct that.")
    name, notes = name_of(obj), {}
    if kind in POLICIES:
        if fault := next(_policy_faults(spec, "spec"), None):
            raise CniError(f"{title}: {fault}. Correct it.")
        # Felix takes a policy without types to isolate both ways.
        directions = [each for each in ("Ingress", "Egress") if spec.get(each.lower())]
        spec["types"] = spec.get("types") or directions or ["Ingress"]
        prefix = f"{spec.get('tier') or 'default'}."
        if obj["apiVersion"] == NATIVE_API and not (release.has("plain_policy_names") or name.startswith(prefix)):
            # By this note an upgrade to 3.32 gives it its plain name.
            name, notes = prefix + name, {stored.HIDDEN: json.dumps({"name": name})}
    kind = "IPAMConfig" if kind == "IPAMConfiguration" and api == BACKING_API else kind
    own = {key: obj["metadata"][key] for key in ("labels", "annotations") if key in obj["metadata"]}
    made = stored.make(api, kind, name, spec, namespace_of(obj))
    if is_free:  # the mark would claim the fields of the variables too
        del made["metadata"]["annotations"]
    return dict(merged(merged({"metadata": own}, made), {"metadata": {"annotations": notes}} if notes else {}))


def _policy_faults(data: Any, path: str) -> Iterator[str]:
    """What Calico's API refuses and its CRDs take. Felix ignores a whole policy that has one of these."""
    if path in ("spec.ingress", "spec.egress", "spec.types") and not isinstance(data or [], list):
        yield f"{path} must be a list"
    for index, item in enumerate(data if isinstance(data, list) else ()):
        if path in ("spec.ingress", "spec.egress"):
            if dig(item, "action") not in _ACTIONS:
                yield f"{path}[{index}].action must be one of {', '.join(_ACTIONS)}"
            ends = [dig(item, end, key) for end in ("source", "destination") for key in ("ports", "notPorts")]
            if not all(isinstance(ports or [], list) for ports in ends):
                yield f"{path}[{index}] must give its ports as a list"
            elif any(str(port)[:1].isdigit() for ports in ends for port in ports or ()) and not item.get("protocol"):
                yield f"{path}[{index}] has ports and no protocol"
        yield from _policy_faults(item, f"{path}[{index}]")
    for key, value in data.items() if isinstance(data, dict) else ():
        if str(key).lower().endswith("selector") and value and not matcher(str(value).replace("global()", "all()")):
            yield f"{path}.{key} is no Calico selector, such as app == 'web'"
        yield from _policy_faults(value, f"{path}.{key}")
