"""Shape upstream's DaemonSet and Deployment to the plan, and to what the live ones have that is worth keeping."""

from __future__ import annotations

from ...base.objects import Object, containers, dig, pod_spec
from ...kube.images import Image, split_tag
from ...kube.nodes import OS_LABEL
from .live import flags_of, flanneld
from .overlay import OverlayPlan

NODE_ADDRESS = "kubernetes-internal-ip"
NODE_ADDRESS_FLAG = "--iface=$(NODE_IP)"
_NODE_IP = {"name": "NODE_IP", "valueFrom": {"fieldRef": {"fieldPath": "status.hostIP"}}}
_INTERFACE_FLAGS = {"interface": "--iface-regex", "can-reach": "--iface-can-reach"}


def plain_interface(interface: str) -> str | None:
    """The interface's name, where it is given by name."""
    return None if "=" in interface or interface == NODE_ADDRESS else interface


def image_for(plan: OverlayPlan, reference: str) -> Image:
    """At some of Flannel's tags the manifest still names the release before, so the tag is ours to set."""
    repository = split_tag(reference)[0]
    is_release = repository.rpartition("/")[2] == plan.live.layout.release_image
    return plan.routes.image(f"{repository}:{plan.version}" if is_release else reference)


def shape(obj: Object, live: Object, plan: OverlayPlan) -> None:
    """What holds for either kind of workload."""
    for container in containers(obj):
        container["image"] = image_for(plan, container["image"]).destination
    if plan.pull_secrets is not None:
        pod_spec(obj)["imagePullSecrets"] = plan.pull_secrets or None
    if live:
        # A selector cannot change, and the manifest attached to Flannel's releases has a label more in it.
        obj["spec"]["selector"] = live["spec"]["selector"]
        obj["spec"]["template"]["metadata"]["labels"].update(dig(live, "spec", "selector", "matchLabels", default={}))
    if live and plan.kept.daemonset:
        _keep(obj, live)


def _keep(obj: Object, live: Object) -> None:
    """What suits the site's nodes, even where the installed release's manifest is not at hand to tell edits by."""
    pod_spec(obj).update({key: pod_spec(live)[key] for key in ("tolerations", "nodeSelector") if key in pod_spec(live)})
    paths = {volume["name"]: dig(volume, "hostPath", "path") for volume in pod_spec(live).get("volumes", [])}
    for volume in pod_spec(obj).get("volumes", []):
        if "hostPath" in volume and paths.get(volume["name"]):
            volume["hostPath"]["path"] = paths[volume["name"]]
    running = {container["name"]: container for container in containers(live)}
    for container in containers(obj):
        current = running.get(container["name"], {})
        if current.get("resources"):
            container["resources"] = current["resources"]


def shape_daemonset(obj: Object, plan: OverlayPlan) -> None:
    live, spec = plan.live.daemonset, pod_spec(obj)
    shape(obj, live, plan)
    spec.update(plan.placement.fields)
    current = pod_spec(live).get("nodeSelector", {})
    if plan.placement.node_selector not in (None, current):
        # A null marks a label that is to go, which a comparison would otherwise take for someone else's.
        spec["nodeSelector"] = {**dict.fromkeys(current), OS_LABEL: "linux", **spec["nodeSelector"]}
    if plan.priority_class:
        spec["priorityClassName"] = plan.priority_class
    if plan.update_strategy:
        obj["spec"]["updateStrategy"] = plan.update_strategy
    _set_flags(flanneld(obj), plan)
    if any(":" in cidr for cidr in plan.pod_cidrs):
        for entry in (entry for container in containers(obj) for entry in container.get("env", [])):
            if entry["name"] == "FELIX_IPV6SUPPORT":
                entry["value"] = "true"


def _set_flags(container: Object, plan: OverlayPlan) -> None:
    live, shipped = flanneld(plan.kept.daemonset), flags_of(container)
    flags = flags_of(live) if live else shipped
    if not plan.routes.same_release:
        # A release may bring a flag that its probes need. Masquerading that is off was turned off on purpose.
        names = {"--ip-masq", *(flag.partition("=")[0] for flag in flags)}
        flags = flags + [flag for flag in shipped if flag.partition("=")[0] not in names]
    if plan.interface:
        wanted = _interface_flags(plan.interface, bool(plan.live.layout.interface_key))
        if wanted != [flag for flag in flags if flag.startswith("--iface")]:
            flags = [flag for flag in flags if not flag.startswith("--iface")] + wanted
    if live and flags == flags_of(live):
        container.update({key: live[key] for key in ("command", "args") if key in live})
        if "args" not in live:
            container.pop("args", None)
    elif flags != shipped or live:
        container.update(command=container["command"][:1], args=flags)
    if NODE_ADDRESS_FLAG in flags:
        container["env"] = [*container.get("env", []), _NODE_IP]


def _interface_flags(interface: str, name_in_config_map: bool) -> list[str]:
    method, _, value = interface.partition("=")
    if value:
        return [f"{_INTERFACE_FLAGS[method]}={value}"]
    if interface == NODE_ADDRESS:
        return [NODE_ADDRESS_FLAG]
    return [] if name_in_config_map else [f"--iface={interface}"]
