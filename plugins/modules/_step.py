# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
from __future__ import annotations

DOCUMENTATION = """
module: _step
short_description: Run one step of a podnet.cni role (private)
description:
  - Private to this collection, and may change in any release. Use the roles and playbooks.
  - It runs on the controller, and takes its settings from the play's variables.
author: The podnet.cni maintainers (!UNKNOWN)
options:
  name:
    description: The step.
    type: str
    required: true
  provider:
    description: The provider that the calling role stands for, in place of C(cni_provider).
    type: str
  inputs:
    description: Values that the role hands to the step.
    type: dict
"""

EXAMPLES = """
- name: Check the plan, which runs this action
  ansible.builtin.import_role:
    name: podnet.cni.preflight
"""

RETURN = """
report:
  description: The report, once it is complete.
  type: dict
  returned: from a role used alone, and from a playbook's last step
"""
