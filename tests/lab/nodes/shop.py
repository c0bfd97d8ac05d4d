"""An application that is in use while its network changes, and that keeps count on the nodes' disks."""

from __future__ import annotations

from collections import Counter

from tests.lab.client import Object, new
from tests.lab.nodes import catalogue
from tests.lab.nodes.cluster import NodeCluster
from tests.lab.nodes.layout import NODES, REGISTRY
from tests.lab.process import wait_for

_SERVE = "trap 'exit 0' TERM; nc -ll -p 8080 -e echo hello & wait"
_CALL = """trap 'exit 0' TERM
while :; do
  for target in {targets}; do
    r=failed
    [ "$(timeout {limit} nc ${{target#*=}} 8080 </dev/null 2>/dev/null)" != hello ] || r=answered
    echo "{name} ${{target%=*}} $r" >> /counts/shop
  done
  sleep 0.2
done"""


def _deployment(name: str, replicas: int, script: str, **container: object) -> Object:
    labels = {"app": name}
    spread = {"maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "ScheduleAnyway"}
    own = {"name": name, "image": f"{REGISTRY}/{catalogue.PROBE}", "command": ["sh", "-c", script]}
    pod = {
        "containers": [own | {"volumeMounts": [{"name": "counts", "mountPath": "/counts"}], **container}],
        "volumes": [{"name": "counts", "hostPath": {"path": "/var/log/containers"}}],
        "topologySpreadConstraints": [spread | {"labelSelector": {"matchLabels": labels}}],
        "terminationGracePeriodSeconds": 5,
    }
    template = {"metadata": {"labels": labels}, "spec": pod}
    return new(
        "Deployment",
        name,
        "shop",
        spec={"replicas": replicas, "selector": {"matchLabels": labels}, "template": template},
    )


class Shop:
    """`client` calls the three replicas of `web`, of which a budget keeps two up. Each call is one TCP connection.

    With `guarded`, only `client` may reach `web` and nobody may reach `vault`, and `intruder` keeps trying both.
    """

    def __init__(self, nodes: NodeCluster, guarded: bool) -> None:
        self._nodes, api = nodes, nodes.api
        api.apply(new("Namespace", "shop"))
        serving = {
            # The stand-ins load a new pod's policy within a second or two.
            "readinessProbe": {
                "tcpSocket": {"port": 8080},
                "periodSeconds": 2,
                "initialDelaySeconds": 3,
                "timeoutSeconds": 5,
            },
            "lifecycle": {"preStop": {"exec": {"command": ["sleep", "3"]}}},
        }
        addresses = {}
        for name, replicas in {"web": 3, "vault": 1}.items():
            api.apply(_deployment(name, replicas, _SERVE, **serving))
            service = api.apply(
                new("Service", name, "shop", spec={"selector": {"app": name}, "ports": [{"port": 8080}]})
            )
            addresses[name] = f"{name}={service['spec']['clusterIP']}"
        budget = {"minAvailable": 2, "selector": {"matchLabels": {"app": "web"}}}
        api.apply(new("PodDisruptionBudget", "web", "shop", spec=budget))
        allowed = {
            "web": [{"from": [{"podSelector": {"matchLabels": {"app": "client"}}}], "ports": [{"port": 8080}]}],
            "vault": [],
        }
        for name, rules in allowed.items() if guarded else ():
            api.apply(
                new(
                    "NetworkPolicy",
                    name,
                    "shop",
                    spec={"podSelector": {"matchLabels": {"app": name}}, "ingress": rules},
                )
            )
        self.await_ready()
        api.apply(_deployment("client", 2, _CALL.format(name="client", targets=addresses["web"], limit=3)))
        if guarded:
            api.apply(
                _deployment("intruder", 2, _CALL.format(name="intruder", targets=" ".join(addresses.values()), limit=1))
            )
        self.await_ready()
        wait_for(lambda: self.counts()["client web answered"], "the first calls")

    def await_ready(self) -> None:
        def is_ready(obj: Object) -> bool:
            return bool(obj["status"].get("readyReplicas") == obj["spec"]["replicas"])

        wait_for(lambda: all(map(is_ready, self._nodes.api.list("Deployment", "shop"))), "the shop")

    def counts(self) -> Counter[str]:
        """Since the last time, by `<caller> <target> <answered or failed>`."""
        take = "cd /var/log/containers; if [ -e shop ]; then mv shop taken; cat taken; fi"
        return Counter(line for node in NODES for line in self._nodes.run(node, "sh", "-c", take).splitlines())
