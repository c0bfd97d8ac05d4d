"""The lab itself, with no product code involved. tests/conformance holds the stand-in operator to the real one."""

import pytest

from tests.lab.client import new


def test_audit_log_tells_writes_from_dry_runs_across_a_restart(lab):
    plane = lab.control_plane()
    admin, path = plane.client("admin"), "/api/v1/namespaces"
    admin.create(new("Namespace", "before"))
    plane.stop_apiserver()
    plane.start_apiserver()
    since = plane.audit.mark()
    admin.request("POST", path, new("Namespace", "dry"), dryRun="All")
    admin.create(new("Namespace", "after"))
    with pytest.raises(Exception, match="409"):
        admin.create(new("Namespace", "before"))
    assert [write.name for write in plane.audit.writes(since=since)] == ["after"]
    assert plane.audit.counts(since=since) == {"create": 3}
