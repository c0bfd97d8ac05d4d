"""One task's view of a run: settings, the target, the plan, the checks and the report."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from ..base import screen
from ..base.errors import CniError
from ..base.files import write_output
from ..base.findings import Finding
from ..base.objects import Object
from ..base.redact import scrub
from ..base.snapshot import Snapshot
from ..checks.before.catalog import BEFORE
from ..checks.evidence.rule import Facts, evaluate, let_pass
from ..kube.api import Api
from ..kube.manifests import Manifests
from ..providers.catalog import decide
from ..providers.plan.model import Inputs, NetworkPlan
from ..settings.base import S, load
from ..settings.common import Conduct, Downloads
from .host import Host
from .memory import Memory
from .target import Target

_IDENTITY = ("cni_cluster_file", "cni_cluster_name", "cni_cluster_namespace", "cni_kubeconfig", "cni_context")


class Run:
    def __init__(self, host: Host, inputs: Object | None = None, provider: str | None = None) -> None:
        self.host = host
        self.inputs = inputs or {}
        self._provider = provider
        # The playbook that runs this task; None for a role in someone else's play.
        self.playbook: str | None = host.variables("_cni_playbook")
        self.check_mode = host.check_mode or self.playbook == "plan"
        self.changed = False
        self.diffs: list[Object] = []
        identity = [] if self.playbook else [host.variables(name) for name in _IDENTITY]
        self._memory_path = Memory.path(host.scratch, host.name, bool(self.playbook), *identity)
        self.memory = Memory.resume(self._memory_path, host.name)
        self.report = self.memory.report

    def settings(self, group: type[S]) -> S:
        return load(group, self.host.variables)

    @cached_property
    def conduct(self) -> Conduct:
        return self.settings(Conduct)

    @cached_property
    def target(self) -> Target:
        return Target(self.host)

    @property
    def api(self) -> Api:
        return self.target.api

    @property
    def live(self) -> Snapshot:
        return self.target.live

    @cached_property
    def manifests(self) -> Manifests:
        return Manifests(self.settings(Downloads), self.host.environ, self.warn)

    @cached_property
    def plan(self) -> NetworkPlan:
        target = self.target
        inputs = Inputs(self.host.variables, target.cluster, target.running, target.live, self.manifests.offers)
        return decide(inputs, self._provider)

    def refresh(self) -> None:
        """Read the cluster again, and decide again, when they are next needed."""
        self.target.forget("live", "running", "cluster", "management_live")
        vars(self).pop("plan", None)

    def say(self, text: str) -> None:
        self.host.say(scrub(text))

    def warn(self, text: str) -> None:
        """A warning that is no finding. It is shown once."""
        if text not in self.report.warnings:
            self.report.warnings.append(text)
            self.host.warn(scrub(text))

    def announce(self) -> None:
        """Name the target, once, on screen and in the report."""
        target = self.target
        if "kind" in self.report.cluster:
            return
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
        self.say(f"Cluster {self.report.key(self.host.name)} {where}")

    def facts(self, planned: bool = True) -> Facts:
        """What rules are given."""
        target = self.target
        return Facts(
            cluster=target.cluster,
            described=bool(target.described),
            running=target.running,
            live=target.live,
            management=target.management_live,
            catalog=target.catalog,
            hosts=self.memory.notes.get("linux_hosts", {}),
            planned=self.plan if planned else None,
            now=target.api.now() if target.online else 0.0,
            variables=self.host.variables,
        )

    def record(self, findings: Iterable[Finding], show: bool = True) -> list[Finding]:
        """Report findings, with cni_ignore applied, and give back those that are errors."""
        passed = [let_pass(finding, self.conduct.cni_ignore) for finding in findings]
        new = [finding for finding in passed if self.report.add(finding)]
        if new and show:
            self.say("\n".join(map(screen.finding_text, new)))
        return [finding for finding in passed if finding.severity == "error"]

    def check(self) -> list[Finding]:
        """Run the rules that come before a write, and give back the errors. After the first time only errors count."""
        self.announce()
        verdict = evaluate(BEFORE, self.facts(), self.conduct.cni_ignore)
        for rule_id, denial in verdict.unchecked.items():
            if denial.source in self.live.denied and rule_id not in self.conduct.cni_ignore:
                raise denial
            self.report.unchecked[rule_id] = str(denial)
        again, self.memory.notes["checked"] = self.memory.notes.get("checked"), True
        return self.record(finding for finding in verdict.findings if finding.severity == "error" or not again)

    def stop_on(self, errors: list[Finding]) -> None:
        if errors:
            causes = " ".join(f"[{error.id}] {error.summary}. {error.remedy}" for error in errors)
            raise CniError(causes if self.report.changes else f"{causes} Nothing was changed.")

    def note_change(self, change: Object, diff: Object | None = None) -> None:
        """`change` has action, kind, namespace and name."""
        self.changed = True
        if change not in self.report.changes:
            self.report.changes.append(change)
        if diff and self.host.diff:
            self.diffs.append(diff)

    def save(self) -> None:
        self.memory.save(self._memory_path)

    def publish(self) -> dict[str, Any]:
        """Write the report's file, and give the task's result that carries the report."""
        self.report.sections["check_mode"] = self.check_mode
        report = self.report.as_dict()
        # Not through `conduct`: a wrong value of another of its variables is a failure to report like any other.
        if path := str(self.host.variables("cni_report_file") or "").strip():
            text = json.dumps(report, indent=2, ensure_ascii=False) + "\n"
            write_output(self.output_path(path), text, "cni_report_file")
        stats = {"cni_reports": {self.report.key(self.host.name): report}}
        return {"report": report, "ansible_stats": {"data": stats, "per_host": False, "aggregate": True}}

    def output_path(self, path: str) -> Path:
        """A path from the user, with {cluster} standing for the inventory host, so that a fleet's files stay apart."""
        return Path(path.replace("{cluster}", self.host.name.replace("/", "_"))).expanduser()
