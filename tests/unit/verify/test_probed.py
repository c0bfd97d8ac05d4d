"""What verify reads from the cluster: whether policy applies, and why a pod is stuck."""

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.operations.verify.pods import trouble, warnings_by_pod
from ansible_collections.podnet.cni.plugins.plugin_utils.operations.verify.probed import (
    why_no_policy,
)


@pytest.mark.parametrize(
    ("wanted", "daemon_set", "tested"),
    [(None, "calico-node", True), (None, "kube-flannel", False), (True, "kube-flannel", True), (False, "canal", False)],
)
def test_policy_is_tested_where_the_cni_has_it(wanted, daemon_set, tested):
    assert (not why_no_policy(wanted, [{"metadata": {"name": daemon_set}}])) == tested


def pod(state, **status):
    return {"status": {"containerStatuses": [{"state": state}], **status}}


CREATING = {"waiting": {"reason": "ContainerCreating"}}
BACKING_OFF = {"waiting": {"reason": "ImagePullBackOff", "message": "Back-off pulling image"}}


@pytest.mark.parametrize(
    ("probe", "warnings", "text", "pull"),
    [
        (pod(BACKING_OFF), ["Failed to pull image: 401", "Error: ErrImagePull"], "Failed to pull image: 401", True),
        (pod(CREATING), ["Failed to create pod sandbox"], "Failed to create pod sandbox", False),
        (pod({"terminated": {"exitCode": 1, "message": "the image has no nc\n"}}), [], "1: the image has no nc", False),
        ({"status": {"phase": "Failed", "message": "Node didn't have enough resource: pods"}}, [], "pods", False),
        (None, [], "was deleted", False),
    ],
)
def test_why_a_pod_is_stuck(probe, warnings, text, pull):
    found = trouble(probe, warnings)
    assert found.text.endswith(text)
    assert found.pull == pull


def test_an_old_warning_does_not_count_against_a_pod_that_has_moved_on():
    about = {"involvedObject": {"name": "server-1"}}
    failed = {**about, "type": "Warning", "message": "no sandbox", "lastTimestamp": "2026-01-01T00:00:01Z"}
    pulling = {**about, "type": "Normal", "reason": "Pulling", "lastTimestamp": "2026-01-01T00:00:14Z"}
    assert trouble(pod(CREATING), warnings_by_pod([failed])["server-1"]).text == "no sandbox"
    assert trouble(pod(CREATING), warnings_by_pod([pulling, failed])["server-1"]) is None
    assert trouble(pod({"running": {}}), ["Readiness probe failed"]) is None
