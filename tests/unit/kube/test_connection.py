"""Which proxy is used."""

import pytest
from ansible_collections.podnet.cni.plugins.module_utils.kube.connection import Dialler, choose_proxy

PROXY = "http://proxy.example:3128"


@pytest.mark.parametrize(
    ("host", "endpoint", "environ", "expected"),
    [
        ("api.example", {}, {}, None),
        ("api.example", {}, {"HTTPS_PROXY": PROXY}, PROXY),
        ("api.example", {}, {"https_proxy": "proxy.example:3128"}, PROXY),
        ("api.example", {}, {"HTTP_PROXY": PROXY}, None),
        ("api.example", {"proxy": PROXY}, {"HTTPS_PROXY": "http://other", "NO_PROXY": "*"}, PROXY),
        ("api.example", {"proxy": PROXY, "no_proxy": "a, .EXAMPLE"}, {}, None),
        ("api.example", {}, {"HTTPS_PROXY": PROXY, "no_proxy": "api.example:6443"}, None),
        ("api.example", {}, {"HTTPS_PROXY": PROXY, "NO_PROXY": "pi.example,,"}, PROXY),
        ("api.example", {}, {"HTTPS_PROXY": PROXY, "NO_PROXY": "*"}, None),
        ("192.0.2.7", {}, {"HTTPS_PROXY": PROXY, "NO_PROXY": "192.0.2.0/24"}, None),
        ("192.0.2.7", {}, {"HTTPS_PROXY": PROXY, "NO_PROXY": "192.0.2.70,2001:db8::/32"}, PROXY),
        ("[2001:db8::1]", {}, {"HTTPS_PROXY": PROXY, "NO_PROXY": "2001:db8::/32"}, None),
        ("127.0.0.1", {}, {"HTTPS_PROXY": PROXY}, None),
        ("127.0.0.1", {"proxy": PROXY}, {}, PROXY),
    ],
)
def test_the_choice(host, endpoint, environ, expected):
    assert choose_proxy({"server": f"https://{host}:6443", **endpoint}, environ) == expected


@pytest.mark.parametrize(
    ("proxy", "phrase"),
    [
        ("http://me:hunter2/x@proxy.example:3128", "percent-encode"),
        ("http://me:12#hunter2@proxy.example", "percent-encode"),
        ("socks5://me:hunter2@proxy.example", "only http://"),
    ],
)
def test_a_proxy_that_cannot_be_used_is_not_quoted(proxy, phrase):
    with pytest.raises(ValueError, match=phrase) as caught:
        Dialler({"server": "http://api.example", "proxy": proxy}, {})
    assert "hunter2" not in str(caught.value)
