"""Run by every scenario between `check` and `converge`."""


def test_check_mode_wrote_to_no_cluster(scenario):
    assert scenario.planes
    for plane in scenario.planes.values():
        assert plane.audit.writes(since=plane.ready_mark) == []
