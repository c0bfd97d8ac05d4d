"""A password of any characters, wherever a URL can stand."""

import json

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.redact import scrub
from ansible_collections.podnet.cni.plugins.plugin_utils.checks.evidence.sanitize import clean
from ansible_collections.podnet.cni.plugins.plugin_utils.engine.backup_format import document
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.api import Listing
from hypothesis import assume, given, settings
from hypothesis import strategies as st

AWKWARD = st.text(st.sampled_from("@/:?#\"'\\ =,[]%\n\tä") | st.characters(codec="utf-8"), max_size=8)
SHAPES = (
    "http://bob:{}@proxy.example:3128",
    "bob:{}@192.0.2.1:3128",
    "--proxy=https://bob:{}@[2001:db8::1]/",
    "P=bob:{}@proxy",
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(AWKWARD, AWKWARD, AWKWARD, st.sampled_from(SHAPES))
def test_no_part_of_a_password_is_shown_or_stored(first, second, third, shape):
    url = shape.format(f"{first}ONE{second}TWO{third}")
    assume(not url.startswith("bob: "))  # that is a line of YAML
    obj = {"kind": "Deployment", "metadata": {"name": "a"}, "env": [{"name": "HTTPS_PROXY", "value": url}]}
    for shown in (json.dumps(scrub(obj)), json.dumps(clean(obj)), document({"": Listing([obj])}, "title")):
        assert "ONE" not in shown and "TWO" not in shown


@pytest.mark.parametrize(
    "text",
    [
        "Cannot download http://bob:p/w@x#1@host:8080/file: refused",
        '{"proxy": "http://bob:p/w\\"@host", "other": 1}',
        "a: 1\nproxy: http://bob:p/w x@host\nb: 2",
    ],
)
def test_within_other_text(text):
    assert "p/w" not in scrub(text) and "host" in scrub(text)


@pytest.mark.parametrize(
    "text",
    [
        "registry.example:5000/calico/node:v3.32.1@sha256:0123abcd",
        "calico/node:v3.32.1@sha256:0123abcd",
        "https://example.com/people/@bob",
        "default/twin@good1",
        "Waiting for root@bastion (pid 7)",
        "user: root@bastion",
    ],
)
def test_what_is_no_login_stays(text):
    assert scrub(text) == text
