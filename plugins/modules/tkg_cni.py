# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
from __future__ import annotations

DOCUMENTATION = """
module: tkg_cni
short_description: Rewrite a TKG cluster's file so that TKG installs no CNI
description:
  - In a Cluster file, sets the C(cni) variable to V(none), and creates or amends the ClusterBootstrap before the
    Cluster. The variable alone does not stop Antrea.
  - In a flat tanzu config, sets C(CNI) to V(none).
  - Every other line stays byte for byte. The write is atomic and keeps the file's mode and encoding.
  - Refuses a cluster that already runs a managed CNI, and a vSphere Supervisor's cluster with Windows workers.
author: The podnet.cni maintainers (!UNKNOWN)
extends_documentation_fragment:
  - podnet.cni.description
options:
  src:
    description: The file, as C(tanzu cluster create --dry-run) writes it, or a flat config.
    type: path
    required: true
    aliases: [path]
  dest:
    description: Where to write, on the controller. Default is O(src).
    type: path
  tkr_name:
    description:
      - The exact name of the release, as C(kubectl get tkr) lists it.
      - Default is the Cluster's label C(run.tanzu.vmware.com/tkr), then C(spec.topology.version) if it is complete.
    type: str
  backup:
    description: Keep what is overwritten beside it, under a name that ends in the time and C(.bak).
    type: bool
    default: true
  kubeconfig:
    description:
      - The management cluster's kubeconfig, as a path or a dictionary, to check that the cluster does not exist yet.
      - Without it no cluster is contacted.
    type: raw
  context:
    description: The context to use in O(kubeconfig).
    type: str
attributes:
  check_mode:
    description: It works out the change and writes nothing.
    support: full
  diff_mode:
    description: The diff hides comments, and all values but names and what is edited.
    support: full
  idempotent:
    description: A second run changes nothing.
    support: full
seealso:
  - module: podnet.cni.cluster_info
"""

EXAMPLES = """
- name: Turn Antrea off, in place
  podnet.cni.tkg_cni:
    src: cluster.yaml

- name: Write a copy, naming the release
  podnet.cni.tkg_cni:
    src: cluster.yaml
    dest: cluster-without-cni.yaml
    tkr_name: v1.26.5---vmware.2-tkg.1
"""

RETURN = """
dest:
  description: The file that was written, or needed no change.
  type: str
  returned: success
backup_file:
  description: The copy of what was overwritten.
  type: str
  returned: when a file was overwritten and O(backup) is true
cluster:
  description: The cluster as the new file describes it, in the shape that M(podnet.cni.cluster_info) returns.
  type: dict
  returned: success
findings:
  description: Why the cluster was refused, each with C(id), C(severity), C(summary), C(evidence) and C(remedy).
  type: list
  elements: dict
  returned: when the cluster was refused
"""
