"""The report of one playbook or role on one cluster."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..base.findings import Finding
from ..base.objects import Object
from ..base.redact import scrub
from ..cluster.facts import ClusterFacts

FORMAT_VERSION = 1


@dataclass
class Report:
    """Plain data throughout, as it is carried from task to task as JSON."""

    cluster: Object = field(default_factory=dict)
    findings: list[Object] = field(default_factory=list)
    changes: list[Object] = field(default_factory=list)
    # Warnings that are no finding of the cluster's, such as a manifest without a pinned checksum.
    warnings: list[str] = field(default_factory=list)
    # Rules that could not be checked, with the reason.
    unchecked: dict[str, str] = field(default_factory=dict)
    # Further top-level keys of the report, such as "plan".
    sections: Object = field(default_factory=dict)
    error: str | None = None

    def describe(self, facts: ClusterFacts) -> None:
        self.cluster.update(
            name=facts.name or self.cluster.get("name"),
            namespace=facts.namespace or self.cluster.get("namespace"),
            kind=facts.kind,
            pod_cidrs=list(facts.pod_cidrs),
            service_cidrs=list(facts.service_cidrs),
            cni=facts.cni,
            windows=facts.windows,
            api_endpoint=facts.api_endpoint,
        )

    def add(self, finding: Finding) -> bool:
        """False if it was there already."""
        is_new = finding.as_dict() not in self.findings
        if is_new:
            self.findings.append(finding.as_dict())
        return is_new

    def key(self, fallback: str) -> str:
        """Its name in cni_reports."""
        return f"{self.cluster.get('namespace') or 'default'}/{self.cluster.get('name') or fallback}"

    def as_dict(self) -> Object:
        return dict(
            scrub(
                {
                    "format_version": FORMAT_VERSION,
                    "cluster": self.cluster,
                    "status": "failed" if self.error else "ok",
                    "error": self.error,
                    "findings": self.findings,
                    "changes": self.changes,
                    "warnings": self.warnings,
                    "unchecked": self.unchecked,
                    **self.sections,
                }
            )
        )
