"""What is done to a Windows node through the API: restarts, the trigger pod, and waits."""

from __future__ import annotations

import hashlib
from collections.abc import Callable

from ...base.errors import CniError
from ...base.objects import Object, name_of, namespace_of
from ...base.snapshot import Snapshot
from ...engine.converge import settle
from ...engine.run import Run
from ...engine.waiting import TimedOut, wait
from ...kube.changes import Want, pending
from ...kube.images import redirect
from ...kube.paths import stub
from ...providers.calico.windows.images import TRIGGER_IMAGE
from ...providers.calico.windows.nodes import CALICO, CALICO_NAMESPACE, TRIGGER, WindowsNode
from ...providers.calico.windows.readiness import nodes_in, one_node
from ...settings.common import Registries
from ...settings.windows import WindowsHns


def write(run: Run, wants: list[Want]) -> None:
    settle(run, lambda: pending(run.api, wants))


def read(run: Run, name: str) -> WindowsNode:
    return _node_in(Snapshot.of(run.api.read(one_node(name))))


def restart_calico(run: Run, node: WindowsNode) -> None:
    if node.calico:
        write(run, [Want(stub("v1", "Pod", name_of(node.calico), namespace_of(node.calico)), "delete")])


def trigger(run: Run, name: str) -> Object:
    """An ordinary pod. Setting up its sandbox calls Calico's CNI plugin, which makes the network if it is missing."""
    image = run.settings(WindowsHns).windows_hns_trigger_image
    image = image or redirect(run.settings(Registries), TRIGGER_IMAGE).destination
    pod_name = f"{TRIGGER}-{hashlib.sha256(name.encode()).hexdigest()[:10]}"
    return run.templates.one("trigger.yaml.j2", "Pod", name=pod_name, node=name, image=image)


def await_node(
    run: Run, name: str, stuck: Callable[[WindowsNode], list[str]], seconds: float | None = None
) -> WindowsNode:
    """Without `seconds` the wait may take cni_timeout, and fails. With them, it just ends when they are up."""
    try:
        live = wait(
            run,
            name,
            one_node(name),
            lambda live: stuck(_node_in(live)),
            namespaces=(CALICO_NAMESPACE,) if seconds is None else (),
            seconds=seconds,
        )
    except TimedOut:
        if seconds is None:
            raise
        return read(run, name)
    return _node_in(live)


def await_unless_unpullable(
    run: Run, name: str, stuck: Callable[[WindowsNode], list[str]], patience: float, proxy_too: bool = False
) -> WindowsNode:
    """A pull that still fails after `patience` seconds ends the wait: nothing done on the node would help."""
    node = await_node(run, name, lambda node: [] if node.pull_failure(proxy_too) else stuck(node))
    if stuck(node):
        node = await_node(run, name, stuck, patience)
    if stuck(node) and (failure := node.pull_failure(proxy_too)):
        variable = "cni_registry" if CALICO in failure else "kube_proxy_windows_image or cni_registry"
        raise CniError(f"{failure.rstrip('.')}. Make that image available, or set {variable}")
    return await_node(run, name, stuck) if stuck(node) else node


def _node_in(live: Snapshot) -> WindowsNode:
    found = nodes_in(live)
    if not found:
        raise CniError("its Node object was deleted meanwhile. Run again once the machine has been replaced")
    return found[0]
