# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Read a cluster's description on the controller."""

from __future__ import annotations

from typing import ClassVar

from ..plugin_utils.base.objects import Object
from ..plugin_utils.base.snapshot import Snapshot
from ..plugin_utils.cluster import sources
from ..plugin_utils.cluster.facts import ClusterFacts
from ..plugin_utils.cluster.load import from_file
from ..plugin_utils.cluster.management import read_cluster
from ..plugin_utils.cluster.result import as_result
from ..plugin_utils.cluster.sources import facts_of
from ..plugin_utils.engine.task import Task
from ..plugin_utils.entry.module_action import DESCRIPTION_OPTIONS, DescriptionAction
from ..plugin_utils.kube.credentials import AUTH_OPTIONS, auth_options

_SOURCES = ("kubeadm_config", "control_plane_pods", "service_cidrs", "nodes", "version")


class ActionModule(DescriptionAction):
    OPTIONS: ClassVar[Object] = {**DESCRIPTION_OPTIONS, "running": {"type": "bool", "default": False}, **AUTH_OPTIONS}

    def work(self, task: Task, options: Object) -> Object:
        if options["src"]:
            variables = {**task.environ, **(options["variables"] or {})}
            facts = from_file(options["src"], options["name"], options["namespace"], variables)
        else:
            facts = _from_api(task, options)
        if facts.unresolved:
            task.warn(
                f"{facts.source}: the fields that use {', '.join(facts.unresolved)} are unknown. Set `variables`."
            )
        return {"cluster": as_result(facts)}


def _from_api(task: Task, options: Object) -> ClusterFacts:
    api = task.api(auth_options({name: options[name] for name in AUTH_OPTIONS}, task.environ))
    named = options["name"] or options["namespace"]
    if not options["running"] and (named or api.preferred_version("cluster.x-k8s.io")):
        return read_cluster(api, options["name"], options["namespace"])
    live = Snapshot.of(api.read({name: sources.WORKLOAD[name] for name in _SOURCES}))
    facts = facts_of(live)
    if live.denied and not facts.pod_cidrs:
        live[next(iter(live.denied))]  # a denial must not pass for a cluster without ranges
    for denial in live.denied.values():
        task.warn(f"Some values may be defaults. {denial}")
    return facts
