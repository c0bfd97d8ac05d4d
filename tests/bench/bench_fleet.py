"""`podnet.cni.install` on ten clusters beside one, through the inventory plugin.

Each cluster is a real control plane on this machine, with the stand-in operator and kubelet. Their work competes with
Ansible's for the cores, so Ansible's own processor time is shown too.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.bench.measure import figures, measured
from tests.lab import upstream
from tests.lab.client import is_true
from tests.lab.lab import Lab
from tests.lab.playbook import BIN, environment

FIRST, CONVERGED = "first install", "converged"
LIMIT = 5


class Fleet:
    """New clusters, and a management cluster that lists them."""

    def __init__(self, lab: Lab, size: int, version: str) -> None:
        self.folder, self.management = lab.folder, lab.management()
        self.clusters = [lab.cluster(f"cluster-{number}") for number in range(size)]
        for number, cluster in enumerate(self.clusters):
            self.management.add_cluster(f"cluster-{number}")
            self.management.add_bootstrap(f"cluster-{number}")
            self.management.add_kubeconfig_secret(cluster.kubeconfig, f"cluster-{number}")
        source = {"plugin": "podnet.cni.clusters", "kubeconfig": str(self.management.kubeconfig)}
        (lab.folder / "clusters.yml").write_text(json.dumps(source))
        self._command = [BIN / "ansible-playbook", "podnet.cni.install", "-i", "clusters.yml", f"--forks={size}"]
        self._command += ["-e", f"calico_version={version}", "-e", f"cni_manifest_source={upstream.manifest_source()}"]

    def install(self) -> tuple[float, ...]:
        """Seconds, Ansible's processor seconds, its largest process in MB, API requests, writes."""
        marks = {one.audit: one.audit.mark() for one in (self.management, *self.clusters)}
        done = subprocess.run(
            measured(self._command),
            cwd=self.folder,
            env=environment(self.folder / "home"),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode or not all(is_true(node, "Ready") for one in self.clusters for node in one.api.list("Node")):
            sys.exit(f"The install failed:\n{done.stdout}{done.stderr}")
        requests = [request for audit, mark in marks.items() for request in audit.requests(since=mark)]
        return *figures(done.stderr), len(requests), sum(request.persisted for request in requests)


def show(samples: dict[tuple[str, int], list[tuple[float, ...]]], size: int) -> None:
    columns = ("Run", "Clusters", "Seconds", "Ansible's CPU seconds", "Largest process, MB", "API requests", "Writes")
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    medians = {key: [median(column) for column in zip(*rows, strict=True)] for key, rows in samples.items()}
    for (run, count), (seconds, cpu, *others) in sorted(medians.items()):
        print(f"| {run} | {count} | {seconds:.2f} | {cpu:.2f} | {' | '.join(f'{one:.0f}' for one in others)} |")
    print("\n| Target | Measured | Met |\n|---|---|---|")
    for run in (CONVERGED, FIRST):
        ratio = medians[run, size][0] / medians[run, 1][0]
        met = "yes" if ratio <= LIMIT else "NO"
        print(f"| {run}: {size} clusters take at most {LIMIT} times as long as one | {ratio:.2f} times | {met} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calico", default="v3.26.1", choices=upstream.CALICO_VERSIONS)
    parser.add_argument("--clusters", type=int, default=10, help="each takes about 450 MB")
    parser.add_argument("--rounds", type=int, default=3, help="new fleets of each size")
    parser.add_argument("--repeats", type=int, default=3, help="converged runs on each fleet")
    options = parser.parse_args()
    print(f"Calico {options.calico}; medians of {options.rounds} rounds, each with {options.repeats} converged runs")
    print(f"{os.cpu_count()} cores; load average at the start {os.getloadavg()[0]:.1f}", flush=True)
    samples = defaultdict(list)
    for size in (1, options.clusters) * options.rounds:
        with tempfile.TemporaryDirectory(prefix="podnet-bench-") as folder, Lab(Path(folder)) as lab:
            fleet = Fleet(lab, size, options.calico)
            samples[FIRST, size].append(fleet.install())
            samples[CONVERGED, size] += [fleet.install() for _ in range(options.repeats)]
    show(samples, options.clusters)


if __name__ == "__main__":
    try:
        main()
    except upstream.Unavailable as reason:
        sys.exit(f"Cannot run the fleet benchmark: {reason}")
