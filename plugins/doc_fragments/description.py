# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
from __future__ import annotations


class ModuleDocFragment:
    DOCUMENTATION = """
options:
  name:
    description: The cluster's name. Needed where there are several.
    type: str
  namespace:
    description: The Cluster's namespace. Needed where several have the name.
    type: str
  variables:
    description:
      - Values for the C(${NAME}) and C(${NAME:=default}) placeholders in O(src).
      - A name that is not here is looked up in the environment, as clusterctl does.
    type: dict
notes:
  - Files are read on the controller, from the working directory or else from Ansible's search path for C(files).
"""
