"""What is known of a cluster from its description, whichever format that came in."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True)
class MachinePool:
    """Machines of one shape: the control plane, or a group of workers."""

    name: str
    replicas: int | None = None
    windows: bool = False
    os_image_selector: str | None = None
    # The pool's class within the ClusterClass.
    class_name: str | None = None


@dataclass(frozen=True)
class Proxy:
    """The nodes' HTTP proxy. The URLs carry no credentials; `no_proxy` includes what the distribution adds."""

    http: str | None = None
    https: str | None = None
    no_proxy: tuple[str, ...] = ()


@dataclass(frozen=True)
class RewrittenCidr:
    """A range that was written with host bits, or as IPv6 text that is not canonical."""

    field: str
    written: str
    canonical: str


@dataclass(frozen=True)
class NetworkOptions:
    """Settings for the CNI that the description itself carries, as RKE1's `network` section does."""

    backend: str | None = None
    port: int | None = None
    vni: int | None = None
    interface: str | None = None
    mtu: int | None = None


@dataclass(frozen=True)
class ClusterFacts:
    """Effective values: CIDRs are canonical and the distribution's defaults are filled in."""

    # tkg-cluster, vks-cluster, capi-cluster, tkc, tanzu-config, rke1, rke2, k3s, kubeadm, kubespray, kind, microk8s,
    # or running
    kind: str
    # For messages: a file's path, or the object that was read.
    source: str
    name: str | None = None
    namespace: str | None = None
    pod_cidrs: tuple[str, ...] = ()
    service_cidrs: tuple[str, ...] = ()
    rewritten_cidrs: tuple[RewrittenCidr, ...] = ()
    # Names of the fields here that hold a default and not something the description says.
    defaulted: frozenset[str] = frozenset()
    # The CNI that the distribution will really install; "none" where it installs none.
    cni: str = "none"
    cni_reason: str = ""
    # host:port, with an IPv6 host in brackets.
    api_endpoint: str | None = None
    dns_address: str | None = None
    service_domain: str = "cluster.local"
    kubernetes_version: str | None = None
    tkr_name: str | None = None
    # Where the distribution's own images come from.
    registry: str | None = None
    proxy: Proxy | None = None
    management: bool = False
    windows: bool = False
    control_plane: MachinePool | None = None
    pools: tuple[MachinePool, ...] = ()
    node_addresses: tuple[str, ...] = ()
    # A key of `platforms.PLATFORMS`, where one is known.
    platform: str | None = None
    # None where the description does not tell.
    allocates_node_cidrs: bool | None = None
    node_mask_ipv4: int = 24
    node_mask_ipv6: int = 64
    # Seconds that a node may stay NotReady before a declared or built-in MachineHealthCheck replaces it.
    unready_timeout: int | None = None
    network: NetworkOptions = field(default_factory=NetworkOptions)
    # Of Cluster API's Cluster, such as v1beta1.
    api_version: str | None = None
    # The ClusterClass, and its namespace where that is not the Cluster's.
    class_name: str | None = None
    class_namespace: str | None = None
    # Whether Tanzu's webhook has admitted the Cluster, and so has already chosen its OS images.
    images_resolved: bool = False
    # ${NAME} placeholders without a value, in fields that could be left unknown.
    unresolved: tuple[str, ...] = ()
