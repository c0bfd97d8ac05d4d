"""Stand-ins for Antrea's agent and controller, with a Linux bridge and VXLAN where Antrea has Open vSwitch and Geneve.

The agent routes only the nodes' ranges, masquerades all else, and enforces Kubernetes' ingress policy for its own pods.
The controller answers for Antrea's APIs and webhooks. Neither knows Antrea's own policies.
"""

from __future__ import annotations

import base64
import http.server
import json
import ssl
import sys
import threading
from ipaddress import IPv4Network
from pathlib import Path
from typing import Any

from .cluster import Api, address_of, node_name, reconcile_forever, write_whole
from .network import VXLAN_OVERHEAD, End, Hop, Network, Tunnel, build, interface_mtu, load_chain, mac
from .policy import ingress_rules


class _Answers(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        resource = {"name": "infos", "singularName": "info", "kind": "Info", "namespaced": False, "verbs": ["get"]}
        listing = {"kind": "APIResourceList", "apiVersion": "v1", "resources": [resource]}
        is_known = self.path.count("/") == 3 or self.path in ("/livez", "/readyz")
        self._send(200 if is_known else 404, listing | {"groupVersion": self.path.removeprefix("/apis/")})

    def do_POST(self) -> None:
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self._send(200, {**review, "response": {"uid": review["request"]["uid"], "allowed": True}})

    def _send(self, status: int, body: Any) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_: Any) -> None:
        pass


def _server(port: int) -> http.server.HTTPServer:
    context, server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), http.server.ThreadingHTTPServer(("", port), _Answers)
    context.load_cert_chain("/antrea/tls.crt", "/antrea/tls.key")
    server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    return server


def controller() -> None:
    api, bundle = Api(), base64.b64encode(Path("/antrea/ca.crt").read_bytes()).decode()
    hooks = (f"admissionregistration.k8s.io/v1/{kind}webhookconfigurations" for kind in ("mutating", "validating"))
    for collection in ("apiregistration.k8s.io/v1/apiservices", *hooks):
        for obj in api.items(f"/apis/{collection}?labelSelector=app%3Dantrea"):
            for client in [hook["clientConfig"] for hook in obj.get("webhooks", [])] or [obj["spec"]]:
                client["caBundle"] = bundle
            api.send("PUT", f"/apis/{collection}/{obj['metadata']['name']}", obj)
    _server(10349).serve_forever()


def agent() -> None:
    api, built, loaded = Api(), None, None
    tunnel = Tunnel("genev_sys_6081", 6081, 6081, interface_mtu("eth0") - VXLAN_OVERHEAD)

    def reconcile() -> None:
        nonlocal built, loaded
        nodes = {node["metadata"]["name"]: node for node in api.items("/api/v1/nodes") if "podCIDR" in node["spec"]}
        ranges = {name: IPv4Network(node["spec"]["podCIDR"]) for name, node in nodes.items()}
        ends = {
            name: End(address_of(node), str(ranges[name][1]), mac(address_of(node))) for name, node in nodes.items()
        }
        hops = tuple(Hop(ranges[name], ends[name]) for name in nodes if name != node_name())
        own = ranges[node_name()]
        network = Network("eth0", ends[node_name()], hops, tunnel, (own,), tuple(ranges.values()))
        if network != built:
            build(network, "ANTREA-POSTROUTING")
            write_whole(Path("/var/run/antrea/subnet.env"), f"SUBNET={own}\nMTU={tunnel.mtu}\n")
        policies = api.items("/apis/networking.k8s.io/v1/networkpolicies")
        rules = ingress_rules("ANTREA-FORWARD", policies, api.items("/api/v1/pods") if policies else [], [own])
        if rules != loaded:
            load_chain("filter", "FORWARD", "ANTREA-FORWARD", rules)
        if not built:
            threading.Thread(target=_server(10350).serve_forever, daemon=True).start()
        built, loaded = network, rules

    reconcile_forever(reconcile, None)


if __name__ == "__main__":
    {"agent": agent, "controller": controller}[sys.argv[1]]()
