# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
from __future__ import annotations

DOCUMENTATION = """
module: _clean_node
short_description: Remove what a CNI left on a Linux node (private)
description:
  - Private to this collection, and may change in any release.
  - The role C(uninstall) runs it on the hosts of C(cni_linux_nodes), once the CNI is gone from the cluster.
author: The podnet.cni maintainers (!UNKNOWN)
options:
  provider:
    description: The CNI whose files, interfaces, routes and iptables rules are removed.
    type: str
    choices: [calico, canal, flannel]
    required: true
  pod_cidrs:
    description: The ranges in which its routes lie.
    type: list
    elements: str
    default: []
  machine_id:
    description: The Node's machine ID. A host that has another is not changed.
    type: str
    default: ""
"""

EXAMPLES = """
- name: Remove the CNI, which runs this module on the nodes
  ansible.builtin.import_role:
    name: podnet.cni.uninstall
  vars:
    cni_confirm: true
"""

RETURN = """
removed:
  description: What was removed, or in check mode would be.
  type: list
  elements: str
  returned: always
problem:
  description: Why the cleaning stopped.
  type: str
  returned: failure
"""

import subprocess
from pathlib import Path

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.node_cleaning import TRACES, leftovers


def main() -> None:
    options = {
        "provider": {"type": "str", "choices": sorted(TRACES), "required": True},
        "pod_cidrs": {"type": "list", "elements": "str", "default": []},
        "machine_id": {"type": "str", "default": ""},
    }
    module = AnsibleModule(options, supports_check_mode=True)
    removed: list[str] = []
    try:
        file, expected = Path("/etc/machine-id"), module.params["machine_id"]
        actual = file.read_text().strip() if file.exists() else ""
        if expected and actual and actual != expected:
            raise OSError(f"it is another machine (its machine ID is {actual}, the Node's {expected})")
        for leftover in leftovers(module.params["provider"], module.params["pod_cidrs"]):
            if not module.check_mode:
                leftover.remove()
            removed.append(leftover.what)
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        module.fail_json(msg=str(error), problem=str(error), removed=removed, changed=bool(removed))
    diff = {"before": "".join(f"{what}\n" for what in removed), "after": ""}
    module.exit_json(changed=bool(removed), removed=removed, diff=diff)


if __name__ == "__main__":
    main()
