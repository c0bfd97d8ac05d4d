"""Runs that are killed after one of their writes, and then run again.

A story is an install, an upgrade and an uninstall, which ends where it began, so one cluster serves every round.
By default a seeded sample of one story's cuts is made. CUTS=all makes every cut of every story.
"""

import os
import random
import time

import pytest

from tests.lab import state
from tests.lab.faulty import FaultyProxy
from tests.lab.process import wait_for

EVERY_CUT = os.environ.get("CUTS") == "all"
SEED = int(os.environ.get("CUT_SEED", "6"))
STORIES = {
    "calico": (0, {}, "calico_version", "v3.29.7", "v3.32.1"),
    "flannel": (0, {"cni_provider": "flannel"}, "flannel_version", "v0.22.0", "v0.28.9"),
    "mixed": (1, {}, "calico_version", "v3.26.1", "v3.29.7"),
    "canal": (0, {"cni_provider": "canal"}, "calico_version", "v3.29.7", "v3.32.1"),
}
# Each story's cuts are dealt out to this many tests, which can run side by side.
PARTS = 3 if EVERY_CUT else 1


def chosen(writes, name, part):
    """Most writes are of CRDs, so a sample takes one of those and one of the others."""
    chance, numbers = random.Random(f"{SEED} {name}"), range(1, len(writes) + 1)
    crds = [number for number in numbers if "/customresourcedefinitions/" in writes[number - 1].path]
    others = [number for number in numbers if number not in crds]
    return [*others, *crds][part::PARTS] if EVERY_CUT else [chance.choice(others), chance.choice(crds)]


def settled(api, playbook):
    """From 3.31 the operator deletes the namespace calico-apiserver, which an upgrade has no need to wait for."""

    def is_quiet():
        return not any("deletionTimestamp" in each["metadata"] for each in api.list("Namespace"))

    if playbook == "install":
        wait_for(is_quiet, "namespaces to finish terminating")
    return state.objects(api)


def interrupt(cluster, playbook, variables, cut):
    with FaultyProxy(cluster.plane) as proxy:
        proxy.cut_after(cut)
        run = cluster.start(playbook, {**variables, "cni_kubeconfig": proxy.kubeconfig})
        wait_for(lambda: proxy.was_cut.is_set() or run.process.poll() is not None, "the cut", 600)
        assert proxy.was_cut.is_set(), f"the run made only {len(proxy.writes)} of {cut} writes:\n{run.output}"
        state.kill(run)
        return proxy.writes[-1]


@pytest.mark.parametrize("part", range(PARTS))
@pytest.mark.parametrize("story", STORIES if EVERY_CUT else ["calico"])
@pytest.mark.slow
def test_a_run_cut_off_after_a_write_converges_on_the_next(lab, story, part):
    windows, common, variable, old, new = STORIES[story]
    cluster = lab.cluster(linux=2, windows=windows, pod_cidr="100.96.0.0/16")
    common = {**common, "cni_timeout": 240}
    runs = {
        "install": ("install", {**common, variable: old}),
        "upgrade": ("install", {**common, variable: new}),
        "uninstall": ("uninstall", {**common, "cni_confirm": True, "uninstall_crds": True}),
    }
    untouched, expected, cuts = state.objects(cluster.api), {}, {}
    for name, (playbook, variables) in runs.items():
        with FaultyProxy(cluster.plane) as proxy:
            cluster.play(playbook, {**variables, "cni_kubeconfig": proxy.kubeconfig}).ok()
        expected[name], cuts[name] = settled(cluster.api, playbook), chosen(proxy.writes, name, part)
        assert cuts[name]
    assert state.differences(untouched, expected["uninstall"]) == []
    assert state.differences(expected["install"], expected["upgrade"])

    for index in range(max(map(len, cuts.values()))):
        for name, (playbook, variables) in runs.items():
            started, cut = time.monotonic(), cuts[name][index] if index < len(cuts[name]) else None
            last = interrupt(cluster, playbook, variables, cut) if cut else None
            cluster.play(playbook, variables).ok()
            if last:
                where = f"{story} {name}, cut {cut} ({index + 1} of {len(cuts[name])}), {last.method} {last.path}"
                assert state.differences(expected[name], settled(cluster.api, playbook)) == [], where
                print(f"{where}: converged ({time.monotonic() - started:.0f} s)", flush=True)
