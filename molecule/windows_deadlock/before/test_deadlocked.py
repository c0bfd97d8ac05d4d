from tests.lab.windows.stories import seen_on


def test_the_nodes_stay_deadlocked_with_external_alone_and_check_mode_only_inspected_them(scenario):
    seen = {name: seen_on(disk) for name, disk in scenario.variables["lab_disks"].items()}
    assert seen["windows-0"]["networks"] == {"External": "Overlay"}
    for node in seen.values():
        assert node["blocked_startups"] and not node["endpoints"] and not node["proxy_serves"]
        assert node["sessions"] == 1 and node["hns_writes"] == []
