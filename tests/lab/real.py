"""Upstream's own programs, which take the place of stand-ins where the folder `LAB_PROGRAMS` has them.

The folder holds them as `<name>/<version>/<file>`. They dial whatever their configuration names, so the lab starts
one only in a network namespace with no route out.
"""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

ENV = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin"}
# What can lead only to other namespaces, or nowhere. A veth leads out if its other end is not the lab's.
_CLOSED_KINDS = {"bridge", "dummy"}


class RouteOut(Exception):
    """A real program was about to start where its packets could leave the lab."""


def folder() -> Path | None:
    """The folder that `LAB_PROGRAMS` names, if it is set."""
    if not (value := os.environ.get("LAB_PROGRAMS")):
        return None
    if not Path(value).is_dir():
        raise NotADirectoryError(f"LAB_PROGRAMS names {value}, which is no folder")
    return Path(value).resolve()


def find(name: str, version: str, file: str) -> Path | None:
    """A program such as `find("operator", "v1.36.16", "operator")`, or None where the stand-in is to run."""
    root = folder()
    return path if root and (path := root / name / version / file).is_file() else None


def versions(name: str, file: str) -> list[str]:
    """The versions in which there is that program."""
    root = folder()
    return sorted(path.parent.name for path in root.glob(f"{name}/*/{file}") if path.is_file()) if root else []


def require_no_route_out(wrapper: Sequence[object] = ()) -> None:
    """Raise if this network namespace has a way out; `wrapper`, such as nsenter's words, names another namespace."""

    def ip(*words: str) -> list[dict]:
        command = [*map(str, wrapper), "ip", "-json", *words]
        return json.loads(subprocess.run(command, capture_output=True, check=True, env=ENV).stdout or "[]")

    routes = [route for family in ("-4", "-6") for route in ip(family, "route", "show", "table", "all")]
    if ways := ways_out(ip("-details", "link", "show"), routes):
        raise RouteOut(f"a real program runs only in a network namespace with no route out; this has {', '.join(ways)}")


def ways_out(links: list[dict], routes: list[dict]) -> list[str]:
    """Routes by a gateway or a device that is not known to end in the lab, from the JSON that `ip` prints."""
    kinds = {link["ifname"]: link.get("linkinfo", {}).get("info_kind") for link in links}
    closed = {name for name, kind in kinds.items() if name == "lo" or kind in _CLOSED_KINDS}
    # A switch of the lab has only veths for ports.
    closed -= {link["master"] for link in links if "master" in link and kinds[link["ifname"]] != "veth"}
    ways = []
    for route in routes:
        if route.get("type", "unicast") != "unicast":
            continue
        if route["dst"].startswith("fe80:"):
            continue
        if route.get("dev") not in closed or (route["dst"] == "default" and "gateway" in route):
            ways.append(f"a route to {route['dst']} by {route.get('gateway') or route.get('dev')}")
    return ways
