"""Whether an object needs sending, and where it lives."""

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.changes import Change, Want
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.compare import contains, is_applied
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.paths import path_of, stub

A, B = {"name": "a", "value": "1"}, {"name": "b"}


@pytest.mark.parametrize(
    ("live", "wanted", "as_patch", "as_apply"),
    [
        ({"a": 1, "default": 2}, {"a": 1}, True, True),
        ({"a": 1}, {"a": 2}, False, False),
        ({"a": 1}, {"a": None}, False, False),
        ({}, {"a": None, "b": "", "c": [], "d": {"e": None}}, True, True),
        ({}, {"a": 0}, False, False),
        ({}, {"hostNetwork": False}, True, True),
        ({}, {"privileged": False}, False, False),
        ({"args": ["a", "b"]}, {"args": ["b", "a"]}, False, False),
        ({"args": ["a", "b"]}, {"args": ["a"]}, False, False),
        ({"env": [B, A]}, {"env": [A]}, False, True),
        ({"env": [A]}, {"env": [A, B]}, False, False),
    ],
)
def test_contains(live, wanted, as_patch, as_apply):
    assert (contains(live, wanted), contains(live, wanted, by_name=True)) == (as_patch, as_apply)


@pytest.mark.parametrize(("manager", "expected"), [("podnet.cni", False), ("kubectl-edit", True)])
def test_an_extra_item_needs_an_apply_only_if_we_put_it_there(manager, expected):
    fields = {"f:env": {'k:{"name":"a"}': {".": {}, "f:value": {}}, 'k:{"name":"b"}': {".": {}}}}
    live = {"kind": "X", "env": [A, B]}
    live["metadata"] = {"managedFields": [{"manager": manager, "operation": "Apply", "fieldsV1": fields}]}
    assert is_applied(live, {"kind": "X", "env": [A, B]})
    assert is_applied(live, {"kind": "X", "env": [A]}) == expected


def test_a_field_that_left_a_crds_schema_needs_an_apply():
    def crd(*names):
        return {"kind": "CustomResourceDefinition", "spec": {"versions": [{n: {"type": "string"} for n in names}]}}

    assert is_applied(crd("a"), crd("a"))
    assert not is_applied(crd("a", "b"), crd("a"))


def test_a_secrets_diff_shows_that_it_changes_and_not_how():
    old, new = (stub("v1", "Secret", "s", "n", data={"key": value}) for value in ("b2xk", "bmV3"))
    diff = Change(Want(new), old).diff()
    assert diff["before"] != diff["after"]
    assert "b2xk" not in str(diff) and "bmV3" not in str(diff)


@pytest.mark.parametrize(
    ("identity", "path"),
    [
        (("v1", "Endpoints", "a", "n"), "/api/v1/namespaces/n/endpoints/a"),
        (("g/v1", "NetworkPolicy", "a/b"), "/apis/g/v1/networkpolicies/a%2Fb"),
        (("g/v1", "Gateway", "system:a"), "/apis/g/v1/gateways/system:a"),
        (("g/v1", "TigeraStatus", "a"), "/apis/g/v1/tigerastatuses/a"),
    ],
)
def test_paths(identity, path):
    assert path_of(stub(*identity)) == path
