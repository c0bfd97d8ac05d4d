"""What follows once the network is up: the stages that had to wait for it, and the proofs of what was asked for."""

from __future__ import annotations

from contextlib import suppress

from ...base.findings import Finding, some
from ...base.snapshot import Snapshot
from ...cluster import sources
from ...engine import lock
from ...engine.converge import changes_of, converge
from ...engine.run import Run
from ...engine.waiting import TimedOut, wait
from ...providers.calico import stages
from ...providers.calico.felix import WIREGUARD, lacking_keys
from ...providers.calico.plan import calico_of
from ...providers.plan.provider import Part, Stage
from ...settings.lifecycle import Guarding
from . import guard, harm, retiring
from .sessions import Prover


def follow(run: Run, part: Part) -> None:
    is_live = run.options.cni_wait and not run.check_mode
    proves = is_live and part.role == "calico"
    prover, read_at = Prover(run, run.memory.role_began.get(part.role, 0)), -1
    for stage in part.later:
        if read_at != len(run.memory.changes) and run.report.changes:
            run.refresh()
        read_at = len(run.memory.changes)
        if stage is stages.RETIREMENT and is_live:
            retiring.empty(run)
        if is_live and (changes := changes_of(run, stage)):
            if proves:
                prover.before(stage)
            _await(run, stage)
            lock.take(run)
            guard.next_step(run, changes)
        converge(run, stage)
        if is_live and len(run.memory.changes) > read_at:
            run.refresh()
            ready = next(each.ready for each in run.provider.parts(run.plan) if each.role == part.role)
            if ready:
                guard.await_part(run, ready, True)
    if proves:
        prover.prove()
        _await_keys(run)
    if stages.RETIREMENT in part.later:
        retiring.conclude(run)


def _await(run: Run, stage: Stage) -> None:
    if stage.awaits:
        needed = stage.awaits(run.plan)
        wait(run, needed.title, needed.queries, needed.stuck)


def _await_keys(run: Run) -> None:
    """A node that cannot run WireGuard says nothing, and sends in the clear."""
    calico, lacking = calico_of(run.plan), list[str]()
    if not (calico and any(calico.felix.get(key) for key in WIREGUARD.values())):
        return

    def stuck(live: Snapshot) -> list[str]:
        lacking[:] = lacking_keys(calico.felix, calico.node.admitting(live["nodes"]))
        return [f"no key from {some(lacking)}"] * bool(lacking)

    with suppress(TimedOut):
        wait(run, "WireGuard's keys", sources.pick("nodes"), stuck, seconds=run.settings(Guarding).cni_proof_timeout)
    if not lacking:
        run.say("Every Linux node has a WireGuard key.")
        return
    finding = Finding(
        "wireguard-key-missing",
        "error",
        f"There is no WireGuard key from {some(lacking)}, so pod traffic to and from there is not encrypted",
        ("Felix announces a key on its Node once it has made the device",),
        "Give those nodes a kernel with WireGuard (`modprobe wireguard` must work), or set calico_wireguard: false.",
        tuple(lacking),
    )
    harm.stop_on(run, [finding])
