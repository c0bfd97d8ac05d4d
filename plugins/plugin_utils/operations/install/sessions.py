"""Prove BGP sessions, by asking each calico-node for a CalicoNodeStatus. That its pod is ready proves little."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress

from ...base.findings import Finding, some
from ...base.objects import Object, dig, name_of
from ...base.snapshot import Snapshot
from ...checks.running.bgp import SESSION_REMEDY
from ...engine import lock
from ...engine.revisions import Revision
from ...engine.run import Run
from ...engine.waiting import TimedOut, wait
from ...kube.api import Call, Query
from ...kube.nodes import is_ready, linux_nodes, runs_daemon
from ...kube.paths import collection_path, path_of, stub
from ...providers.calico import stages
from ...providers.calico.bgp.objects import is_about_bgp, without_mesh
from ...providers.calico.bgp.sessions import ESTABLISHED, PROOF_PREFIX, addresses_of, expected, reported
from ...providers.calico.waypoint import reencapsulated
from ...providers.plan.provider import Stage
from ...settings.lifecycle import Guarding
from . import harm

# Upstream asks for fewer than ten at a time.
_AT_ONCE = 9
_ANSWER_SECONDS = 15
_KIND = "CalicoNodeStatus"
# By node, what it reports for each remote address. None for a node that has not answered.
Reports = dict[str, dict[str, Object] | None]


def _speakers(run: Run) -> list[Object]:
    return [
        node for node in linux_nodes(run.live["nodes"]) if is_ready(node) and runs_daemon(node, run.agents.placement)
    ]


def _status(run: Run, node: str) -> Object:
    spec = {"node": node, "classes": ["BGP"], "updatePeriodSeconds": 2}
    return stub(run.plan.cni.api, _KIND, f"{PROOF_PREFIX}{node}"[:253], spec=spec)


def _clear(run: Run) -> None:
    path = collection_path(run.plan.cni.api, _KIND)
    ours = [obj for obj in run.api.list(path) if name_of(obj).startswith(PROOF_PREFIX)]
    run.api.send([Call("DELETE", path_of(obj), allow=(404,)) for obj in ours])


def _ask(run: Run, lacking: Callable[[str, dict[str, Object]], list[str]], seconds: float) -> Reports:
    """Each status is new, and so cannot be stale. calico-node writes one again only when something changes."""
    names, found, deadline = list(map(name_of, _speakers(run))), Reports(), time.monotonic() + seconds
    path = collection_path(run.plan.cni.api, _KIND)
    for batch in (names[start : start + _AT_ONCE] for start in range(0, len(names), _AT_ONCE)):

        def stuck(live: Snapshot, batch: list[str] = batch) -> list[str]:
            ours = (each for each in live["statuses"] if name_of(each).startswith(PROOF_PREFIX))
            answers = {each["spec"]["node"]: reported(each) for each in ours if dig(each, "status", "lastUpdated")}
            found.update({node: answers.get(node) for node in batch})
            silent = [f"{node} has not answered" for node in batch if node not in answers]
            return silent + [line for node in batch if node in answers for line in lacking(node, answers[node])]

        _clear(run)
        run.api.send([Call("POST", path, _status(run, node), allow=(409,)) for node in batch])
        with suppress(TimedOut):
            left = max(deadline - time.monotonic(), min(seconds, _ANSWER_SECONDS))
            wait(run, "BGP", {"statuses": Query(path)}, stuck, seconds=left, is_brief=True)
    return found


def down_now(run: Run) -> list[str]:
    """Before a change, so that it is not blamed for these."""
    if dig(run.live.one("installation"), "spec", "calicoNetwork", "bgp") == "Disabled":
        return []
    reports = _ask(run, lambda _node, _peers: [], _ANSWER_SECONDS)
    _clear(run)
    sessions = ((node, address, peer) for node, peers in reports.items() for address, peer in (peers or {}).items())
    return [f"{node} {address}" for node, address, peer in sessions if peer.get("state") != ESTABLISHED]


class Prover:
    """Proves the sessions whenever something that bears on them has been written since it last did."""

    def __init__(self, run: Run, since: int) -> None:
        self._run, self._since = run, since
        self._reports: Reports | None = None

    def before(self, stage: Stage) -> None:
        calico = self._run.plan.cni
        is_handed_over = any(not pool.encapsulation.startswith("VXLAN") for pool in reencapsulated(calico))
        if stage is stages.FEWER_SESSIONS or (stage is stages.SECOND_STEP and is_handed_over):
            self.prove(is_needed=True)
        if stage is stages.FEWER_SESSIONS and without_mesh(calico.routing, calico.api):
            self._require_replacements()

    def prove(self, is_needed: bool = False) -> None:
        run, is_first = self._run, self._reports is None
        changes, self._since = run.memory.changes[self._since :], len(run.memory.changes)
        # What a run that was cut off, or that failed, has left.
        earlier = [entry.identity for entry in run.memory.state(Revision).entries] if is_first else []
        left = [each for each in run.target.detailed.if_allowed("node_statuses") if PROOF_PREFIX in name_of(each)]
        if not (any(map(is_about_bgp, [*changes, *earlier])) or (is_first and (is_needed or left))):
            return
        if not lock.take(run):
            run.refresh()
        if run.plan.cni.bgp == "Enabled":
            self._prove()
        _clear(run)

    def _prove(self) -> None:
        run, revision = self._run, self._run.memory.state(Revision)
        nodes, routing = _speakers(run), run.plan.cni.routing
        wanted, owners = expected(routing.peers, nodes), {each: name_of(n) for n in nodes for each in addresses_of(n)}
        touched = {name_of(entry.identity) for entry in revision.entries if entry.identity["kind"] == "BGPPeer"}
        excused = set(revision.baseline.down_sessions if revision.baseline else ())

        def lacking(node: str, peers: dict[str, Object]) -> list[str]:
            mesh = {each: None for each, peer in peers.items() if peer.get("type") == "NodeMesh" and each in owners}
            return [
                f"{node} to {address} ({f'the peer {name}' if name else owners[address]}): {state or 'not configured'}"
                for address, name in {**mesh, **wanted[node]}.items()
                if (state := dig(peers, address, "state")) != ESTABLISHED
                if name in touched or f"{node} {address}" not in excused
            ]

        self._reports = _ask(run, lacking, run.settings(Guarding).cni_proof_timeout)
        down = {
            node: lines
            for node, peers in self._reports.items()
            if (lines := [f"{node} has not answered"] if peers is None else lacking(node, peers))
        }
        if not down:
            count = sum(
                peer.get("state") == ESTABLISHED for peers in self._reports.values() for peer in (peers or {}).values()
            )
            run.say(f"{count} BGP sessions are established, on {len(nodes)} nodes.")
            return
        lines = [line for found in down.values() for line in found]
        # Without a guard to undo the change, the statuses stay, and make the next run prove the sessions again.
        if revision.baseline:
            _clear(run)
        summary = f"BGP sessions did not come up: {some(lines, 2)}"
        harm.stop_on(
            run, [Finding("bgp-session-down", "error", summary, tuple(lines[:50]), SESSION_REMEDY, tuple(down))]
        )

    def _require_replacements(self) -> None:
        """Whatever was excused or ignored, a node that has no session but the mesh's keeps the mesh."""
        run = self._run
        wanted = expected(run.plan.cni.routing.peers, _speakers(run))
        reports = self._reports or {}
        alone = tuple(
            node
            for node, sessions in wanted.items()
            if sessions and not any(dig(reports.get(node), address, "state") == ESTABLISHED for address in sessions)
        )
        if alone and self._reports is not None:
            summary = f"The mesh stays on, as no other session of {some(alone)} is established"
            harm.stop_on(run, [Finding("bgp-no-routes", "error", summary, (), SESSION_REMEDY, alone)])
