"""What the operator refuses in a Calico that was installed from a manifest, and what can be put right for it."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy

from ...base.objects import Object, annotations_of, containers, dig, labels_of, pod_spec, qualified
from ...kube.changes import BOOKKEEPING
from ...kube.paths import identity_of

HOST_ACTION = "FELIX_DEFAULTENDPOINTTOHOSTACTION"
# Of kubespray's and TKG's. The operator refuses them, and Calico works the same without them.
_NEEDLESS = re.compile(
    "CALICO_(K8S_NODE_REF|STARTUP_LOGLEVEL|MANAGE_CNI)|NODEIP|FELIX_(IGNORELOOSERPF|IPTABLESLOCKTIMEOUTSECS)"
    "|(SKIP|UPDATE)_CNI_BINARIES"
)
_KNOWN = re.compile(
    "DATASTORE_TYPE|NODENAME|WAIT_FOR_DATASTORE|CLUSTER_TYPE|IP6?(_AUTODETECTION_METHOD)?|SLEEP|KUBERNETES_NODE_NAME"
    "|CALICO_(DISABLE_FILE_LOGGING|NETWORKING_BACKEND|ROUTER_ID)|CNI_(CONF_NAME|NETWORK_CONFIG|MTU)"
    "|CALICO_IPV[46]POOL_(CIDR|BLOCK_SIZE|IPIP|VXLAN|NAT_OUTGOING|NODE_SELECTOR|DISABLE_BGP_EXPORT)"
    "|FELIX_(TYPHAK8SSERVICENAME|USAGEREPORTINGENABLED|IPINIPMTU)"
)
_ALLOWED = {
    "DATASTORE_TYPE": "kubernetes",
    "CNI_CONF_NAME": r"10-calico\.conflist",
    "CALICO_NETWORKING_BACKEND": "|bird|vxlan|none",
    "IP": "autodetect|none",
    "IP6": "autodetect|none",
    "NODENAME": r"\(spec\.nodeName\)",
    "FELIX_INTERFACEPREFIX": "cali",
    "ENABLED_CONTROLLERS": "node(,loadbalancer)?",
    "AUTO_HOST_ENDPOINTS": "disabled",
}
_FOLDERS = {
    "lib-modules": "/lib/modules",
    "var-run-calico": "/var/run/calico",
    "var-lib-calico": "/var/lib/calico",
    "xtables-lock": "/run/xtables.lock",
    "cni-bin-dir": "/opt/cni/bin",
    "cni-net-dir": "/etc/cni/net.d",
}
_SELECTORS = ("kubernetes.io/os", "beta.kubernetes.io/os", "projectcalico.org/operator-node-migration")


def variables_of(workload: Object, config_map: Callable[[str], Object]) -> dict[str, str]:
    """Of all its containers. One that comes from the pod or from a Secret is given as its source, in brackets."""
    found = {}
    for entry in (entry for one in containers(workload) for entry in one.get("env", [])):
        source = entry.get("valueFrom", {})
        if reference := source.get("configMapKeyRef"):
            found[entry["name"]] = config_map(reference["name"]).get(reference["key"], "")
        else:
            origin = dig(source, "fieldRef", "fieldPath", default="a Secret")
            found[entry["name"]] = f"({origin})" if source else entry.get("value", "")
    return found


def made_acceptable(live: Object) -> Object:
    """A merge patch. What the annotations were for, such as scraping, has to be set up anew for the operator's pods."""

    def unannotated(obj: Object | None) -> Object:
        refused = [
            key for key in annotations_of(obj or {}) if not key.startswith(("kubectl.kubernetes.io", *BOOKKEEPING))
        ]
        return {"annotations": dict.fromkeys(refused)} if refused else {}

    spec = {key: deepcopy(pod_spec(live)[key]) for key in ("initContainers", "containers") if key in pod_spec(live)}
    for container in containers({"spec": spec}) if live["kind"] == "DaemonSet" else ():
        if "env" in container:
            container["env"] = [_acceptable(each) for each in container["env"] if not _NEEDLESS.fullmatch(each["name"])]
    patch = {
        **identity_of(live),
        "spec": {"template": {"metadata": unannotated(live["spec"]["template"]), "spec": spec}},
    }
    patch["metadata"] |= unannotated(live)
    return patch


def _acceptable(entry: Object) -> Object:
    if entry["name"] == HOST_ACTION and entry.get("value", "").lower() != "accept":
        return {"name": HOST_ACTION, "value": "ACCEPT"}
    return {**entry, "value": "kubernetes-internal-ip"} if entry.get("value") == "can-reach=$(NODEIP)" else entry


def refused(workloads: list[Object], config_map: Callable[[str], Object], felix_fields: set[str]) -> Iterator[str]:
    """`workloads` begin with calico-node's DaemonSet. `felix_fields` are in lower case."""
    agents = workloads[0]
    for workload in workloads:
        title, spec = f"{workload['kind']} {qualified(workload)}", pod_spec(workload)
        values = variables_of(workload, config_map)
        for name in (name for name in values.keys() & _ALLOWED if not re.fullmatch(_ALLOWED[name], values[name], re.I)):
            yield f"{title} has {name}={values[name]}"
        if "addonmanager.kubernetes.io/mode" in labels_of(workload):
            yield f"{title} belongs to the addon manager"
        is_typha = title.endswith("typha")
        required = dig(spec, "affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution")
        if required if is_typha else spec.get("affinity"):
            yield f"{title} has an affinity"
        if (is_typha or workload is agents) and (keys := spec.get("nodeSelector", {}).keys() - set(_SELECTORS)):
            yield f"{title} selects nodes by {', '.join(sorted(keys))}"
    values = variables_of(agents, config_map)
    for name, value in values.items():
        is_felixs = name.startswith("FELIX_") and name[6:].lower() in felix_fields and not value.startswith("(")
        if not (is_felixs or _KNOWN.fullmatch(name) or _NEEDLESS.fullmatch(name)):
            yield f"calico-node has the variable {name}"
    if dig(agents, "spec", "updateStrategy", "type") == "OnDelete":
        yield "calico-node has the update strategy OnDelete"
    paths = {each["name"]: dig(each, "hostPath", "path") for each in pod_spec(agents).get("volumes", [])}
    yield from (
        f"calico-node's volume {name} is not {path}" for name, path in _FOLDERS.items() if paths.get(name) != path
    )
    yield from _of_the_plugin(values.get("CNI_NETWORK_CONFIG", ""))
    if (
        len(
            {
                value
                for name, value in values.items()
                if re.fullmatch("CNI_MTU|FELIX_(IPINIP|VXLAN|WIREGUARD)MTU(V6)?", name)
            }
        )
        > 1
    ):
        yield "calico-node's MTUs differ from each other"


def _of_the_plugin(text: str) -> Iterator[str]:
    config, plugin = {}, None
    with suppress(ValueError, LookupError, TypeError, StopIteration):
        config = json.loads(text.replace("__CNI_MTU__", "0"))
        plugin = next(each for each in config["plugins"] if each["type"] == "calico")
    if not plugin:
        yield "install-cni has no CNI_NETWORK_CONFIG with Calico's plugin"
        return
    if config.get("name") != "k8s-pod-network":
        yield f"the CNI network is named {config.get('name')}"
    yield from (f"the CNI configuration has {key}" for key, is_on in plugin.get("feature_control", {}).items() if is_on)
    ipam = {key: value for key, value in plugin.get("ipam", {}).items() if "usePodCidr" not in str(value)}
    yield from (f"the CNI configuration has ipam.{key}" for key in ipam.keys() - {"type", "assign_ipv4", "assign_ipv6"})
