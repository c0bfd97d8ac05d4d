# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
from __future__ import annotations

DOCUMENTATION = """
name: clusters
short_description: A management cluster's Clusters as hosts, and their nodes
description:
  - Each Cluster API Cluster becomes the host C(<name>.<namespace>) in the group C(cni_clusters), which the
    collection's playbooks run on. Clusters that are being deleted are left out.
  - A cluster is also in C(cni_namespace_<namespace>), C(cni_class_<ClusterClass>), C(cni_bundled_<CNI>) (the CNI that
    the distribution installs, such as C(none) or C(antrea)), and C(cni_with_windows) or C(cni_linux_only).
  - The host variable C(cni_cluster) has C(name), C(namespace), C(labels), C(phase), C(kind), C(class_name), C(cni),
    C(windows), C(management), C(kubernetes_version), C(pod_cidrs), C(service_cidrs) and C(error).
  - Only the management cluster is contacted. No kubeconfig Secret is read, and neither the hosts' variables nor the
    cache hold a credential.
author: The podnet.cni maintainers (!UNKNOWN)
extends_documentation_fragment:
  - ansible.builtin.constructed
  - ansible.builtin.inventory_cache
options:
  plugin:
    description: Marks the YAML file as this plugin's.
    type: str
    required: true
    choices: [podnet.cni.clusters]
  kubeconfig:
    description:
      - The path of the management cluster's kubeconfig, relative to the inventory file.
      - Default is the C(K8S_AUTH_*) variables, then E(KUBECONFIG), then C(~/.kube/config). The playbooks then take the
        management cluster from their own environment in the same way.
    type: str
  context:
    description: The kubeconfig's context to use.
    type: str
  namespaces:
    description: The namespaces to list. Default is all of them.
    type: list
    elements: str
    default: []
  label_selector:
    description: A Kubernetes label selector for the Clusters, such as C(env=prod,tier!=edge).
    type: str
  include_management:
    description: Whether to list the Cluster that is the management cluster itself.
    type: bool
    default: false
  nodes:
    description:
      - Whether to add each Machine that has joined as the host C(<node>.<cluster's host>), in C(cni_linux_nodes) or
        C(cni_windows_nodes). C(cni_cluster_host) and C(cni_node_name) tie it to its own cluster.
      - O(compose), O(groups) and O(keyed_groups) apply to clusters only.
    type: bool
    default: false
  suffix:
    description: Text that ends each cluster's host name, to keep the clusters of two management clusters apart.
    type: str
    default: ""
"""

EXAMPLES = """
# clusters.yml
plugin: podnet.cni.clusters
kubeconfig: management.kubeconfig
label_selector: env in (staging, prod)
nodes: true
compose:
  calico_version: cni_cluster.labels['example.com/calico'] | default('')
keyed_groups:
  - key: cni_cluster.labels.env
    prefix: env
"""

import hashlib
import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ansible import constants
from ansible.errors import AnsibleParserError
from ansible.plugins.inventory import BaseInventoryPlugin, Cacheable, Constructable

from ..plugin_utils.entry import bytecode  # noqa: F401  (first, so that it serves the rest)

# isort: split
from ..plugin_utils.base.errors import CniError
from ..plugin_utils.base.objects import Object
from ..plugin_utils.base.redact import scrub
from ..plugin_utils.engine.task import Task
from ..plugin_utils.entry.action import plain
from ..plugin_utils.kube.credentials import ROUTE_OPTIONS, auth_options
from ..plugin_utils.operations.fleet.listing import list_clusters


class InventoryModule(BaseInventoryPlugin, Constructable, Cacheable):
    NAME = "podnet.cni.clusters"

    def verify_file(self, path: str) -> bool:
        return super().verify_file(path) and path.endswith((".yml", ".yaml"))

    def parse(self, inventory: Any, loader: Any, path: str, cache: bool = True) -> None:
        super().parse(inventory, loader, path, cache)
        # First, so that the playbooks do not fall back on localhost when the rest fails.
        inventory.add_group("cni_clusters")
        try:
            self._refuse_unknown(self._read_config_data(path))
            kubeconfig = plain(self.get_option("kubeconfig"))
            if kubeconfig and "\n" in kubeconfig:
                raise CniError("kubeconfig must be a file's path, so that no credential reaches the hosts' variables.")
            if kubeconfig:
                kubeconfig = os.path.abspath(Path(path).parent / os.path.expanduser(kubeconfig))
            records = self._records(path, kubeconfig, cache)
            for record in records:
                if self.get_option("include_management") or not record["cluster"]["management"]:
                    self._add_nodes(self._add_cluster(record["cluster"], kubeconfig), record["nodes"])
        except CniError as error:
            raise AnsibleParserError(f"{path}: {scrub(str(error))}") from None

    def _refuse_unknown(self, given: Object) -> None:
        """A misspelt `label_selector` would select every cluster."""
        for key in map(str, given):
            if not self.has_option(key):
                near = get_close_matches(key, self.get_options(), 1)
                raise CniError(f"There is no option {key}." + (f" Did you mean {near[0]}?" if near else ""))

    def _records(self, path: str, kubeconfig: str | None, may_read_cache: bool) -> list[Object]:
        options = auth_options({}, os.environ)
        if kubeconfig:
            options = {"kubeconfig": kubeconfig, **{key: options[key] for key in ROUTE_OPTIONS if key in options}}
        if context := plain(self.get_option("context")):
            options["context"] = context
        api = Task(lambda _name: None, Path(constants.DEFAULT_LOCAL_TMP)).api(options)
        query = [plain(self.get_option(name)) for name in ("namespaces", "label_selector", "nodes")]
        if not self.get_option("cache"):
            return list_clusters(api, *query)
        key = f"{self.get_cache_key(path)}_{hashlib.sha256(repr([api.server, query]).encode()).hexdigest()[:12]}"
        records = self._cache.get(key) if may_read_cache else None
        if records is None:
            records = self._cache[key] = list_clusters(api, *query)
        return list(plain(records))

    def _add_cluster(self, cluster: Object, kubeconfig: str | None) -> str:
        host = f"{cluster['name']}.{cluster['namespace']}{self.get_option('suffix')}"
        if host in self.inventory.hosts and "cni_cluster" in self.inventory.hosts[host].vars:
            raise CniError(f"Another inventory source has listed {host} already. Give one of the two a `suffix`.")
        variables = {
            "ansible_connection": "local",
            "cni_cluster": cluster,
            "cni_cluster_name": cluster["name"],
            "cni_cluster_namespace": cluster["namespace"],
            "cni_management_kubeconfig": kubeconfig or "environment",
            "cni_management_context": plain(self.get_option("context")) or "",
        }
        groups = ["cni_clusters", f"cni_namespace_{cluster['namespace']}"]
        if cluster["error"]:
            self.display.warning(f"{host} is in no group by class, CNI or Windows: {cluster['error']}")
        else:
            groups += [f"cni_bundled_{cluster['cni']}", "cni_with_windows" if cluster["windows"] else "cni_linux_only"]
            groups += [f"cni_class_{cluster['class_name']}"] if cluster["class_name"] else []
        self._add(host, groups, variables)

        strict = self.get_option("strict")
        self._set_composite_vars(self.get_option("compose"), variables, host, strict=strict)
        self._add_host_to_composed_groups(self.get_option("groups"), variables, host, strict=strict)
        self._add_host_to_keyed_groups(self.get_option("keyed_groups"), variables, host, strict=strict)
        return host

    def _add_nodes(self, cluster_host: str, nodes: list[Object]) -> None:
        for node in nodes:
            self._add(
                f"{node['name']}.{cluster_host}",
                ["cni_windows_nodes" if node["windows"] else "cni_linux_nodes"],
                {"ansible_host": node["address"], "cni_cluster_host": cluster_host, "cni_node_name": node["name"]},
            )

    def _add(self, host: str, groups: list[str], variables: Object) -> None:
        for group in groups:
            self.inventory.add_host(host, self.inventory.add_group(re.sub(r"\W", "_", group, flags=re.ASCII)))
        for name, value in variables.items():
            self.inventory.set_variable(host, name, value)
