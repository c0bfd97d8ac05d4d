"""Write each role's argument spec options and defaults from the settings that the code declares.

python -m tools.role_specs [--check] [ROLE ...]
"""

from __future__ import annotations

import dataclasses
import sys
import textwrap
from pathlib import Path
from typing import Any

import yaml

from plugins.plugin_utils.settings.catalog import GROUPS

ROOT = Path(__file__).resolve().parents[1]
NOTICE = "# `make generate` writes the {} from plugins/plugin_utils/settings.\n"
ROLE_FACTS = yaml.safe_load((ROOT / "tools/roles.yml").read_bytes())
REGISTERS = "It registers "


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def groups() -> list[Any]:
    """The groups that roles read, the collection-wide ones last."""
    return sorted((group for group in GROUPS if group.ROLES), key=lambda group: group.__module__.endswith(".common"))


def _default(field: dataclasses.Field) -> Any:
    if field.default in (None, ()):
        return ""
    return list(field.default) if isinstance(field.default, tuple) else field.default


def _option(field: dataclasses.Field) -> dict[str, Any]:
    """An AWX survey sends "" for unset and "false" for false, which Ansible's bool, int, dict and choices refuse.

    So does its str for a null, where there is a default. Those options are raw, and the steps check every value.
    """
    kind, default = field.metadata["kind"], shown_default(field)
    option = {"description": [field.metadata["doc"], f"Takes {kind.expected}."], "type": kind.ansible_type}
    return option if default == "" else {**option, "type": "raw", "default": default}


def shown_default(field: dataclasses.Field) -> Any:
    return _default(field) if field.metadata["usual"] is None else field.metadata["usual"]


def result_of(role: str) -> dict[str, str]:
    return {**ROLE_FACTS["every role"], **ROLE_FACTS[role].get("result", {})}


def _dump(data: Any) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, width=100, allow_unicode=True)


def files_of(role: Path) -> dict[Path, str]:
    fields = [field for group in groups() if role.name in group.ROLES for field in dataclasses.fields(group)]
    path = role / "meta" / "argument_specs.yml"
    specs = yaml.safe_load(path.read_text(encoding="utf-8"))
    main = specs["argument_specs"]["main"]
    said = [main["description"]] if isinstance(main["description"], str) else main["description"]
    result = f"{REGISTERS}C({role.name}_result), with the keys {', '.join(result_of(role.name))}."
    main["description"] = [*(text for text in said if not text.startswith(REGISTERS)), result]
    main["options"] = {field.name: _option(field) for field in fields}
    own = [field for field in fields if field.name.startswith(f"{role.name}_")]
    defaults = "".join(
        f"\n{textwrap.fill(field.metadata['doc'], 118, initial_indent='# ', subsequent_indent='# ')}\n"
        + _dump({field.name: _default(field)}).replace("''", '""')
        for field in own
    )
    remark = '# "" means unset. The collection-wide cni_* variables are in meta/argument_specs.yml.\n'
    return {
        path: "---\n" + NOTICE.format("options of `main`") + _dump(specs),
        role / "defaults" / "main.yml": "---\n" + NOTICE.format("defaults") + remark + defaults,
    }


def main(arguments: list[str]) -> int:
    names = [name for name in arguments if name != "--check"]
    roles = [ROOT / "roles" / name for name in names] or [
        p.parents[1] for p in ROOT.glob("roles/*/meta/argument_specs.yml")
    ]
    wanted = {path: text for role in roles for path, text in files_of(role).items()}
    stale = [path for path, text in wanted.items() if not path.exists() or path.read_text(encoding="utf-8") != text]
    for path in stale:
        if "--check" in arguments:
            print(f"{path.relative_to(ROOT)} is out of date. Run `make generate`.")
        else:
            path.parent.mkdir(exist_ok=True)
            path.write_text(wanted[path], encoding="utf-8")
    return int("--check" in arguments and bool(stale))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
