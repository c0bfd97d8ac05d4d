# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
from __future__ import annotations

DOCUMENTATION = """
module: _check_node
short_description: See whether a Linux node is ready for a CNI (private)
description:
  - Private to this collection, and may change in any release.
  - The role C(node_checks) runs it on the hosts of C(cni_linux_nodes). It changes no file and no setting.
author: The podnet.cni maintainers (!UNKNOWN)
options:
  order:
    description: What to do. Its C(do) is C(inspect), C(reach) or C(stop).
    type: dict
    required: true
"""

EXAMPLES = """
- name: Check the nodes, which runs this module on them
  ansible.builtin.import_role:
    name: podnet.cni.node_checks
"""

RETURN = """
seen:
  description: What the node showed.
  type: dict
  returned: success
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils import node_facts, node_ports


def inspect(module: AnsibleModule, order: dict[str, Any]) -> dict[str, Any]:
    ip = module.get_bin_path("ip", required=True)
    links, addresses = (module.run_command([ip, "-o", what], check_rc=True)[1] for what in ("link", "address"))
    interfaces = node_facts.interfaces(links, addresses)
    own = next((name for name, one in interfaces.items() if order["address"] in one["addresses"]), None)
    if not own:
        return {"problem": f"it does not have the Node's address {order['address']}, so it may be another machine"}
    sender = interfaces.get(order["interface"], interfaces[own])
    seen = {"mtu": sender["mtu"], "addresses": sender["addresses"], "sysctls": node_facts.sysctls(), "denied": []}
    for key, read in (("cni_files", node_facts.cni_files), ("containerd_proxy", node_facts.containerd_proxy)):
        try:
            seen[key] = read()
        except OSError as error:
            seen["denied"].append(str(error.filename))
    seen["listening"], seen["control"] = node_ports.listen(
        order["address"], order["listen"], order["tag"], order["seconds"]
    )
    return seen


def reach(order: dict[str, Any]) -> dict[str, Any]:
    with ThreadPoolExecutor(8) as pool:
        outcomes = pool.map(lambda one: node_ports.attempt(one["address"], one["port"], order["tag"]), order["targets"])
        return {"reached": [{**one, "outcome": next(outcomes)} for one in order["targets"]]}


def main() -> None:
    module = AnsibleModule({"order": {"type": "dict", "required": True}}, supports_check_mode=True)
    order = module.params["order"]
    if order["do"] == "stop":
        node_ports.stop(order["control"], order["tag"])
        module.exit_json(changed=False, seen={})
    module.exit_json(changed=False, seen=inspect(module, order) if order["do"] == "inspect" else reach(order))


if __name__ == "__main__":
    main()
