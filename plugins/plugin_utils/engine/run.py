"""One task's view of a run: settings, the target, the plan, the checks and the report."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..base import screen
from ..base.errors import Stopped
from ..base.files import write_output
from ..base.findings import Finding
from ..base.objects import Object
from ..base.redact import scrub
from ..base.snapshot import Snapshot
from ..base.templates import Templates
from ..checks.before.catalog import BEFORE
from ..checks.evidence import sources as evidence_sources
from ..checks.evidence.rule import Facts, evaluate, let_pass
from ..checks.signatures.table import Signature, Table
from ..checks.signatures.table import load as load_signatures
from ..cluster import resource_sets
from ..kube.api import Api
from ..kube.manifests import Manifests
from ..providers.catalog import PROVIDERS, decide
from ..providers.plan.agents import Agents
from ..providers.plan.model import Inputs, NetworkPlan
from ..providers.plan.provider import Files, Provider
from ..settings.base import S, load
from ..settings.common import Downloads, OwnFiles, RunOptions
from ..settings.doctor import Doctor
from . import slips
from .memory import Memory
from .outputs import output_file, place
from .site_edits import SiteEdits
from .target import Target
from .task import Task

_IDENTITY = ("cni_cluster_file", "cni_cluster_name", "cni_cluster_namespace", "cni_kubeconfig", "cni_context")


class Run:
    def __init__(self, task: Task, inputs: Object | None = None, provider: str | None = None) -> None:
        self.task = task
        self.inputs = inputs or {}
        self._provider = provider
        # The playbook that runs this task; None for a role in someone else's play.
        self.playbook: str | None = task.variables("_cni_playbook")
        self.check_mode = task.check_mode or self.playbook == "plan"
        # Set by a step that will write nothing to the cluster, and so may look at one that Argo CD or Flux keeps.
        self.only_looks = False
        # The ids of rules that do not hold for this step.
        self.waived: frozenset[str] = frozenset()
        self.diffs: list[Object] = []
        identity = [] if self.playbook else [task.variables(name) for name in _IDENTITY]
        self._memory_path = Memory.path(task.scratch, task.name, bool(self.playbook), *identity)
        self.memory = Memory.resume(self._memory_path, task.name)
        self.report = self.memory.report

    def settings(self, group: type[S]) -> S:
        return load(group, self.task.variables)

    @cached_property
    def options(self) -> RunOptions:
        return self.settings(RunOptions)

    @cached_property
    def target(self) -> Target:
        return Target(self.task)

    @property
    def api(self) -> Api:
        return self.target.api

    @property
    def live(self) -> Snapshot:
        return self.target.live

    @cached_property
    def manifests(self) -> Manifests:
        return Manifests(self.settings(Downloads), self.task.environ, self.warn)

    @cached_property
    def plan(self) -> NetworkPlan:
        target = self.target
        inputs = Inputs(self.task.variables, target.cluster, target.running, target.detailed, self.manifests.offers)
        return decide(inputs, self._provider)

    @property
    def provider(self) -> Provider:
        return PROVIDERS[self.plan.provider]

    @cached_property
    def templates(self) -> Templates:
        return Templates(self.settings(OwnFiles).cni_template_dir, self.task.variables)

    @cached_property
    def edits(self) -> SiteEdits | None:
        installed = self.plan.cni.installed_version
        return (
            SiteEdits(self.api, self.manifests, self.provider.manifest_of(installed), self.warn) if installed else None
        )

    @property
    def files(self) -> Files:
        manifest = self.edits.manifest if self.edits and not self.plan.is_exact else self.manifests.objects
        return Files(manifest, self.templates, self.digest)

    def digest(self, reference: str) -> str:
        from .registries import digest_of  # most runs ask no registry

        if reference not in self.memory.digests:
            self.memory.digests[reference] = digest_of(self, reference)
        return self.memory.digests[reference]

    @property
    def agents(self) -> Agents:
        return self.provider.agents(self.plan, self.live)

    def refresh(self) -> None:
        """Read the cluster again, and decide again, when they are next needed."""
        self.target.forget("live", "detailed", "running", "cluster", "management_live")
        for name in ("plan", "edits"):
            vars(self).pop(name, None)

    def say(self, text: str) -> None:
        self.task.say(scrub(text))

    def warn(self, text: str) -> None:
        """A warning that is no finding. It is shown once."""
        if text not in self.report.warnings:
            self.report.warnings.append(text)
            self.task.warn(scrub(text))

    def announce(self) -> None:
        """Name the target, once, on screen and in the report."""
        target = self.target
        if "kind" in self.report.cluster:
            return
        output_file(self.task, "cni_report_file")
        self.record(slips.unknown_variables(self.task))
        if target.described:
            self.report.describe(target.described)
        server = target.api.server if target.online else None
        if server and not target.api.verifies_tls:
            self.warn(
                f"The certificate of {server} is not checked. AWX does this when its Kubernetes credential has no CA, "
                "even with Verify SSL ticked: add the CA to the credential, or to the kubeconfig."
            )
        self.report.describe(target.cluster)
        self.report.cluster["server"] = server
        where = f"at {server}" if server else f"as {target.cluster.source} describes it (no cluster was read)"
        self.say(f"Cluster {self.report.key(self.task.name)} {where}")
        if server and self.playbook:
            self.memory.cluster_id = slips.claim(self.task, target.api)
            self.stop_on(self.record(slips.same_cluster(self.task, self.memory.cluster_id)))

    def require_sure_of_cluster(self) -> None:
        """Before a write. By now the other hosts of the batch have said which cluster they reach."""
        found = [
            *slips.unknown_variables(self.task, would_write=True),
            *slips.same_cluster(self.task, self.memory.cluster_id),
        ]
        self.stop_on(self.record(finding for finding in found if finding.severity == "error"))

    def facts(self, planned: bool = True) -> Facts:
        """What rules are given."""
        target = self.target
        return Facts(
            cluster=target.cluster,
            described=bool(target.described),
            running=target.running,
            live=target.detailed if planned else target.live,
            management=target.management_live,
            catalog=target.catalog,
            hosts=self.memory.linux_hosts,
            planned=self.plan if planned else None,
            now=target.api.now() if target.online else 0.0,
            variables=self.task.variables,
            only_looks=self.only_looks,
        )

    def evidence(self) -> Facts:
        """What rules are given to find the cause of a fault."""
        facts = self.facts(planned=False)
        if self.target.management and (name := facts.cluster.name):
            sets = resource_sets.read(self.target.management, name, facts.cluster.namespace or "default")
            facts = replace(facts, management=facts.management | Snapshot.of({"resource_sets": sets}))
        facts = replace(facts, signatures=Table(self.own_signatures, (facts.running or facts.cluster).service_cidrs))
        return replace(facts, live=evidence_sources.read(self.api, facts.live)) if self.target.online else facts

    @cached_property
    def own_signatures(self) -> tuple[Signature, ...]:
        file = self.settings(Doctor).doctor_signatures_file
        return load_signatures(place(self.task, file)) if file else ()

    def record(self, findings: Iterable[Finding], show: bool = True) -> list[Finding]:
        """Report findings, with cni_ignore applied, and give back the errors. Those are shown as they stop the run."""
        passed = [let_pass(finding, self.options.cni_ignore) for finding in findings]
        new = [finding for finding in passed if self.report.add(finding) and finding.severity != "error"]
        if new and show:
            self.say("\n".join(map(screen.finding_text, new)))
        return [finding for finding in passed if finding.severity == "error"]

    def check(self) -> list[Finding]:
        """Run the rules that come before a write, and give back the errors. After the first time only errors count."""
        self.announce()
        verdict = evaluate(
            (rule for rule in BEFORE if rule.id not in self.waived), self.facts(), self.options.cni_ignore
        )
        for rule_id, denial in verdict.unchecked.items():
            if denial.source in self.live.denied and rule_id not in self.options.cni_ignore:
                raise denial
            self.report.unchecked[rule_id] = str(denial)
        again, self.memory.has_checked = self.memory.has_checked, True
        return self.record(finding for finding in verdict.findings if finding.severity == "error" or not again)

    def stop_on(self, errors: list[Finding]) -> None:
        if errors:
            raise Stopped(errors, "" if self.report.changes else "Nothing was changed.")

    def note_change(self, change: Object, diff: Object | None = None) -> None:
        """`change` has action, kind, namespace and name."""
        self.memory.changes.append(change)
        if change not in self.report.changes:
            self.report.changes.append(change)
        if diff and self.task.diff:
            # A dry run leaves the object as it was, so a later diff of it holds the earlier one.
            if self.check_mode and "api_version" in change:
                self.diffs = [each for each in self.diffs if each.get("after_header") != diff["after_header"]]
            self.diffs.append(diff)

    def save(self) -> None:
        self.memory.save(self._memory_path)

    def publish(self) -> dict[str, Any]:
        """Write the report's file, and give the task's result that carries the report."""
        self.report.sections["check_mode"] = self.check_mode
        report = self.report.as_dict()
        # Not through `options`: a wrong value of another of its variables is a failure to report like any other.
        if path := output_file(self.task, "cni_report_file"):
            text = json.dumps(report, indent=2, ensure_ascii=False) + "\n"
            write_output(path, text, "cni_report_file")
        stats = {"cni_reports": {self.report.key(self.task.name): report}}
        return {"report": report, "ansible_stats": {"data": stats, "per_host": False, "aggregate": True}}
