"""Diagnose a cluster or a support bundle, and make the repairs if asked to."""

from __future__ import annotations

from dataclasses import replace

from ...base.errors import CniError
from ...base.findings import Finding
from ...base.objects import Object
from ...checks.diagnosis.diagnosis import Diagnosis, examine, gather
from ...checks.running.sandboxes import RECURRING
from ...engine import lock
from ...engine.run import Run
from ...kube.errors import Unreachable
from ...settings.doctor import Doctor
from . import bundle, view
from .repair import HNS_NODES
from .repairs import repairs_for


def run(run: Run) -> Object:
    """With `inputs.again`, the role has finished a repair on the nodes, and this only looks once more."""
    settings, again = run.settings(Doctor), run.inputs.get("again")
    if not again:
        run.memory.notes.update({"doctor_repairs": [], "doctor_repaired": [], HNS_NODES: []})
    diagnosis = _from_bundle(run, settings) if settings.doctor_from_bundle else _from_cluster(run)
    run.say(view.text(diagnosis, run.conduct.cni_ignore))
    errors = _report(run, diagnosis)
    if settings.doctor_bundle_file and not again:
        bundle.write(path := run.output_path(settings.doctor_bundle_file), diagnosis)
        run.say(f"Support bundle: {path}")
    if settings.cni_repair and not again and repairs_for(run, diagnosis):
        errors = _repair(run, examine(gather(run)) if lock.take(run) else diagnosis)
        if nodes := run.memory.notes[HNS_NODES]:
            return {"hns_nodes": nodes}
    if errors:
        raise CniError(" ".join(f"[{error.id}] {error.summary}." for error in errors) + " The remedies are above.")
    if run.report.unchecked:
        run.warn(f"The diagnosis is incomplete: {len(run.report.unchecked)} checks could not be made.")
    return {"hns_nodes": [], "verdict": run.report.sections["doctor"]["verdict"]}


def _from_bundle(run: Run, settings: Doctor) -> Diagnosis:
    if settings.cni_repair:
        raise CniError("A support bundle cannot be repaired. Unset cni_repair, or doctor_from_bundle.")
    path = run.output_path(str(settings.doctor_from_bundle))
    diagnosis = bundle.diagnose(path)
    run.report.describe(diagnosis.facts.cluster)
    run.say(f"Cluster {run.report.key(run.host.name)} as the bundle {path} shows it (no cluster was read)")
    return diagnosis


def _from_cluster(run: Run) -> Diagnosis:
    target = run.target
    target.offline_allowed = True
    if target.uses_secret and target.online:
        try:
            target.live  # noqa: B018
        except Unreachable as error:
            # The kubeconfig Secret is there long before the first machine is.
            run.warn(f"Only the Cluster is checked. {error}")
            target.online = False
    run.announce()
    return examine(gather(run))


def _report(run: Run, diagnosis: Diagnosis) -> list[Finding]:
    """Replace what an earlier look reported, and give the errors."""
    report, notes = run.report, run.memory.notes
    kept = [each for each in report.findings if each not in notes.get("doctor_findings", [])]
    report.findings, report.unchecked = list(kept), dict(diagnosis.unchecked)
    standing = {finding.id for finding in diagnosis.findings}
    repaired = [
        _as_repaired(Finding.from_dict(each)) for each in notes["doctor_repaired"] if each["id"] not in standing
    ]
    errors = run.record(diagnosis.findings, show=False)
    run.record(repaired)
    notes["doctor_findings"] = report.findings[len(kept) :]
    report.sections["doctor"] = {**view.section(diagnosis), "repairs": notes["doctor_repairs"]}
    return errors


def _as_repaired(finding: Finding) -> Finding:
    """One that is recurring stays a warning, as it will be back."""
    recurs = any(line.startswith(RECURRING) for line in finding.evidence)
    lasting = finding.remedy.partition("The lasting fix: ")
    return replace(
        finding,
        severity="warning" if recurs else "info",
        summary=f"Repaired: {finding.summary}",
        remedy="".join(lasting[1:]),
    )


def _repair(run: Run, diagnosis: Diagnosis) -> list[Finding]:
    """Gives the errors that are left; in check mode, those that would be."""
    planned, notes = repairs_for(run, diagnosis), run.memory.notes
    entries = [
        {"finding": finding.id, "repair": repair.title, "node": repair.node, "result": "not made"}
        for finding, repair in planned
    ]
    notes["doctor_repairs"] += entries
    for number, ((finding, repair), entry) in enumerate(zip(planned, entries, strict=True), 1):
        run.say(f"{'Would repair' if run.check_mode else 'Repairing'} ({number}/{len(planned)}): {repair.title}")
        try:
            proof = repair.make()
        except CniError as error:
            entry["result"] = "failed"
            left = f" The other {len(planned) - number} were not tried." * (number < len(planned))
            stopped = f"[{finding.id}] Stopped, as this repair did not work: {repair.title}: {error}{left}"
            raise CniError(f"{stopped} {''.join(finding.remedy.partition('The lasting fix')[1:])}".strip()) from None
        entry["result"] = "planned" if run.check_mode else "made"
        if proof:
            run.say(f"    {proof}")
    if run.check_mode:
        cured = {id(finding) for finding, _ in planned}
        left_over = [
            cause.finding for root in diagnosis.roots if id(root.finding) not in cured for cause in root.walk()
        ]
        return run.record((finding for finding in left_over if id(finding) not in cured), show=False)
    notes["doctor_repaired"] = [finding.as_dict() for finding in dict.fromkeys(finding for finding, _ in planned)]
    if notes[HNS_NODES]:
        return []
    run.refresh()
    after = examine(gather(run))
    run.say(view.text(after, run.conduct.cni_ignore))
    return _report(run, after)
