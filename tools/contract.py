"""The names that users may rely on. `python -m tools.contract` adds today's to the pin, and never removes one."""

from __future__ import annotations

import json
import re
from importlib import import_module

from tools import surface
from tools.role_specs import ROOT

PIN = ROOT / "tests/contract.json"
Names = dict[str, set[str]]


def _text(*patterns: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for pattern in patterns for path in ROOT.glob(pattern))


def _report_keys(source: str) -> set[str]:
    core = "plugins.plugin_utils"
    report = import_module(f"{core}.engine.report").Report()
    report.describe(import_module(f"{core}.cluster.facts").ClusterFacts("kind", "source"))
    finding = import_module(f"{core}.base.findings").Finding("id", "error", "summary")
    return {
        *report.as_dict(),
        *re.findall(r"""sections\["(\w+)"\] =""", source),
        *(f"cluster.{key}" for key in report.cluster),
        *(f"findings.{key}" for key in finding.as_dict()),
    }


def current() -> Names:
    source = _text("plugins/**/*.py")
    documented = re.findall(r"^#+ `([a-z0-9-]+)`", _text("docs/findings/*.md"), re.MULTILINE)
    names = {
        "playbooks": {path.stem for path in ROOT.glob("playbooks/[a-z]*.yml")},
        "variables": {field.name for fields in surface.variables().values() for field in fields},
        "variables of configure_awx": set(re.findall(r"\bcni_awx_\w+", _text("playbooks/configure_awx.yml"))),
        "finding ids": {name for name in documented if f'"{name}"' in source},
        "report keys": _report_keys(source),
    }
    for role, entry_points in surface.roles().items():
        names[f"role {role}: entry points"] = set(entry_points)
        names[f"role {role}: options"] = set(entry_points["main"]["options"])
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
