"""The names that users may rely on. `python -m tools.contract` adds today's to the pin, and never removes one."""

from __future__ import annotations

import ast
import json
import re
import sys
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

import yaml

from plugins.plugin_utils.base.findings import Finding
from plugins.plugin_utils.base.templates import shipped
from plugins.plugin_utils.checks.catalog import RULES
from plugins.plugin_utils.checks.diagnosis.causes import UNEXPLAINED
from plugins.plugin_utils.checks.evidence.rule import Rule
from plugins.plugin_utils.checks.signatures import table
from plugins.plugin_utils.cluster.facts import ClusterFacts
from plugins.plugin_utils.engine.report import Report
from plugins.plugin_utils.operations.playbook.start import TAGS
from tools import surface
from tools.role_specs import ROOT, result_of

PIN = ROOT / "tests/contract.json"
_CORE = "plugins.plugin_utils"
Names = dict[str, set[str]]


def _text(*patterns: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for pattern in patterns for path in ROOT.glob(pattern))


def _report_keys(source: str) -> set[str]:
    report, finding = Report(), Finding("id", "error", "summary")
    report.describe(ClusterFacts("kind", "source"))
    return {
        *report.as_dict(),
        *re.findall(r"""sections\["(\w+)"\] =""", source),
        *(f"cluster.{key}" for key in report.cluster),
        *(f"findings.{key}" for key in finding.as_dict()),
    }


def _finding_ids(rules: Iterable[Rule]) -> Names:
    """Of the rules that are listed to run, and of the findings that the modules behind the steps make themselves."""
    for name in ("entry.steps", "operations.export.step", "operations.migrate.step"):
        import_module(f"{_CORE}.{name}")
    makers = (f"{_CORE}.operations.", f"{_CORE}.engine.", f"{_CORE}.checks.diagnosis.")
    files = [
        Path(str(module.__file__))
        for name, module in sys.modules.items()
        if name.startswith(makers) and module.__file__
    ]
    made = {
        call.args[0].value
        for file in files
        for call in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(call, ast.Call) and ast.unparse(call.func).lower() == "finding"
        if isinstance(call.args[0], ast.Constant)
    }
    of_rules = {rule.id for rule in rules}
    return {"finding ids": {*of_rules, *map(str, made), UNEXPLAINED}, "finding ids of rules": of_rules}


def current(rules: Iterable[Rule] = RULES) -> Names:
    names = {
        "playbooks": {path.stem for path in ROOT.glob("playbooks/[a-z]*.yml")},
        "variables": {field.name for fields in surface.variables().values() for field in fields},
        "variables of configure_awx": set(re.findall(r"\bcni_awx_\w+", _text("playbooks/configure_awx.yml"))),
        "report keys": _report_keys(_text("plugins/**/*.py")),
        "templates": set(shipped()),
        **_finding_ids(rules),
        "finding ids of known errors": {row.id for row in table.shipped()},
        **{f"playbook {playbook}: tags": set(tags) for playbook, tags in TAGS.items()},
    }
    for role, entry_points in surface.roles().items():
        names[f"role {role}: entry points"] = set(entry_points)
        names[f"role {role}: options"] = set(entry_points["main"]["options"])
        names[f"role {role}: result"] = set(result_of(role))
        names[f"role {role}: tags"] = {task["tags"] for task in yaml.safe_load(_text(f"roles/{role}/tasks/main.yml"))}
    for (kind, name), doc in surface.plugins().items():
        options = surface.flattened(doc["options"])
        aliases = [alias for spec in options.values() for alias in spec.get("aliases", ())]
        names[f"{kind} {name}: options"] = {*options, *aliases}
        names[f"{kind} {name}: return values"] = set(surface.flattened(doc["returns"]))
    return {section: found for section, found in names.items() if found}


def pinned() -> Names:
    return {section: set(names) for section, names in json.loads(PIN.read_bytes()).items()}


def lacking(wanted: Names, present: Names) -> list[str]:
    return sorted(f"{section}: {name}" for section in wanted for name in wanted[section] - present.get(section, set()))


def main() -> None:
    old, new = pinned(), current()
    merged = {section: sorted({*old.get(section, ()), *new.get(section, ())}) for section in sorted({*old, *new})}
    PIN.write_text(json.dumps(merged, indent=1) + "\n", encoding="utf-8")
    print(f"Pinned {len(lacking(new, old))} more names in {PIN.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
