"""Ansible forks a worker for each task and keeps no bytecode for collections. What the parent has loaded, all share."""

from __future__ import annotations

from importlib import import_module

from .discover import modules


def common_modules() -> None:
    for package in ("rules.before", "stages", "hooks"):
        modules(package)
    for name in ("converge", "plan.calico", "calico.status", "cluster.capi"):
        import_module(f".{name}", __package__)
    import_module(".calico.releases", __package__).known()
