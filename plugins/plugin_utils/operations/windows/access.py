"""How each Windows node is reached, and the orders and outcomes that pass between steps and node tasks."""

from __future__ import annotations

import shlex
from dataclasses import dataclass
from typing import Any

from ...base.errors import CniError
from ...base.objects import Object, dig, name_of
from ...cluster.hosts import addresses_of, match_hosts
from ...engine.run import Run
from ...kube.paths import path_of, stub
from ...providers.calico.windows.nodes import CALICO_CONFIG, CALICO_NAMESPACE
from ...settings.windows import CalicoWindows, WindowsAccess, WindowsHns
from .host_state import HostState, Needs, windows_path

GROUP = "cni_windows_nodes"
NO_ACCESS = f"Add them to the inventory group {GROUP}, or set windows_hns_from_nodes: true."


@dataclass(frozen=True)
class Route:
    node: str
    # An inventory name, or with `direct` the Node's address.
    host: str
    direct: bool = False
    # The user said that this host belongs to this cluster.
    pinned: bool = False


def routes(run: Run, nodes: list[Object]) -> list[Route]:
    """A route for each of the nodes that has one."""
    hosts = match_hosts(nodes, run.task.group(GROUP), run.task.name) if nodes else {}
    direct = run.settings(WindowsAccess).windows_hns_from_nodes
    found = []
    for node in nodes:
        if host := hosts.get(name_of(node)):
            found.append(Route(name_of(node), host.name, pinned=bool(host.cluster)))
        elif direct and addresses_of(node):
            found.append(Route(name_of(node), addresses_of(node)[0], direct=True))
    return found


def needs_of(run: Run) -> Needs:
    """The folders are the user's, else those of the Calico that runs."""
    settings, usual = run.settings(CalicoWindows), Needs()
    config = dig(run.api.get(path_of(stub("v1", "ConfigMap", CALICO_CONFIG, CALICO_NAMESPACE))), "data", default={})
    spec = dig(run.api.get("/apis/operator.tigera.io/v1/installations/default"), "spec", "windowsNodes", default={})
    bin_dir = settings.calico_windows_cni_bin_dir or spec.get("cniBinDir") or config.get("CNI_BIN_DIR")
    conf_dir = settings.calico_windows_cni_conf_dir or spec.get("cniConfigDir") or config.get("CNI_CONF_DIR")
    return Needs(
        windows_path(bin_dir or usual.bin_dir),
        windows_path(conf_dir or usual.conf_dir),
        fallback_config=bool(config and not spec),
        kubelet_port=run.settings(WindowsHns).windows_hns_open_kubelet_port,
    )


def order(
    route: Route, title: str, question: Object, reconnect: int, script: str = "", arguments: Object | None = None
) -> Object:
    """For the action _windows_shell: run `script`, if any, then ask inspect.ps1 the question."""
    return {
        **vars(route),
        "title": f"{route.node}: {title}",
        "script": script,
        "arguments": arguments or {},
        "inspect": question,
        "reconnect": reconnect,
    }


def round_result(run: Run, orders: list[Object]) -> Object:
    """The result of a step that round.yml runs."""
    access = run.settings(WindowsAccess)
    key = ["-i", access.windows_hns_private_key_file] if access.windows_hns_private_key_file else []
    # Without keep-alives, ssh notices a session that died with the adapter only when TCP gives up.
    arguments = f"{access.windows_hns_ssh_args or ''} {shlex.join([*key, '-o', 'ServerAliveInterval=10'])}"
    return {
        "more": bool(orders),
        "inventory": [each for each in orders if not each["direct"]],
        "direct": [each for each in orders if each["direct"]],
        "ssh": {"user": access.windows_hns_user, "port": access.windows_hns_port, "arguments": arguments.strip()},
    }


def outcome_for(run: Run, route: Route) -> dict[str, Any]:
    """What the last round's order for that node came to. Its changes go into the report."""
    outcome: Object = next(each for each in run.inputs["outcomes"] if each["node"] == route.node)
    for sentence in outcome["changes"]:
        note_change(run, route, sentence)
    return outcome


def state_in(outcome: Object, route: Route, node: Object, needs: Needs) -> HostState:
    if "unreachable" in outcome:
        raise CniError(f"its host {route.host} does not answer: {outcome['unreachable']}")
    if "error" in outcome:
        raise CniError(outcome["error"])
    state = HostState(outcome["state"], needs)
    if reason := state.other_machine(node, route.pinned):
        raise CniError(
            f"the host {route.host} is another machine: {reason}. It was not changed. Give the hosts of {GROUP} the "
            "variables cni_cluster_host and cni_node_name"
        )
    return state


def note_change(run: Run, route: Route, sentence: str) -> None:
    change = {"action": "update", "kind": "WindowsHost", "namespace": None, "name": route.node, "detail": sentence}
    title = f"Windows node {route.node}"
    run.note_change(change, {"before_header": title, "after_header": title, "before": "", "after": f"{sentence}\n"})
    run.say(f"{route.node}: {sentence}")


def on_node(route: Route, error: CniError) -> str:
    return f"Windows node {route.node}: {str(error).rstrip('.')}."
