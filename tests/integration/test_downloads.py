"""Manifests from a mirror with a private CA, through a proxy, and from the cache. All servers are on loopback."""

import pytest

from tests.lab import upstream, web
from tests.lab.pki import Authority

NAME = "mirror.invalid"
MANIFEST = "/calico/v3.26.1/tigera-operator.yaml"


class Mirror:
    def __init__(self, lab):
        self.lab, self.requested = lab, []
        self.authority = Authority(lab.folder / "pki", "site-ca")
        handler = web.files(upstream.manifest_source(), self.requested)
        self.port = lab.enter_context(web.serve(handler, self.authority, NAME))
        self.cache, self.file = lab.folder / "cache", lab.folder / "kind.yaml"
        self.file.write_text(
            "kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\nnetworking: {disableDefaultCNI: true}\n"
        )

    def plan(self, env=None, **variables):
        defaults = {
            "cni_cluster_file": self.file,
            "calico_version": "v3.26.1",
            "cni_manifest_source": f"https://127.0.0.1:{self.port}",
            "cni_download_ca_cert": self.authority.cert,
            "cni_cache_dir": self.cache,
            "cni_render_dir": self.lab.folder / "rendered",
        }
        return self.lab.play("plan", defaults | variables, env=env)

    def rendered_the_operator(self):
        files = (self.lab.folder / "rendered").rglob("*.y*ml")
        return any("quay.io/tigera/operator:v1.30.4" in file.read_text() for file in files)


@pytest.fixture
def mirror(lab):
    return Mirror(lab)


def test_a_private_ca_must_be_given(mirror):
    mirror.plan(cni_download_ca_cert="").failed("cni_download_ca_cert", MANIFEST)
    assert mirror.requested == []


def test_one_download_serves_later_runs_and_a_damaged_cache_is_refilled(mirror):
    mirror.plan().ok()
    mirror.plan().ok()
    assert mirror.rendered_the_operator()
    assert mirror.requested == [MANIFEST]

    for file in filter(lambda path: path.is_file(), mirror.cache.rglob("*")):
        file.write_bytes(file.read_bytes()[:1000])
    mirror.plan().ok()
    assert mirror.requested == [MANIFEST] * 2


def test_a_mirror_that_lacks_the_release_says_so(mirror):
    mirror.plan(calico_version="v3.28.1").failed("404", "/calico/v3.28.1/tigera-operator.yaml")


@pytest.mark.parametrize("by", ["variable", "environment"])
def test_through_a_proxy(mirror, lab, by):
    """The mirror's name exists only in the proxy's table."""
    tunnels = []
    port = lab.enter_context(web.serve(web.proxy({f"{NAME}:443": mirror.port}, tunnels)))
    proxy = f"http://127.0.0.1:{port}"
    options = {"cni_download_proxy": proxy} if by == "variable" else {"env": {"HTTPS_PROXY": proxy}}
    mirror.plan(cni_manifest_source=f"https://{NAME}", **options).ok()
    assert tunnels == [f"{NAME}:443"]
    assert mirror.rendered_the_operator()
