"""The rules on a Supervisor's Windows pools, OS images and content libraries."""

from dataclasses import replace

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.before import supervisor
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.evidence.rule import Facts, evaluate
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.catalog import Catalog
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.selector import BadSelector, parse_selector

from tests.unit.cluster.descriptions import SELECTOR, bootstrap, cluster, pool, supervisor_cluster
from tests.unit.cluster.reading import read
from tests.unit.cluster.supervisor import IMAGES, LINUX_LIBRARY, WINDOWS_LIBRARY, image, release

RULES = supervisor.RULES
WINDOWS = "os-type=windows"


def catalog(images=IMAGES, libraries=(LINUX_LIBRARY, WINDOWS_LIBRARY), **rest):
    return replace(Catalog([release(images)], images, dict.fromkeys(libraries, "")), **rest)


def findings(*documents, offered=None):
    return evaluate(RULES, Facts(read(*documents), catalog=offered)).findings


def only(finding_id, *documents, offered=None):
    found = findings(*documents, offered=offered)
    assert [(one.id, one.severity) for one in found] == [(finding_id, "error")]
    return found[0]


@pytest.mark.parametrize(
    "offered", [None, catalog(), catalog(releases=None), catalog(releases=[release([])]), Catalog()]
)
def test_a_sound_windows_cluster_has_no_finding(offered):
    assert findings(supervisor_cluster("os-name=ubuntu", WINDOWS), offered=offered) == []


@pytest.mark.parametrize("other", [bootstrap("calico*"), bootstrap(unmanaged=True)])
def test_windows_needs_antrea_on_a_supervisor_alone(other):
    assert "np-1" in only("windows-cni-unsupported", other, supervisor_cluster("os-name=ubuntu", WINDOWS)).remedy
    assert findings(other, supervisor_cluster("os-name=ubuntu")) == []
    assert findings(other, cluster(pools=[pool(selector="os-name=windows")])) == []


def test_a_windows_control_plane():
    only("windows-control-plane", supervisor_cluster(control_plane="os-name=windows"), offered=catalog())
    assert findings(supervisor_cluster(control_plane="os-type!=windows")) == []


def test_os_name_windows_is_one_fault_on_a_supervisor():
    selector = f"os-name=windows, content-library={WINDOWS_LIBRARY}"
    found = only("os-image-selector", supervisor_cluster(selector, selector), offered=catalog())
    assert f"pool np-0, pool np-1 to `os-type=windows, content-library={WINDOWS_LIBRARY}`" in found.remedy
    assert findings(supervisor_cluster("os-name=windows-server,os-type=windows"), offered=catalog()) == []


@pytest.mark.parametrize("text", ["os-name: ubuntu", "a=b c=d", "a=b,", "a in (b", "a in (b c)", "{{ os }}", "a=b=c"])
def test_a_selector_that_does_not_parse(text):
    with pytest.raises(BadSelector):
        parse_selector(text)
    assert "does not parse" in only("os-image-selector", cluster(pools=[pool(selector=text)])).summary


@pytest.mark.parametrize(
    ("text", "matches"),
    [
        ("", True),
        (" a == 1 , example.com/b ", True),
        ("a in (2, 1),!c,c!=1,c notin (1)", True),
        ("example.com/b=", True),
        ("a notin (1,2)", False),
        ("!a", False),
        ("c", False),
        ("c=", False),
    ],
)
def test_selectors_match_as_in_kubernetes(text, matches):
    assert all(one.matches({"a": "1", "example.com/b": ""}) for one in parse_selector(text)) is matches


def test_no_image_matches_and_the_nearest_is_offered():
    found = only("os-image-unresolved", supervisor_cluster("os-name=ubuntu,os-version=24.04"), offered=catalog())
    assert found.evidence[1].startswith("nearest: vmi-ubuntu")
    assert "`os-name=ubuntu, os-version=1`" in found.remedy


def test_a_linux_image_is_never_offered_to_a_windows_pool():
    found = only("os-image-unresolved", supervisor_cluster(WINDOWS), offered=catalog(IMAGES[:2]))
    assert "Publish a Windows image" in found.remedy
    assert "nearest, set" not in found.remedy


def test_several_images_match_and_an_attached_library_is_offered():
    offered = catalog([*IMAGES, image("vmi-copy", "windows-server", "cl-elsewhere")])
    found = only("os-image-unresolved", supervisor_cluster(WINDOWS), offered=offered)
    narrowed = f"{WINDOWS}, content-library={WINDOWS_LIBRARY}"
    assert found.remedy.endswith(f"to `{narrowed}`.")
    assert findings(supervisor_cluster(narrowed), offered=offered) == []


def test_the_newest_release_with_every_image_is_the_one_checked():
    newer = [image("vmi-newer", "photon", LINUX_LIBRARY, "v1.33.10+vmware.1")]
    offered = catalog(IMAGES + newer, releases=[release(IMAGES), release(newer, "v1.33.10+vmware.1")])
    assert findings(supervisor_cluster(WINDOWS, version="v1.33"), offered=offered) == []
    assert (
        "v1.33.10"
        in only("os-image-unresolved", supervisor_cluster(WINDOWS, version="v1.33.10"), offered=offered).summary
    )
    assert (
        "No usable release"
        in only("os-image-unresolved", supervisor_cluster(version="v1.33.1"), offered=offered).summary
    )


def test_an_incompatible_release_or_deactivated_image_does_not_count():
    status = {"conditions": [{"type": "Compatible", "status": "False"}]}
    only("os-image-unresolved", supervisor_cluster(), offered=catalog(releases=[release(IMAGES, status=status)]))
    retired = image("vmi-old", "photon", LINUX_LIBRARY, deactivated="")
    assert findings(supervisor_cluster(), offered=catalog([*IMAGES, retired])) == []


def test_a_pool_without_a_selector_takes_its_classs():
    def with_class(**annotations):
        pools = [{"class": "node-pool", "template": {"metadata": {"annotations": annotations}}}]
        return catalog(cluster_class={"spec": {"workers": {"machineDeployments": pools}}})

    assert findings(supervisor_cluster(None), offered=with_class(**{SELECTOR: "os-name=photon"})) == []
    assert "3 OSImages" in only("os-image-unresolved", supervisor_cluster(None), offered=with_class()).summary


def test_a_cluster_that_was_admitted_is_not_resolved_again():
    admitted = supervisor_cluster("os-type=linux", variables={"TKR_DATA": {}})
    only("os-image-unresolved", admitted, offered=catalog())
    admitted["metadata"]["uid"] = "1"
    assert findings(admitted, offered=catalog()) == []


@pytest.mark.parametrize("selector", [WINDOWS, f"{WINDOWS},content-library={WINDOWS_LIBRARY}"])
def test_the_images_library_is_not_attached(selector):
    found = only("content-library-missing", supervisor_cluster(selector), offered=catalog(libraries=[LINUX_LIBRARY]))
    assert f"add the library {WINDOWS_LIBRARY} to the vSphere Namespace retail" in found.remedy


def test_an_unknown_library_is_the_cause_and_not_the_image_that_it_hides():
    only("content-library-missing", supervisor_cluster(f"{WINDOWS},content-library=cl-typo"), offered=catalog())


def test_an_image_without_the_label_is_traced_through_its_item():
    item = {"metadata": {"name": "clitem-1"}, "status": {"contentLibraryRef": {"name": "cl-other"}}}
    offered = catalog([IMAGES[0], image("vmi-1", "windows-server", None)], library_items=[item])
    assert "cl-other" in only("content-library-missing", supervisor_cluster(WINDOWS), offered=offered).summary


def test_what_may_not_be_read_is_not_checked_and_not_passed():
    offered = Catalog(denied={"os-image-unresolved": "403", "content-library-missing": "403"})
    verdict = evaluate(RULES, Facts(read(supervisor_cluster("content-library=cl-1")), catalog=offered))
    assert (verdict.findings, set(verdict.unchecked)) == ([], set(offered.denied))
