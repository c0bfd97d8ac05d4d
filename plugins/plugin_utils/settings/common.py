"""The collection-wide `cni_*` variables."""

from __future__ import annotations

from typing import Any

from . import kinds
from .base import PLANNERS, Settings, option

PLANNING_ROLES = (*PLANNERS, "tigera_operator", "calico", "kube_proxy_windows", "windows_hns", "flannel", "canal")
CLUSTER_ROLES = (*PLANNING_ROLES, "tkg_cluster", "verify", "doctor", "uninstall", "rollback", "node_checks")


class Target(Settings):
    """Which cluster, and how to reach it."""

    ROLES = (*CLUSTER_ROLES, "mirror")

    cni_cluster_file: str | None = option(
        kinds.PATH, "A file that describes the cluster, such as a Cluster manifest; or kubespray's inventory folder."
    )
    cni_cluster_vars: dict[str, str] | None = option(kinds.STRING_MAP, "Values for the file's ${NAME} placeholders.")
    cni_cluster_name: str | None = option(
        kinds.TEXT, "The cluster's name. It is needed where a file or a management cluster has several."
    )
    cni_cluster_namespace: str | None = option(kinds.OBJECT_NAME, "The Cluster's namespace.")
    cni_management_kubeconfig: Any = option(
        kinds.KUBECONFIG,
        "The management cluster's kubeconfig, with which the Cluster and its kubeconfig Secret are read. With the "
        "word `environment`, K8S_AUTH_*, KUBECONFIG or ~/.kube/config is taken to be the management cluster's.",
    )
    cni_management_context: str | None = option(kinds.TEXT, "The context to use in cni_management_kubeconfig.")
    cni_kubeconfig: Any = option(
        kinds.KUBECONFIG,
        "The workload cluster's kubeconfig. When unset, the first of these is used: the management cluster's Secret, "
        "K8S_AUTH_*, KUBECONFIG, ~/.kube/config.",
    )
    cni_context: str | None = option(kinds.TEXT, "The context to use in the workload cluster's kubeconfig.")
    cni_auth: dict[str, Any] | None = option(
        kinds.DICTIONARY, "kubernetes.core's auth options for the workload cluster, such as host, api_key and proxy."
    )
    cni_delegate_to: str | None = option(kinds.TEXT, "An inventory host that makes the API calls: a bastion.")
    cni_offline: bool = option(
        kinds.BOOLEAN, "Whether `plan` uses the description alone, whatever credentials there are.", False
    )
    cni_request_timeout: int = option(kinds.SECONDS, "Seconds that one API call may take.", 30)


class RunOptions(Settings):
    """How a run waits, stops and reports."""

    ROLES = (*CLUSTER_ROLES, "mirror")

    cni_wait: bool = option(
        kinds.BOOLEAN,
        "Whether to wait for each rollout. If false, everything is applied in order, and only CRDs are waited for.",
        True,
    )
    cni_timeout: int = option(kinds.SECONDS, "Seconds that each wait may take.", 600)
    cni_ignore: tuple[str, ...] = option(kinds.STRINGS, "The ids of error findings that are not to stop the run.", ())
    cni_lease_seconds: int = option(
        kinds.integer(5, 3600), "How long a killed run keeps other machines' runs from changing the cluster.", 120
    )
    cni_report_file: str | None = option(kinds.PATH, "Where to write the JSON report, after a failure too.")


class Network(Settings):
    """What the pod network should be, whichever provider makes it."""

    ROLES = (*PLANNING_ROLES, "mirror")

    cni_provider: str = option(kinds.choice("calico", "canal", "flannel"), "The CNI to install.", "calico")
    cni_pod_cidrs: tuple[str, ...] = option(kinds.STRINGS, "The pods' ranges. When unset they are the cluster's.", ())
    cni_service_cidrs: tuple[str, ...] = option(
        kinds.STRINGS, "The Services' ranges. When unset they are the cluster's.", ()
    )
    cni_dns_address: str | None = option(
        kinds.TEXT,
        "The address of the cluster's DNS Service, for Windows. When unset it is the live one, or else the tenth of "
        "the service range.",
    )
    cni_api_endpoint: str | None = option(
        kinds.TEXT,
        "The API's host:port as nodes reach it, for Windows. When unset it is the live one, the Cluster's, or that of "
        "kubeadm-config.",
    )
    cni_windows: bool | None = option(
        kinds.BOOLEAN,
        "Whether to plan for Windows nodes. When unset, it is whether the Cluster or the live nodes have any.",
    )
    cni_exact: bool = option(
        kinds.BOOLEAN,
        "Whether the variables and defaults are the whole truth, so that what they do not set is undone. It never "
        "drops a pool or changes the release.",
        False,
    )
    cni_render_dir: str | None = option(kinds.PATH, "A folder to write the rendered objects to, Secrets left out.")


class Registries(Settings):
    """Where images come from."""

    ROLES = (*PLANNING_ROLES, "mirror", "verify")

    cni_registry: str | None = option(
        kinds.REGISTRY, "A registry or pull-through proxy, path allowed, for every image but the operator's."
    )
    cni_registry_map: dict[str, str] | None = option(
        kinds.REGISTRY_MAP, "A destination for each source registry. It wins over cni_registry."
    )
    cni_registry_username: str | None = option(
        kinds.SECRET, "The user for your registry. With the password, it makes a pull secret that the pods use."
    )
    cni_registry_password: str | None = option(kinds.SECRET, "The password or token of cni_registry_username.")


class Downloads(Settings):
    """Where upstream's manifests come from."""

    ROLES = (*PLANNING_ROLES, "mirror", "uninstall")

    cni_manifest_source: str | None = option(
        kinds.SECRET,
        "A folder or base URL laid out as <calico or flannel>/<version>/<file>. When unset, manifests come from "
        "upstream.",
    )
    cni_cache_dir: str | None = option(
        kinds.PATH, "The folder in which manifests are cached.", usual="~/.cache/podnet.cni"
    )
    cni_download_proxy: str | None = option(
        kinds.SECRET, "An HTTP proxy for downloads. When unset, HTTPS_PROXY applies."
    )
    cni_download_ca_cert: str | None = option(kinds.PATH, "A file of CAs to trust for downloads, beside the system's.")


class OwnFiles(Settings):
    """Templates and tasks of your own."""

    ROLES = (*CLUSTER_ROLES, "mirror")

    cni_template_dir: str | None = option(
        kinds.PATH, "A folder that is searched before the roles' own templates, by file name."
    )
    cni_tasks_before: dict[str, str] | None = option(
        kinds.STRING_MAP, "For a role's name, a task file of yours to run before that role."
    )
    cni_tasks_after: dict[str, str] | None = option(
        kinds.STRING_MAP, "For a role's name, a task file of yours to run after that role has succeeded."
    )


class Install(Settings):
    """What the playbooks `install` and `plan` do besides."""

    ROLES = ("preflight",)

    cni_verify: bool = option(kinds.BOOLEAN, "Whether `install` ends by proving traffic, as `verify` does.", False)
    cni_fail_on_drift: bool = option(kinds.BOOLEAN, "Whether `plan` fails if `install` would change anything.", False)
