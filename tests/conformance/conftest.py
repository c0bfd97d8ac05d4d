"""`@pytest.mark.releases(...)` narrows a test of the fixture `site` to the releases that have the behaviour."""

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "releases(*versions): the Calico releases that a test is about")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def applies(item):
        marker = item.get_closest_marker("releases")
        return not marker or item.callspec.params["site"] in marker.args

    items[:] = filter(applies, items)
