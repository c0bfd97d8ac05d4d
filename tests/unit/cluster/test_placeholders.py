"""${NAME} and ${NAME:=default}."""

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.errors import CniError
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.load import from_file
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.placeholders import Template


@pytest.mark.parametrize(
    ("text", "variables", "expected"),
    [
        ("${A:=one}", {}, "one"),
        ("${A:-one}", {"A": ""}, "one"),
        ("${A=one}", {"A": "two"}, "two"),
        ("${A:=${B}-net}", {"B": "shop"}, "shop-net"),
        ('${A:="cluster.local"}', {}, "cluster.local"),
        ('${A:=["10.0.0.0/8"]}', {}, ["10.0.0.0/8"]),
        ("${A}", {"A": ["10.0.0.0/8"]}, ["10.0.0.0/8"]),
        ("[${A}, ${B}]", {"A": "x"}, ["x", "${B}"]),
        ('"${A}:${B}"', {"A": "host", "B": 443}, "host:443"),
        ("${A}", {"A": "x\nother: y # {{ z }} ${A}"}, "x\nother: y # {{ z }} ${A}"),
        ("$${A} $A ${A/x/y}", {"A": "x"}, "$${A} $A ${A/x/y}"),
    ],
)
def test_a_value_is_filled_and_stays_one_value(text, variables, expected):
    template = Template(f"key: {text}\n", "x", variables)
    assert template.documents() == [{"key": expected}]
    assert template.unmask(template.masked) == f"key: {text}\n"


@pytest.fixture
def config(tmp_path, monkeypatch):
    for name in ("SHOP_NAME", "SHOP_PODS"):
        monkeypatch.delenv(name, raising=False)
    path = tmp_path / "c.yaml"
    path.write_text("CLUSTER_NAME: ${SHOP_NAME}\nCLUSTER_CIDR: ${SHOP_PODS}\nVSPHERE_FOLDER: ${UNUSED}\n")
    return str(path)


def test_a_range_without_a_value_is_named(config):
    with pytest.raises(CniError, match=r"CLUSTER_CIDR holds \$\{SHOP_PODS\}.*cni_cluster_vars"):
        from_file(config)


def test_other_values_are_left_unknown_and_listed(config):
    facts = from_file(config, variables={"SHOP_PODS": "10.8.0.0/16"})
    assert (facts.name, facts.pod_cidrs, facts.unresolved) == (None, ("10.8.0.0/16",), ("SHOP_NAME",))


def test_variables_win_over_the_environment(config, monkeypatch):
    monkeypatch.setenv("SHOP_NAME", "exported")
    monkeypatch.setenv("SHOP_PODS", "10.9.0.0/16")
    facts = from_file(config, variables={"SHOP_PODS": "10.8.0.0/16"})
    assert (facts.name, facts.pod_cidrs) == ("exported", ("10.8.0.0/16",))
