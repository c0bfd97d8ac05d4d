"""Find the modules of a package, so that adding a rule or a stage needs no list kept by hand."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from types import ModuleType


def modules(package: str) -> list[ModuleType]:
    """Import every module of a package below plugin_utils, such as "rules.before"."""
    names = sorted(path.stem for path in Path(__file__).parent.joinpath(*package.split(".")).glob("[a-z]*.py"))
    return [import_module(f".{package}.{name}", __package__) for name in names]


def call_hooks(moment: str, run: object) -> None:
    """Call the function of that name in each module of `hooks/` that has one."""
    for module in modules("hooks"):
        if hasattr(module, moment):
            getattr(module, moment)(run)
