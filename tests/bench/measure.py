"""Time a command. A process inherits its parent's peak memory, so a small one starts and measures it."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from pathlib import Path

_SCRIPT = """
import os, resource, sys, time
start = time.monotonic()
status = os.spawnvp(os.P_WAIT, sys.argv[1], sys.argv[1:])
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.monotonic() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, file=sys.stderr)
sys.exit(status)
"""


def measured(command: Sequence[str | Path]) -> list[str | Path]:
    """The command with the same exit status, and its figures as the last line of standard error."""
    return [sys.executable, "-S", "-c", _SCRIPT, *command]


def figures(output: str) -> tuple[float, float, float]:
    """Seconds, processor seconds, and the largest process in MB."""
    seconds, processor, megabytes = map(float, output.splitlines()[-1].split())
    return seconds, processor, megabytes


def processor_seconds(pid: int) -> float:
    """What a running process has used so far."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
