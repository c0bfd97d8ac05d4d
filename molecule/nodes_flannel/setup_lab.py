from tests.lab.lab import Lab
from tests.lab.nodes.story import require, setup  # noqa: F401
from tests.lab.scenario import Setup


def build(lab: Lab) -> Setup:
    return setup(lab, cni_provider="flannel", flannel_port=8475, flannel_vni=7, flannel_mtu=1400)
