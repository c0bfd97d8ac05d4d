# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
from __future__ import annotations


class ModuleDocFragment:
    DOCUMENTATION = """
options:
  variables:
    description: Variables of the collection, such as C(cni_kubeconfig), that win over the play's for this task.
    type: dict
    default: {}
"""
