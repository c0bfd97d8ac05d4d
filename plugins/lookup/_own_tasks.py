# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# ruff: noqa: E402
from __future__ import annotations

DOCUMENTATION = """
name: _own_tasks
short_description: Find the user's task file that goes before or after a podnet.cni role (private)
description:
  - Private to this collection, and may change in any release.
author: The podnet.cni maintainers (!UNKNOWN)
options:
  _terms:
    description: V(before) or V(after), and the role.
    required: true
"""

EXAMPLES = """
- name: Run a role, which uses this lookup
  ansible.builtin.import_role:
    name: podnet.cni.preflight
"""

RETURN = """
_raw:
  description: The file's whole path, or nothing.
  type: list
"""

from pathlib import Path
from typing import Any

from ansible import constants
from ansible.errors import AnsibleLookupError
from ansible.plugins.lookup import LookupBase

from ..plugin_utils.base.errors import CniError
from ..plugin_utils.engine.selection import own_tasks
from ..plugin_utils.entry.action import plain
from ..plugin_utils.operations.fleet.progress import has_failed


class LookupModule(LookupBase):
    def run(self, terms: list[str], variables: Any = None, **kwargs: Any) -> list[Any]:
        def variable(name: str) -> Any:
            return plain(self._templar.template(variables[name])) if name in variables else None

        when, role = terms
        try:
            # Both, so that a wrong path stops the role before it writes.
            files = {each: own_tasks(variable, f"cni_tasks_{each}") for each in ("before", "after")}[when]
        except CniError as error:
            raise AnsibleLookupError(str(error)) from None
        # In a playbook, a step that fails lets its task go through.
        is_over = variable("_cni_playbook") and has_failed(
            Path(constants.DEFAULT_LOCAL_TMP), variable("inventory_hostname")
        )
        return [files[role]] if role in files and not is_over else []
