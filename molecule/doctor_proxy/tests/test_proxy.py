def test_the_proxy_is_the_cause_and_the_token_is_not(scenario):
    cause, effect = scenario.report["findings"]
    assert (cause["id"], effect["id"]) == ("no-proxy-missing", "api-via-proxy")
    assert [root["id"] for root in scenario.report["doctor"]["root_causes"]] == ["no-proxy-missing"]
    assert effect["nodes"] == ["linux-1", "linux-2"]
    assert all("Add 100.64.0.0/13 to NO_PROXY" in finding["remedy"] for finding in (cause, effect))


def test_nothing_was_restarted_although_repairs_were_allowed(scenario):
    assert (scenario.report["doctor"]["repairs"], scenario.audit.writes()) == ([], [])


def test_the_proxys_password_is_not_in_the_report(scenario):
    assert "proxy.invalid" in str(scenario.report) and "hunter2" not in str(scenario.report)
