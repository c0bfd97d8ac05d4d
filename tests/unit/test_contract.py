"""The public contract only grows."""

from tools import contract


def test_nothing_pinned_is_gone():
    assert contract.lacking(contract.pinned(), contract.current()) == [], "users rely on these names"


def test_a_name_or_a_whole_role_that_is_gone_is_noticed():
    present = contract.current()
    present["variables"].remove("cni_kubeconfig")
    del present["role calico: entry points"]
    gone = contract.lacking(contract.pinned(), present)
    assert {"role calico: entry points: main", "variables: cni_kubeconfig"} <= set(gone)
