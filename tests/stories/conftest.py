"""The main stories need no root, and no file from outside the checkout."""

import pytest

from tests.lab import standin_release, upstream


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """The variables that choose a Calico and a Flannel: upstream's where at hand, else the stand-in release."""
    try:
        return {"cni_manifest_source": str(upstream.manifest_source()), "calico_version": standin_release.VERSION}
    except upstream.Unavailable:
        return standin_release.write(tmp_path_factory.mktemp("stand-in-release"))
