"""The pytest plugin that gives every test, and molecule's verifiers, the lab. pyproject.toml loads it."""

import shutil

import pytest

from tests.lab.lab import Lab
from tests.lab.scenario import Scenario
from tests.lab.upstream import Unavailable


def _lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with Lab(folder) as lab:
        yield lab
    for data in folder.glob("plane-*/etcd"):
        shutil.rmtree(data)


lab = pytest.fixture(_lab, name="lab")
module_lab = pytest.fixture(_lab, name="module_lab", scope="module")


@pytest.fixture(scope="session")
def scenario():
    return Scenario()


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="count a skipped test as a failure")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep the tests that share a module's servers on one worker, so that these start once."""
    for item in items:
        definitions = getattr(item, "_fixtureinfo", None)
        scopes = {found[-1].scope for found in definitions.name2fixturedefs.values()} if definitions else set()
        if scopes & {"module", "class"}:
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    return (yield from _skip_if_unavailable())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    return (yield from _skip_if_unavailable())


def _skip_if_unavailable():
    try:
        return (yield)
    except Unavailable as reason:
        pytest.skip(str(reason))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)


def _fail_if_skipped(report, config):
    if report.skipped and not hasattr(report, "wasxfail") and config.getoption("--fail-on-skip"):
        report.outcome, report.longrepr = "failed", f"{report.longrepr[2]} (and --fail-on-skip is set)"
    return report
