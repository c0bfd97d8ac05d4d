"""A site's edits, carried from upstream's old manifest to its new one."""

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.three_way import with_edits

READ, WRITE, SITE = ({"verbs": [verb], "resources": ["pods"]} for verb in ("get", "patch", "list"))


def env(**values):
    return {"env": [{"name": name, "value": value} for name, value in values.items()]}


def pod(*containers):
    return {"containers": [{"name": name, **fields} for name, fields in containers]}


@pytest.mark.parametrize(
    ("old", "new", "live", "expected"),
    [
        ({"replicas": 1}, {"replicas": 3}, {"replicas": 1, "defaulted": 7}, {"replicas": 3}),
        ({"replicas": 1}, {"replicas": 1}, {"replicas": 2}, {"replicas": 2}),
        ({"replicas": 1}, {"replicas": 3}, {"replicas": 2}, {"replicas": 2}),
        ({"probe": {"period": 5}}, {"probe": {"period": 5}}, {}, {}),
        ({"readOnly": False}, {"readOnly": True}, {}, {"readOnly": True}),
        ({"image": "a:1"}, {"image": "a:2"}, {"image": "mirror/a:1"}, {"image": "a:2"}),
        ({"rules": [READ]}, {"rules": [READ, WRITE]}, {"rules": [READ, SITE]}, {"rules": [READ, WRITE, SITE]}),
        ({"rules": [READ, WRITE]}, {"rules": [READ, WRITE]}, {"rules": [READ]}, {"rules": [READ]}),
        # An upgrade that was cut off has already written the new rules.
        ({"rules": [READ]}, {"rules": [WRITE]}, {"rules": [WRITE]}, {"rules": [WRITE]}),
        (env(A="ACCEPT", B="1"), env(A="ACCEPT", B="2"), env(A="DROP", B="1", C="x"), env(A="DROP", B="2")),
        (env(A="1"), env(B="2"), env(A="1", B="mine"), env(B="mine")),
        (env(A=""), env(A="1"), {"env": [{"name": "A"}]}, env(A="1")),
        ({"args": ["-a"]}, {"args": ["-a", "-b"]}, {"args": ["-a", "-v"]}, {"args": ["-a", "-b", "-v"]}),
        (pod(("a", {}), ("b", {})), pod(("a", {})), pod(("a", {}), ("b", {}), ("sidecar", {})), pod(("a", {}))),
    ],
)
def test_what_can_be_kept_is_kept(old, new, live, expected):
    assert with_edits(old, new, live) == (expected, [])


@pytest.mark.parametrize(
    ("old", "new", "live", "path", "is_in_the_way"),
    [
        (pod(("a", {}), ("b", env(A="1"))), pod(("a", {})), pod(("a", {}), ("b", env(A="2"))), "containers[b]", True),
        ({"command": ["run", "a"]}, {"command": ["run", "b"]}, {"command": ["run", "c"]}, "command", False),
        ({"rules": [READ, WRITE]}, {"rules": [READ, SITE]}, {"rules": [READ]}, "rules", False),
    ],
)
def test_what_cannot_is_named(old, new, live, path, is_in_the_way):
    assert [(edit.path, edit.is_in_the_way) for edit in with_edits(old, new, live)[1]] == [(path, is_in_the_way)]
