from tests.lab.lab import Lab
from tests.lab.nodes.story import require, setup  # noqa: F401
from tests.lab.scenario import Setup


def build(lab: Lab) -> Setup:
    return setup(lab, calico_encapsulation="VXLAN")
