"""`podnet.cni.install` on ten clusters beside one, through the inventory plugin, and ten kubectl scripts beside one.

Each cluster is a real control plane on this machine, with the stand-in operator and kubelet. Their work competes with
Ansible's for the cores, so the processor time of each side is shown too.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import median

from tests.bench.bench_install import CONVERGED, FIRST, KUBECTL, OURS, PEERS, peer_variables
from tests.bench.measure import figures, measured, processor_seconds
from tests.lab import upstream
from tests.lab.client import is_true
from tests.lab.lab import Lab
from tests.lab.playbook import BIN, environment

LIMIT, CPU_LIMIT = 5, 0.4


class Fleet:
    """New clusters, and a management cluster that lists them."""

    def __init__(self, lab: Lab, tool: str, size: int, version: str) -> None:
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
        self._environment = environment(self.folder / "home")
        if tool == KUBECTL:
            each = 'for file; do KUBECONFIG=$file sh "$0" & done; wait'
            self._command = ["sh", "-c", each, PEERS / "kubectl.sh", *(one.kubeconfig for one in self.clusters)]
            self._environment = environment(self.folder / "home", peer_variables(self.clusters[0], version))

    def install(self) -> tuple[float, ...]:
        """Seconds, the tool's processor seconds, its largest process in MB, the servers' seconds, requests, writes."""
        marks = {one.audit: one.audit.mark() for one in (self.management, *self.clusters)}
        before = self._servers_seconds()
        done = subprocess.run(
            measured(self._command),
            cwd=self.folder,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        servers = self._servers_seconds() - before
        if done.returncode or not all(is_true(node, "Ready") for one in self.clusters for node in one.api.list("Node")):
            sys.exit(f"The install failed:\n{done.stdout}{done.stderr}")
        requests = [request for audit, mark in marks.items() for request in audit.requests(since=mark)]
        return *figures(done.stderr), servers, len(requests), sum(request.persisted for request in requests)

    def _servers_seconds(self) -> float:
        planes = [one.plane for one in (self.management, *self.clusters)]
        return sum(processor_seconds(server.popen.pid) for plane in planes for server in plane.processes.values())


def show(samples: dict[tuple[str, str, int], list[tuple[float, ...]]], size: int) -> None:
    columns = ("Run", "Tool", "Clusters", "Seconds", "The tool's CPU seconds", "Control planes' CPU seconds")
    columns += ("Largest process, MB", "API requests", "Writes")
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    medians = {key: [median(column) for column in zip(*rows, strict=True)] for key, rows in samples.items()}
    for (run, tool, count), (seconds, cpu, megabytes, servers, requests, writes) in sorted(medians.items()):
        times = f"{seconds:.1f} | {cpu:.1f} | {servers:.1f}"
        print(f"| {run} | {tool} | {count} | {times} | {megabytes:.0f} | {requests:.0f} | {writes:.0f} |")
    print(f"\n| Target | Measured | Met | With {KUBECTL} |\n|---|---|---|---|")
    for run in (CONVERGED, FIRST):
        ours, peer = (medians[run, tool, size][0] / medians[run, tool, 1][0] for tool in (OURS, KUBECTL))
        target = f"{run}: {size} clusters take at most {LIMIT} times as long as one"
        print(f"| {target} | {ours:.2f} times | {'yes' if ours <= LIMIT else 'NO'} | {peer:.2f} times |")
    ours, peer = (
        (medians[CONVERGED, one, size][1] - medians[CONVERGED, one, 1][1]) / (size - 1) for one in (OURS, KUBECTL)
    )
    target = f"{CONVERGED}: each further cluster costs at most {CPU_LIMIT} CPU seconds"
    print(f"| {target} | {ours:.2f} s | {'yes' if ours <= CPU_LIMIT else 'NO'} | {peer:.2f} s |")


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
    for _round, tool, size in product(range(options.rounds), (OURS, KUBECTL), (1, options.clusters)):
        with tempfile.TemporaryDirectory(prefix="podnet-bench-") as folder, Lab(Path(folder)) as lab:
            fleet = Fleet(lab, tool, size, options.calico)
            samples[FIRST, tool, size].append(fleet.install())
            samples[CONVERGED, tool, size] += [fleet.install() for _ in range(options.repeats)]
    show(samples, options.clusters)


if __name__ == "__main__":
    try:
        main()
    except upstream.Unavailable as reason:
        sys.exit(f"Cannot run the fleet benchmark: {reason}")
