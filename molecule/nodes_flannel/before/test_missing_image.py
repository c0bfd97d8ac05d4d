from tests.lab.client import is_true
from tests.lab.nodes.layout import NODES
from tests.lab.nodes.story import blamed, nodes_of
from tests.lab.process import wait_for

IMAGE = "flannel-io/flannel-cni-plugin:v1.9.1-flannel3"


def test_install_names_the_image_that_the_registry_lacks(scenario):
    def refused():
        events = scenario.api.list("Event", "kube-flannel")
        return {event["source"].get("host") for event in events if "ErrImagePull" in event["message"]} == set(NODES)

    with nodes_of(scenario).missing_image(IMAGE):
        scenario.play("install", {"cni_wait": False, "cni_verify": False}).ok()
        wait_for(refused, "the kubelets to try")
        result = scenario.play("install", {"cni_timeout": 1})
    assert blamed(result) == [("image-pull", list(NODES))]
    assert IMAGE in str(result.findings["image-pull"])
    assert not any(is_true(node, "Ready") for node in scenario.api.list("Node"))
