"""Lay text out for a person at a terminal."""

from __future__ import annotations

import json
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from .errors import CniError, Stopped
from .findings import Finding, some
from .objects import Object

WIDTH = 118


def table(rows: Iterable[Sequence[Any]], indent: str = "  ") -> str:
    cells = [[cell_text(cell) for cell in row] for row in rows]
    widths = [min(max(map(len, column)), 60) for column in zip(*cells, strict=True)]
    lines = ("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) for row in cells)
    return "\n".join(f"{indent}{line}".rstrip() for line in lines)


def cell_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, (list, tuple)):
        return ", ".join(map(cell_text, value)) or "none"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else "-" if value is None else str(value)


def wrapped(label: str, text: str) -> str:
    return textwrap.fill(
        text,
        WIDTH,
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_on_hyphens=False,
        break_long_words=False,
    )


def shortened(text: str, width: int) -> str:
    """One line, cut between words. A first word that is too long stays whole."""
    line = textwrap.shorten(text, width, placeholder=" ...", break_on_hyphens=False, break_long_words=False)
    return line if line != "..." else f"{text.split()[0]} ..."


def finding_text(finding: Finding) -> str:
    lines = [wrapped(f"{finding.severity.upper():<8}", f"{finding.id}: {finding.summary}")]
    lines += [wrapped("        seen:   ", line) for line in finding.evidence[:6]]
    lines += [wrapped("        nodes:  ", some(finding.nodes, 10))] if finding.nodes else []
    lines += [wrapped("        remedy: ", finding.remedy)] if finding.remedy else []
    return "\n".join(lines)


def failure_text(error: CniError) -> str:
    if not isinstance(error, Stopped):
        return wrapped("ERROR   ", str(error))
    return "\n".join(filter(None, [*map(finding_text, () if error.is_shown else error.findings), error.note]))


def changes_table(changes: list[Object]) -> str:
    """One line an object, but one for all the CRDs of an action."""
    crds = Counter(change["action"] for change in changes if change["kind"] == "CustomResourceDefinition")
    rows = []
    for change in changes:
        name = "/".join(filter(None, [change.get("namespace"), change.get("name")]))
        if change["kind"] == "CustomResourceDefinition" and crds[change["action"]] > 3:
            name = f"({crds[change['action']]} of them)"
        rows.append((change["action"], change["kind"], name))
    return table(dict.fromkeys(rows))


def summary(key: str, report: Object) -> str:
    """The closing lines of a run."""
    counts = Counter(finding["severity"] for finding in report["findings"])
    number, would = len(report["changes"]), "would be " if report.get("check_mode") else ""
    parts = [f"{number} change{'s' * (number != 1)} {would}made" if number else "no changes"]
    parts += [f"{counts[word]} {word}{'s' * (counts[word] > 1)}" for word in ("error", "warning") if counts[word]]
    parts += [f"{len(report['unchecked'])} checks not made"] if report["unchecked"] else []
    head = f"{key}: {'FAILED' if report['error'] else 'ok'}; {', '.join(parts)}"
    return "\n".join(filter(None, [head, changes_table(report["changes"])]))
