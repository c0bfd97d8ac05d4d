# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
from __future__ import annotations

DOCUMENTATION = """
module: _close
short_description: Close the run of a podnet.cni playbook (private)
description:
  - Private to this collection, and may change in any release.
  - It shows the fleet's table, and fails for a cluster that failed or was not started.
author: The podnet.cni maintainers (!UNKNOWN)
options:
  speaker:
    description: The host whose task shows the table.
    type: str
    required: true
"""

EXAMPLES = """
- name: Run a playbook, which ends with this action
  ansible.builtin.import_playbook: podnet.cni.plan
"""
