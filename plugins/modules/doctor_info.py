# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
from __future__ import annotations

DOCUMENTATION = """
module: doctor_info
short_description: Diagnose a cluster's pod network
description:
  - Does what the playbook C(podnet.cni.doctor) does without repairs, and gives its report as the task's result.
  - It writes nothing, to the cluster or to an output file. No finding fails it, but an unreadable cluster does.
  - It runs on the controller, and reads the play's variables. For a bastion, give the task C(delegate_to).
author: The podnet.cni maintainers (!UNKNOWN)
extends_documentation_fragment: podnet.cni.variables
"""

EXAMPLES = """
- name: Diagnose the cluster that the play's variables name
  podnet.cni.doctor_info:
  register: doctor

- name: Patch the nodes only if the network is healthy
  ansible.builtin.assert:
    that: doctor.verdict == 'healthy'
    fail_msg: "{{ doctor.findings | map(attribute='summary') | join('; ') }}"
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
verdict:
  description: V(healthy), V(attention), V(incomplete) or V(broken).
  type: str
  returned: success
"""
