"""`mirror` and the registry check, with the real skopeo and real registries on loopback."""

import json
import shutil
from types import SimpleNamespace

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.registry import Registry as Client
from ansible_collections.podnet.cni.plugins.plugin_utils.operations.mirror.check import findings_for
from ansible_collections.podnet.cni.plugins.plugin_utils.settings.mirror import RegistryAccess

from tests.lab import upstream, web
from tests.lab.pki import Authority
from tests.lab.process import free_port
from tests.lab.registries import PUSHER, READER, Registry, skopeo

FLANNEL = ("flannel-io/flannel:v0.28.9", "flannel-io/flannel-cni-plugin:v1.9.1-flannel3")
PROBE = "library/alpine:3.22"
IMAGES = (*FLANNEL, PROBE)


def login(who):
    return {"cni_registry_username": who[0], "cni_registry_password": who[1]}


@pytest.fixture(scope="module")
def site(module_lab):
    """`outside` stands for the public registries. `inside` has a private CA and token authentication."""
    manifests, authority = upstream.manifest_source(), Authority(module_lab.folder / "ca")
    outside, inside = Registry(module_lab, authority), Registry(module_lab, authority, guarded=True)
    for image in IMAGES:
        outside.publish(image)
    usual = {
        "cni_provider": "flannel",
        "cni_manifest_source": manifests,
        "cni_registry_ca_cert": authority.cert,
        "mirror_source_map": {"ghcr.io": outside.host, "docker.io": outside.host},
        "mirror_skopeo": skopeo(module_lab.folder),
    }
    # Anything but loopback would go to this proxy, where nothing listens.
    fence = {"HTTPS_PROXY": f"http://127.0.0.1:{free_port()}", "HTTP_PROXY": f"http://127.0.0.1:{free_port()}"}

    def mirror(variables, **options):
        return module_lab.play("mirror", usual | variables, env=fence, **options)

    return SimpleNamespace(outside=outside, inside=inside, authority=authority, mirror=mirror, fence=fence)


def statuses(result):
    return [image["status"] for image in result.report["mirror"]["images"]]


def test_the_list_for_calico_with_windows_needs_no_cluster_and_no_skopeo(lab, tmp_path):
    variables = {
        "cni_manifest_source": upstream.manifest_source(),
        "mirror_kubernetes_version": "1.26.5",
        "cni_windows": True,
        "cni_registry": "harbor.example.com/all",
        "mirror_dir": tmp_path / "kit",
    }
    result = lab.play("mirror", variables).ok()
    listed = {image["source"]: image["destination"] for image in result.report["mirror"]["images"]}
    assert listed["docker.io/calico/windows:v3.26.1"] == "harbor.example.com/all/calico/windows:v3.26.1"
    assert "docker.io/sigwindowstools/kube-proxy:v1.26.5-calico-hostprocess" in result.text
    assert result.findings["image-not-redirected"]["evidence"] == ["quay.io/tigera/operator:v1.30.4"]
    for name in ("calico/v3.26.1/tigera-operator.yaml", "calico/v3.26.1/calico-windows-vxlan.yaml"):
        assert (tmp_path / "kit" / name).read_bytes() == upstream.file(name).read_bytes()


def test_registry_to_registry_copies_every_platform_once(site):
    variables = {"mirror_action": "copy", "cni_registry": f"{site.inside.host}/direct", **login(PUSHER)}
    site.inside.publish(f"direct/{PROBE}", "the site's own build")
    own, writes = site.inside.pull(f"direct/{PROBE}"), site.inside.writes

    assert statuses(site.mirror(variables, check=True).ok()) == ["missing", "missing", "differs"]
    assert site.inside.writes == writes

    result = site.mirror(variables, diff=True, args=["-vvv"]).ok()
    assert statuses(result) == ["copied", "copied", "differs"]
    assert "pa55" not in result.output + json.dumps(result.report)
    assert site.inside.pull(f"direct/{PROBE}") == own

    result = site.mirror(variables | {"mirror_overwrite": True}).ok()
    assert statuses(result) == ["present", "present", "copied"]
    for image in IMAGES:
        assert len(site.outside.pull(image)) == 4
        assert site.inside.pull(f"direct/{image}") == site.outside.pull(image)

    writes = site.inside.writes
    assert site.mirror(variables).ok().changed == 0
    assert site.inside.writes == writes


@pytest.mark.slow
def test_through_a_folder_into_an_install(site, lab, tmp_path):
    kit, carried = tmp_path / "the kit", tmp_path / "carried"
    save = {"mirror_action": "save", "mirror_dir": kit}
    assert site.mirror(save, check=True).ok().changed and not kit.exists()
    site.mirror(save).ok()
    assert site.mirror(save).ok().changed == 0
    index = json.loads((kit / "mirror.json").read_text())
    assert (index["format_version"], list(index["manifests"])) == (1, ["flannel/v0.28.9/kube-flannel.yml"])

    shutil.copytree(kit, carried)
    plugin = index["images"][f"ghcr.io/{FLANNEL[1]}"]
    cut_short = carried / plugin["path"] / min(plugin["files"])
    whole = cut_short.read_bytes()
    cut_short.write_bytes(whole[:-1])
    places = {"cni_registry_map": {"ghcr.io": f"{site.inside.host}/ghcr", "docker.io": f"{site.inside.host}/hub"}}
    load = {"mirror_action": "load", "mirror_dir": carried, "cni_manifest_source": "", **places, **login(PUSHER)}
    reads = site.outside.pull(PROBE)
    site.mirror(load).failed("1 of 3 images were not copied", FLANNEL[1], "not in full")
    assert site.inside.pull(f"hub/{PROBE}") == reads

    cluster = lab.cluster(linux=1, running=False)
    cluster.api.patch("Node", "linux-0", {"spec": {"podCIDR": "100.96.0.0/24"}})
    install = {"cni_provider": "flannel", "cni_manifest_source": carried, "cni_check_images": True, "cni_wait": False}
    install |= {"cni_registry_ca_cert": site.authority.cert, **places, **login(READER)}
    stopped = cluster.play("install", install, env=site.fence).failed("lacks 1 of 2 images")
    assert stopped.findings["image-missing"]["evidence"] == [f"{site.inside.host}/ghcr/{FLANNEL[1]}"]
    assert cluster.audit.writes() == []

    cut_short.write_bytes(whole)
    assert sorted(statuses(site.mirror(load).ok())) == ["copied", "present", "present"]
    assert site.inside.pull(f"ghcr/{FLANNEL[1]}") == site.outside.pull(FLANNEL[1])
    assert "All 2 images are in" in cluster.play("install", install, env=site.fence).ok().text
    assert cluster.api.get("DaemonSet", "kube-flannel-ds", "kube-flannel")


@pytest.mark.parametrize(
    ("variables", "phrase"),
    [
        (login(READER), "Check cni_registry_username"),
        ({**login(PUSHER), "cni_registry_ca_cert": ""}, "Set cni_registry_ca_cert"),
        ({**login(PUSHER), "flannel_version": "v0.22.0", "mirror_probes": False}, "flannel:v0.22.0 does not exist"),
    ],
)
def test_a_failed_copy_names_its_cause(site, variables, phrase):
    site.mirror({"mirror_action": "copy", "cni_registry": f"{site.inside.host}/refused", **variables}).failed(phrase)
    assert site.inside.pull(f"refused/{FLANNEL[0]}") is None


def test_a_source_that_wants_a_login_and_a_destination_without_tls(site, lab):
    plain = Registry(lab)
    for image in FLANNEL:
        site.inside.publish(f"source/{image}")
    variables = {"mirror_action": "copy", "mirror_probes": False, "cni_registry": plain.host}
    variables |= {"mirror_source_map": {"ghcr.io": f"{site.inside.host}/source"}, "cni_registry_insecure": True}
    site.mirror(variables | {"mirror_source_logins": {site.inside.host: ":".join(READER)}}).ok()
    assert plain.pull(FLANNEL[0]) == site.inside.pull(f"source/{FLANNEL[0]}") is not None


def asked(host, who=None, **access):
    client = Client(host, who and ":".join(who), RegistryAccess(**access), {})
    return [(one.id, f"{one.summary} {one.remedy}") for one in findings_for(host, client, [f"{host}/check/app:1"])]


def test_the_check_tells_a_missing_image_from_a_registry_that_will_not_say(site, lab):
    trusting = {"cni_registry_ca_cert": str(site.authority.cert)}
    assert asked(site.inside.host, READER, **trusting)[0][0] == "image-missing"
    plain = Registry(lab)
    for registry in (site.inside, plain):
        registry.publish("check/app:1")
    assert asked(site.inside.host, READER, **trusting) == []
    assert asked(site.inside.host, READER, cni_registry_insecure=True) == []
    assert asked(plain.host, cni_registry_insecure=True) == []
    for (finding,), phrase in (
        (asked(site.inside.host, READER), "Set cni_registry_ca_cert"),
        (asked(site.inside.host, **trusting), "refuses an anonymous pull"),
        (asked(site.inside.host, ("reader", "wrong"), **trusting), "refuses the login"),
        (asked(plain.host), "cni_registry_insecure"),
        (asked(f"127.0.0.1:{free_port()}"), "cannot be reached"),
    ):
        assert finding[0] == "registry-unusable" and phrase in finding[1]


def test_the_check_answers_a_basic_challenge(lab):
    class StandInRegistry(web.Handler):
        def do_HEAD(self):
            self.send_response(200 if self.headers["Authorization"] == "Basic YTpi" else 401)
            self.send_header("WWW-Authenticate", 'Basic realm="lab"')
            self.end_headers()

    authority = Authority(lab.folder / "ca")
    host = f"127.0.0.1:{lab.enter_context(web.serve(StandInRegistry, authority))}"
    assert asked(host, ("a", "b"), cni_registry_ca_cert=str(authority.cert)) == []
    assert "refuses the login" in asked(host, ("a", "c"), cni_registry_ca_cert=str(authority.cert))[0][1]
