"""Run the probes on a cluster: servers first, then a client on each node, then a second round if one is needed."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from ...base.objects import Object, is_true, name_of
from ...base.snapshot import Snapshot
from ...engine.run import Run
from ...engine.waiting import TimedOut, wait
from ...kube.api import Call, Query
from ...kube.paths import collection_path
from . import pods
from .pods import Trouble
from .probed import Node
from .probes import Answer, Probe, by_source, first_round, read_answers, second_round
from .workloads import FORBIDDEN_PORT, OPEN_PORT, SERVICE, Workloads

DNS_SECONDS = 45
_DNS_PODS = Query("/api/v1/namespaces/kube-system/pods", labels="k8s-app=kube-dns")


class Session:
    """After `probe`, `answers` has what came back, and `troubles` says by node why anything did not."""

    def __init__(self, run: Run, workloads: Workloads, nodes: Sequence[Node], timeout: int) -> None:
        self._run, self._workloads, self._timeout = run, workloads, timeout
        self._nodes = {node.name: node for node in nodes}
        # Pods that are up, by role and node.
        self._listening: dict[tuple[str, str], Object] = {}
        self._services: dict[str, Object] = {}
        self.answers: dict[Probe, Answer] = {}
        self.troubles: dict[str, Trouble] = {}
        self.dns_nodes: frozenset[str] = frozenset()

    def probe(self, guarded: Collection[str]) -> None:
        """NetworkPolicy is tested on the nodes in `guarded`."""
        self._create(self._workloads.fixtures(bool(guarded)))
        for namespace, name in ((self._workloads.namespace, SERVICE), ("default", "kubernetes")):
            self._services[name] = self._run.api.call(
                Call("GET", f"/api/v1/namespaces/{namespace}/services/{name}")
            ).body
        roles = [(role, name) for name in self._nodes for role in ("server", "guarded")[: 1 + (name in guarded)]]
        servers = [self._workloads.pod(role, self._nodes[name]) for role, name in roles]
        for pod in self._start("the probe servers", servers, lambda pod: is_true(pod, "Ready")):
            self._listening[pod["metadata"]["labels"]["podnet.cni/probe"], pod["spec"]["nodeName"]] = pod
        families = {node: pods.addresses(pod) for (role, node), pod in self._listening.items() if role == "server"}
        if families:
            self._await_dns()
            windows = {name for name, node in self._nodes.items() if node.windows}
            guarded = {node for role, node in self._listening if role == "guarded"}
            self._ask("the probes", first_round(families, windows, guarded))
            self._ask("the second round of probes", second_round(self.answers, windows))

    def _ask(self, title: str, probes: Sequence[Probe]) -> None:
        asked = by_source(probes)
        clients = [
            self._workloads.pod(
                "client", self._nodes[node], [f"{n},{self._words(probe)}" for n, probe in enumerate(own)]
            )
            for node, own in asked.items()
        ]

        def answers(pod: Object) -> dict[Probe, Answer]:
            return read_answers(asked[pod["spec"]["nodeName"]], pods.last_words(pod) or "")

        for pod in self._start(title, clients, lambda pod: len(answers(pod)) == len(asked[pod["spec"]["nodeName"]])):
            self.answers |= answers(pod)

    def _words(self, probe: Probe) -> str:
        """kind,address,port,other, as the scripts read it."""
        if probe.kind == "pod":
            return f"pod,{pods.addresses(self._listening['server', probe.target])[probe.family]},{OPEN_PORT},"
        if probe.kind == "policy":
            return f"policy,{self._listening['guarded', probe.target]['status']['podIP']},{OPEN_PORT},{FORBIDDEN_PORT}"
        service = self._services["kubernetes" if probe.kind == "api" else SERVICE]
        return f"{probe.kind},{service['spec']['clusterIP']},{service['spec']['ports'][0]['port']},{name_of(service)}"

    def _create(self, objects: Sequence[Object]) -> None:
        namespace = self._workloads.namespace
        paths = [collection_path(obj["apiVersion"], obj["kind"], namespace) for obj in objects]
        self._run.api.send([Call("POST", path, obj, allow=(409,)) for path, obj in zip(paths, objects, strict=True)])

    def _start(self, title: str, wanted: Sequence[Object], is_done: Callable[[Object], bool]) -> list[Object]:
        """Create the pods, and give back those that get done. The others leave their node a trouble."""
        if not wanted:
            return []
        self._create(wanted)
        pending = {name_of(pod): pod["spec"]["nodeName"] for pod in wanted}
        done: list[Object] = []
        troubled: dict[str, tuple[Trouble, float]] = {}

        def stuck(live: Snapshot) -> list[str]:
            found, warnings, now = (
                {name_of(pod): pod for pod in live["pods"]},
                pods.warnings_by_pod(live["events"]),
                time.monotonic(),
            )
            for name in list(pending):
                if name in found and is_done(found[name]):
                    done.append(found[name])
                    del pending[name]
                elif trouble := pods.trouble(found.get(name), warnings.get(name, ())):
                    troubled[name] = trouble, troubled.get(name, (trouble, now))[1]
                    if now - troubled[name][1] >= trouble.patience:
                        self.troubles.setdefault(pending.pop(name), trouble)
                else:
                    troubled.pop(name, None)
            reasons = [f"{pending[name]}: {troubled[name][0].text}" for name in pending if name in troubled]
            return [f"{len(pending)} of {len(wanted)} pods to go", *dict.fromkeys(reasons)] if pending else []

        root = f"/api/v1/namespaces/{self._workloads.namespace}"
        queries = {"pods": Query(f"{root}/pods"), "events": Query(f"{root}/events")}
        with suppress(TimedOut):
            wait(self._run, title, queries, stuck, seconds=self._timeout)
        late = Trouble(f"the probe pod was still not done after verify_timeout ({self._timeout}s)", 0)
        for name, node in pending.items():
            self.troubles.setdefault(node, troubled[name][0] if name in troubled else late)
        return done

    def _await_dns(self) -> None:
        """The DNS server needs the pod network too, so just after an install it may still be starting."""

        def stuck(live: Snapshot) -> list[str]:
            self.dns_nodes = frozenset(pod["spec"]["nodeName"] for pod in live["dns"] if is_true(pod, "Ready"))
            return ["none of its pods is ready"] if live["dns"] and not self.dns_nodes else []

        with suppress(TimedOut):
            wait(self._run, "the cluster's DNS", {"dns": _DNS_PODS}, stuck, seconds=min(DNS_SECONDS, self._timeout))
