# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
from __future__ import annotations

DOCUMENTATION = """
module: _api
short_description: Make Kubernetes API calls from a bastion (private)
description:
  - Private to this collection, and may change in any release.
  - The collection's roles run it on C(cni_delegate_to). It needs only Python's standard library there.
author: The podnet.cni maintainers (!UNKNOWN)
options:
  request:
    description: The endpoint with its credentials, and the calls or watches, as base64 of JSON.
    type: str
    required: true
"""

EXAMPLES = """
- name: Reach the API through a bastion, which runs this module
  ansible.builtin.import_role:
    name: podnet.cni.preflight
  vars:
    cni_delegate_to: bastion
"""

RETURN = """
replies:
  description: One reply for each call or watch, as base64 of compressed JSON.
  type: str
  returned: success
"""

import base64
import json
import os
import zlib

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.kube.transport import Transport


def main() -> None:
    module = AnsibleModule({"request": {"type": "str", "required": True, "no_log": True}}, supports_check_mode=True)
    request = json.loads(base64.b64decode(module.params["request"]))
    try:
        transport = Transport(request["endpoint"], os.environ)
    except (OSError, ValueError) as error:
        module.fail_json(msg=str(error))
    replies = transport.send(request["calls"]) if "calls" in request else transport.watch(*request["watch"])
    module.exit_json(replies=base64.b64encode(zlib.compress(json.dumps(replies).encode(), 1)).decode())


if __name__ == "__main__":
    main()
