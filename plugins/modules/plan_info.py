# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
from __future__ import annotations

DOCUMENTATION = """
module: plan_info
short_description: Find out what install would change, and what stands in its way
description:
  - Does what the playbook C(podnet.cni.plan) does, and gives its report as the task's result.
  - It writes nothing, to the cluster or to an output file. No finding fails it, but an unreadable cluster does.
  - It runs on the controller, and reads the play's variables. For a bastion, give the task C(delegate_to).
author: The podnet.cni maintainers (!UNKNOWN)
extends_documentation_fragment: podnet.cni.variables
"""

EXAMPLES = """
- name: Plan an upgrade
  podnet.cni.plan_info:
    variables:
      cni_kubeconfig: ~/.kube/blue
      calico_version: v3.32.1
  register: plan

- name: Go on only if it is safe, and there is something to do
  ansible.builtin.include_role:
    name: change_request
  when: plan.errors == [] and plan.pending != []
"""

RETURN = """
report:
  description: The whole report, as C(cni_report_file) would hold it.
  type: dict
  returned: success
findings:
  description: The report's findings, each with id, severity, summary, evidence, remedy and nodes.
  type: list
  elements: dict
  returned: success
errors:
  description: The ids of the findings that are errors.
  type: list
  elements: str
  returned: success
pending:
  description: The changes that C(install) would make, each with action, kind, namespace and name. Empty after an error.
  type: list
  elements: dict
  returned: success
"""
