"""Results as a table for people, and as JUnit for CI servers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from ...base.findings import some
from .results import CHECKS, Result, totals


def table(results: Sequence[Result]) -> list[str]:
    """A line for each check, so that it is as short for 500 nodes as for three."""
    lines = [f"{'CHECK':<16}{'PASSED':>6}{'FAILED':>8}{'SKIPPED':>9}"]
    for check in CHECKS:
        own = [result for result in results if result.check == check]
        failed = [result.node for result in own if result.status == "failed"]
        reasons = dict.fromkeys(result.detail for result in own if result.status == "skipped")
        notes = [f"failed on {some(failed)}"] * bool(failed) + [f"skipped: {reason}" for reason in reasons]
        counts = "{passed:>6}{failed:>8}{skipped:>9}".format(**totals(own))
        lines.append(f"{check:<16}{counts}  {'; '.join(notes)}".rstrip())
    return lines


def junit(results: Sequence[Result], errors: Sequence[tuple[str, str]], cluster: str) -> str:
    """A test case for each check on each node. `errors` (name, message) are what kept probes from running."""
    counts = totals(results)
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root,
        "testsuite",
        name=_plain(f"podnet.cni.verify {cluster}"),
        tests=str(len(results) + len(errors)),
        failures=str(counts["failed"]),
        errors=str(len(errors)),
        skipped=str(counts["skipped"]),
    )
    for result in results:
        case = ElementTree.SubElement(suite, "testcase", classname=result.check, name=result.node)
        if result.status != "passed":
            ElementTree.SubElement(
                case, "failure" if result.status == "failed" else "skipped", message=_plain(result.detail)
            )
    for name, message in errors:
        case = ElementTree.SubElement(suite, "testcase", classname="probes", name=name)
        ElementTree.SubElement(case, "error", message=_plain(message))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def _plain(text: str) -> str:
    """XML cannot hold control characters, and a container's last words may."""
    return re.sub(r"[\x00-\x08\x0b-\x1f]", "", text)
