# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a Linux node shows of its readiness for a CNI. This only reads, and runs on the node's Python, 3.7 or later."""

from __future__ import annotations

import contextlib
import json
import os
import re
from pathlib import Path
from typing import Any

CNI_FOLDER = Path("/etc/cni/net.d")
_SYSCTLS = (
    "net.bridge.bridge-nf-call-iptables",
    "net.bridge.bridge-nf-call-ip6tables",
    "net.ipv4.ip_forward",
    "net.ipv6.conf.all.forwarding",
)


def sysctls() -> dict[str, str]:
    """One that the kernel does not have is left out."""
    found = {}
    for name in _SYSCTLS:
        with contextlib.suppress(FileNotFoundError):
            found[name] = Path("/proc/sys", *name.split(".")).read_text().strip()
    return found


def interfaces(links: str, addresses: str) -> dict[str, dict[str, Any]]:
    """From the output of `ip -o link` and `ip -o address`."""
    sizes = re.findall(r"^\d+: ([^\s@:]+)\S* .*? mtu (\d+)", links, re.MULTILINE)
    listed = re.findall(r"^\d+: (\S+)\s+inet6? ([^\s/]+)", addresses, re.MULTILINE)
    return {name: {"mtu": int(mtu), "addresses": [ip for on, ip in listed if on == name]} for name, mtu in sizes}


def cni_files() -> dict[str, list[str]]:
    """The files that a runtime would load, each with its plugins' types. Nothing else of them leaves the node."""
    found: dict[str, list[str]] = {}
    for name in os.listdir(CNI_FOLDER) if CNI_FOLDER.exists() else ():
        if name.endswith((".conf", ".conflist", ".json")):
            found[name] = []
            with contextlib.suppress(ValueError, AttributeError, KeyError, TypeError, FileNotFoundError):
                config = json.loads((CNI_FOLDER / name).read_bytes())
                found[name] = [str(plugin["type"]) for plugin in config.get("plugins") or [config]]
    return found


def containerd_proxy() -> dict[str, str]:
    """The proxy variables of the running containerd, which CNI plugins inherit, less any user and password."""
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            if (process / "comm").read_bytes().strip() == b"containerd":
                entries = (process / "environ").read_bytes().decode(errors="replace").split("\0")
                pairs = [entry.partition("=")[::2] for entry in entries]
                return {
                    name: re.sub(r"^(\w+://)?.*@", r"\1", value)
                    for name, value in pairs
                    if name.upper() in ("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")
                }
    return {}
