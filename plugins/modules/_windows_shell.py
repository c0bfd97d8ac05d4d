# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
from __future__ import annotations

DOCUMENTATION = """
module: _windows_shell
short_description: Run one of the role windows_hns's scripts on a node (private)
description:
  - Private to this collection, and may change in any release. Use the role C(windows_hns).
  - It calls C(ansible.windows.win_shell) on the delegated host, outlasts a dropped connection, and reads the node back.
author: The podnet.cni maintainers (!UNKNOWN)
options:
  order:
    description: The script, its values, and what to inspect afterwards.
    type: dict
    required: true
"""

EXAMPLES = """
- name: Bring the Windows nodes up, which runs this action
  ansible.builtin.import_role:
    name: podnet.cni.windows_hns
"""

RETURN = """
outcome:
  description: What changed, and the node's state or why it is not known.
  type: dict
  returned: always
"""
