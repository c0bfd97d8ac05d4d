"""A real etcd and API server, and on request the real controller manager and scheduler, on free loopback ports."""

from __future__ import annotations

import base64
import ipaddress
import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import urllib3

from tests.lab import audit
from tests.lab.client import ApiError, Client
from tests.lab.pki import Authority
from tests.lab.process import Process, free_port, wait_for
from tests.lab.programs import kubernetes_bin
from tests.lab.watching import Cache

Flags = Mapping[str, object]

# `admin` and `admin2` are for the product alone, so that the audit log shows what it did. `nobody` has no rights
# until a test binds a role to it. There is also `certificate`, an administrator with a client certificate.
MASTERS = ("admin", "admin2", "lab", "stand-in", "system:kube-controller-manager", "system:kube-scheduler")
# No node lifecycle controller: it would declare the Node objects dead, as no real kubelet renews their leases.
CONTROLLERS = (
    "clusterrole-aggregation,daemonset,deployment,disruption,endpoint,endpointslice,garbagecollector,job,namespace,"
    "nodeipam,podgc,replicaset,root-ca-cert-publisher,serviceaccount"
)


class ControlPlane:
    """Flags are `{"name-without-dashes": value}` and replace the lab's own; None drops one.

    With `cluster_cidr` the controller manager gives each node a range, of size `node_mask` if that is given.
    `address` is where the API server listens, and `wrapper` is put before each server's command line.
    """

    def __init__(
        self,
        folder: Path,
        *,
        controllers: bool = False,
        service_cidr: str = "100.64.0.0/13",
        cluster_cidr: str = "",
        node_mask: int | None = None,
        version: str | None = None,
        address: str = "127.0.0.1",
        port: int | None = None,
        hosts: Sequence[str] = (),
        wrapper: Sequence[str] = (),
        apiserver_flags: Flags | None = None,
        controller_flags: Flags | None = None,
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.address, self.service_cidr = folder, address, service_cidr
        self.bin = kubernetes_bin(version)
        self.port = port or free_port()
        self.url = f"https://{address}:{self.port}"
        self.authority = Authority(folder / "pki")
        self.tokens = {user: secrets.token_hex(16) for user in (*MASTERS, "nobody")}
        self.api = self.client("lab")
        self.audit = audit.Audit(folder / "audit.log", self.api)
        self.cache = Cache(self.client("stand-in"))
        self.processes: dict[str, Process] = {}
        self._wrapper, self.etcd_url = wrapper, f"http://127.0.0.1:{free_port()}"
        self._apiserver_flags = {**self._configure_apiserver(hosts, controllers), **(apiserver_flags or {})}
        self._controller_flags: Flags | None = None
        if controllers:
            ranges = {"allocate-node-cidrs": "true", "cluster-cidr": cluster_cidr, "node-cidr-mask-size": node_mask}
            self._controller_flags = {**(ranges if cluster_cidr else {}), **(controller_flags or {})}

    def __enter__(self) -> ControlPlane:
        try:
            self._start_etcd()
            self.start_apiserver()
            if self._controller_flags is not None:
                self._start_controllers(self._controller_flags)
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self.cache.stop()
        while self.processes:
            self.processes.popitem()[1].stop()

    def start_apiserver(self) -> None:
        """Also after `stop_apiserver`: it returns on the same port with the same data."""
        self._run("kube-apiserver", self._apiserver_flags)
        self._wait(lambda: self.api.request("GET", "/readyz") and self.api.get("Namespace", "default"), "the API")

    def stop_apiserver(self) -> None:
        self.processes.pop("kube-apiserver").stop()

    def client(self, user: str, manager: str = "") -> Client:
        return Client(self.url, self.authority.cert, self.tokens[user], manager or user)

    def kubeconfig(self, user: str = "admin", *, server: str = "", token: str = "") -> Path:
        """A self-contained kubeconfig file. `server` and `token` replace the real ones: a proxy, a wrong token."""
        if user == "certificate":
            cert, key = self.authority.issue(user, groups=["system:masters"])
            credentials = {"client-certificate-data": _base64(cert), "client-key-data": _base64(key)}
        else:
            credentials = {"token": token or self.tokens[user]}
        cluster = {"server": server or self.url, "certificate-authority-data": _base64(self.authority.cert)}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "lab", "cluster": cluster}],
            "users": [{"name": user, "user": credentials}],
            "contexts": [{"name": "lab", "context": {"cluster": "lab", "user": user}}],
            "current-context": "lab",
        }
        variant = f"-{secrets.token_hex(3)}" if server or token else ""
        file = self.folder / f"{user.replace(':', '-')}{variant}.kubeconfig"
        if not file.exists():
            file.write_text(json.dumps(config, indent=1))
        return file

    def _configure_apiserver(self, hosts: Sequence[str], controllers: bool) -> Flags:
        service_ip = str(ipaddress.ip_network(self.service_cidr.split(",")[0])[1])
        names = ["127.0.0.1", "localhost", "kubernetes.default.svc", self.address, service_ip, *hosts]
        cert, key = self.authority.issue("kube-apiserver", names)
        _, signing_key = self.authority.issue("service-accounts")
        front_proxy = Authority(self.folder / "pki", "front-proxy-ca")
        proxy_cert, proxy_key = front_proxy.issue("front-proxy-client")
        tokens, policy = self.folder / "tokens.csv", self.folder / "audit-policy.json"
        tokens.write_text(
            "".join(
                f"{token},{user},{user},{'system:masters' if user in MASTERS else 'nobody'}\n"
                for user, token in self.tokens.items()
            )
        )
        policy.write_text(json.dumps(audit.POLICY))
        return {
            "etcd-servers": self.etcd_url,
            "bind-address": self.address,
            "advertise-address": self.address,
            "secure-port": self.port,
            "tls-cert-file": cert,
            "tls-private-key-file": key,
            "client-ca-file": self.authority.cert,
            "token-auth-file": tokens,
            # As kubeadm sets them, for aggregated APIs such as Calico's.
            "requestheader-client-ca-file": front_proxy.cert,
            "requestheader-allowed-names": "front-proxy-client",
            "requestheader-username-headers": "X-Remote-User",
            "requestheader-group-headers": "X-Remote-Group",
            "requestheader-extra-headers-prefix": "X-Remote-Extra-",
            "proxy-client-cert-file": proxy_cert,
            "proxy-client-key-file": proxy_key,
            "authorization-mode": "Node,RBAC",
            "service-account-issuer": "https://kubernetes.default.svc",
            "service-account-key-file": signing_key,
            "service-account-signing-key-file": signing_key,
            "service-cluster-ip-range": self.service_cidr,
            "endpoint-reconciler-type": "none",
            "allow-privileged": "true",
            # Pods need their namespace's default ServiceAccount, which only the controller manager creates.
            "disable-admission-plugins": None if controllers else "ServiceAccount",
            # No Node has such an address, so a request for logs never dials a placeholder address.
            "kubelet-preferred-address-types": "ExternalDNS",
            "audit-policy-file": policy,
            "audit-log-path": self.folder / "audit.log",
            "audit-log-maxsize": 100_000,
            "profiling": "false",
        }

    def _start_etcd(self) -> None:
        peer = f"http://127.0.0.1:{free_port()}"
        flags = {
            "data-dir": self.folder / "etcd",
            "listen-client-urls": self.etcd_url,
            "advertise-client-urls": self.etcd_url,
            "listen-peer-urls": peer,
            "initial-advertise-peer-urls": peer,
            "initial-cluster": f"default={peer}",
            "unsafe-no-fsync": "true",
            "log-level": "warn",
        }
        self._run("etcd", flags)

    def _start_controllers(self, flags: Flags) -> None:
        common = {"secure-port": 0, "leader-elect": "false", "kube-api-qps": 200, "kube-api-burst": 400}
        self._run("kube-scheduler", {**common, "kubeconfig": self.kubeconfig("system:kube-scheduler")})
        own = {
            "kubeconfig": self.kubeconfig("system:kube-controller-manager"),
            "controllers": CONTROLLERS,
            "root-ca-file": self.authority.cert,
            "service-cluster-ip-range": self.service_cidr,
        }
        self._run("kube-controller-manager", {**common, **own, **flags})
        self._wait(lambda: self.api.get("ServiceAccount", "default", "default"), "the controller manager")

    def _run(self, program: str, flags: Flags) -> None:
        words = [f"--{name}={value}" for name, value in flags.items() if value is not None]
        # Short-lived servers: trade memory for less time in the garbage collector.
        env = {"GOGC": "300"}
        command = [*self._wrapper, self.bin / program, *words]
        self.processes[program] = Process(command, self.folder / f"{program}.log", env)

    def _wait(self, probe: Callable[[], object], what: str) -> None:
        def answered() -> bool:
            for process in self.processes.values():
                process.check()
            try:
                return bool(probe())
            except (ApiError, urllib3.exceptions.HTTPError):
                return False

        wait_for(answered, what, timeout=300)


def _base64(file: Path) -> str:
    return base64.b64encode(file.read_bytes()).decode()
