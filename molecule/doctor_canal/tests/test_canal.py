def findings(scenario):
    return {finding["id"]: finding for finding in scenario.report["findings"]}


def test_the_two_nodes_without_a_range_are_named(scenario):
    without = [node["metadata"]["name"] for node in scenario.api.list("Node") if not node["spec"].get("podCIDR")]
    assert len(without) == 2
    assert [finding["nodes"] for finding in findings(scenario).values()] == [without, without]


def test_it_is_exhaustion_and_the_remedy_has_the_numbers(scenario):
    missing = findings(scenario)["node-cidr-missing"]
    assert "exhausted" in missing["summary"] and "CIDRNotAvailable" in " ".join(missing["evidence"])
    for finding in findings(scenario).values():
        assert "/23 or larger" in finding["remedy"] and "--node-cidr-mask-size=27" in finding["remedy"]


def test_there_is_one_root_cause_with_the_crashing_pods_under_it(scenario):
    (root,) = scenario.report["doctor"]["root_causes"]
    (effect,) = root["causes"]
    assert (root["id"], effect["id"]) == ("node-cidr-exhausted", "node-cidr-missing")
    assert any("kube-system/canal" in symptom and "CrashLoopBackOff" in symptom for symptom in effect["symptoms"])


def test_doctor_only_read(scenario):
    assert set(scenario.audit.counts()) == {"get", "list"}
