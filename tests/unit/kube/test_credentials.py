"""kubernetes.core's options and variables, kubeconfig files, and credential plugins."""

import base64
import json

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.errors import CniError
from ansible_collections.podnet.cni.plugins.plugin_utils.kube import kubeconfig, login_plugins
from ansible_collections.podnet.cni.plugins.plugin_utils.kube.credentials import AUTH_OPTIONS, auth_options, resolve

NONE = {"KUBECONFIG": "/nonexistent"}
SPELLINGS = [(name, each) for name, spec in AUTH_OPTIONS.items() for each in (name, *spec.get("aliases", ()))]


def basic(text):
    return "Basic " + base64.b64encode(text.encode()).decode()


def config(name="a", user=None, **cluster):
    return {
        "current-context": name,
        "clusters": [{"name": name, "cluster": {"server": f"https://{name}.example:6443", **cluster}}],
        "users": [{"name": name, "user": user or {"token": f"token-{name}"}}],
        "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
    }


def saved(folder, name="a", **more):
    (folder / name).write_text(json.dumps(config(name, **more)))
    return str(folder / name)


def endpoint(given=None, **environ):
    return resolve(auth_options(given or {}, {**NONE, **environ}), {**NONE, **environ})


def test_the_options_are_those_of_kubernetes_core():
    from ansible_collections.kubernetes.core.plugins.module_utils.args_common import AUTH_ARG_SPEC

    def shape(spec):
        return {
            name: (item.get("type", "str"), item.get("aliases"), list(item.get("options", ())))
            for name, item in spec.items()
        }

    assert shape(AUTH_OPTIONS) == shape(AUTH_ARG_SPEC)


@pytest.mark.parametrize(("name", "spelling"), [pair for pair in SPELLINGS if pair[0] != "proxy_headers"])
def test_each_option_has_a_variable_that_it_overrides(name, spelling):
    variable = {f"K8S_AUTH_{spelling.upper()}": "from the environment"}
    assert auth_options({}, variable) == {name: "from the environment"}
    assert auth_options({spelling: ""}, variable) == {name: "from the environment"}
    assert auth_options({spelling: "given"}, variable) == {name: "given"}


def test_every_variable_reaches_the_endpoint(tmp_path):
    for name in ("ca", "cert", "key"):
        (tmp_path / name).write_text(f"{name} text")
    variables = {
        "HOST": "api.example:6443/",
        "API_KEY": "secret\n",
        "VERIFY_SSL": "False",
        "SSL_CA_CERT": tmp_path / "ca",
        "CERT_FILE": tmp_path / "cert",
        "KEY_FILE": tmp_path / "key",
        "PROXY": "http://proxy.example:3128",
        "NO_PROXY": ".internal",
        "PROXY_HEADERS_PROXY_BASIC_AUTH": "a:b",
        "PROXY_HEADERS_BASIC_AUTH": "c:d",
        "PROXY_HEADERS_USER_AGENT": "agent",
        "IMPERSONATE_USER": "jo",
        "IMPERSONATE_GROUPS": "x,y",
    }
    assert endpoint(**{f"K8S_AUTH_{name}": str(value) for name, value in variables.items()}) == {
        "server": "https://api.example:6443",
        "origin": "cni_auth or the environment",
        "verify": False,
        **{name: f"{name} text" for name in ("ca", "cert", "key")},
        "proxy": "http://proxy.example:3128",
        "no_proxy": ".internal",
        "proxy_headers": {"Proxy-Authorization": basic("a:b"), "Authorization": basic("c:d"), "User-Agent": "agent"},
        "headers": {"Authorization": "Bearer secret", "Impersonate-User": "jo", "Impersonate-Group": ["x", "y"]},
    }


def test_a_user_and_password_and_a_false_parameter():
    found = endpoint({"host": "h", "username": "u", "password": "p", "validate_certs": False}, K8S_AUTH_VERIFY_SSL="1")
    assert (found["headers"], found["verify"]) == ({"Authorization": basic("u:p")}, False)


def test_a_kubeconfig_is_a_path_a_list_of_paths_text_or_a_dictionary(tmp_path):
    first, second = saved(tmp_path, "a"), saved(tmp_path, "b")
    for given in (first, f"{first}:{second}", json.dumps(config(), indent=1), config()):
        assert endpoint({"kubeconfig": given})["headers"] == {"Authorization": "Bearer token-a"}
    assert endpoint(KUBECONFIG=f"/absent:{first}:{second}", K8S_AUTH_CONTEXT="b")["server"] == "https://b.example:6443"
    assert endpoint(KUBECONFIG=first, K8S_AUTH_KUBECONFIG=second)["server"] == "https://b.example:6443"


def test_options_override_a_kubeconfig_and_whole_credentials_ignore_the_default_one(tmp_path):
    file = saved(tmp_path, **{"insecure-skip-tls-verify": True})
    tunnel = endpoint({"kubeconfig": file, "host": "https://localhost:1"})
    assert (tunnel["server"], tunnel["headers"]["Authorization"]) == ("https://localhost:1", "Bearer token-a")
    assert endpoint({"host": "h", "api_key": "k"}, KUBECONFIG=file).get("verify", True)


def test_files_are_found_beside_the_kubeconfig(tmp_path):
    (tmp_path / "ca.pem").write_text("CA")
    (tmp_path / "token").write_text("rotated\n")
    found = endpoint(KUBECONFIG=saved(tmp_path, user={"tokenFile": "token"}, **{"certificate-authority": "ca.pem"}))
    assert (found["ca"], found["headers"]["Authorization"]) == ("CA", "Bearer rotated")


@pytest.mark.parametrize(
    ("given", "phrase"),
    [
        ({}, "No credentials"),
        ({"token": "hunter2"}, "no option token"),
        ({"kubeconfig": config(), "context": "z"}, r"no context named z \(its contexts: a\)"),
        ({"kubeconfig": {"users": "hunter2"}}, "is not a kubeconfig"),
        ({"kubeconfig": config(user={"client-key-data": "hunter2"})}, "client-key-data is not base64"),
        ({"host": "h", "api_key": "hunter2\nmore"}, "line break"),
        ({"host": "h", "api_key": "k", "ca_cert": "/absent"}, "Cannot read /absent, named by ca_cert"),
        ({"host": "ftp://h", "api_key": "k"}, "not a URL"),
    ],
)
def test_bad_credentials_are_explained_and_never_quoted(given, phrase):
    with pytest.raises(CniError, match=phrase) as caught:
        endpoint(given)
    assert "hunter2" not in str(caught.value)


def plugin(script, **more):
    version = "client.authentication.k8s.io/v1"
    answer = json.dumps({"apiVersion": version, "kind": "ExecCredential"})[:-1] + ', "status": %s}'
    script = f"answer() {{ printf '{answer}' \"$1\"; }}; {script}"
    return {
        "kubeconfig": config(user={"exec": {"apiVersion": version, "command": "sh", "args": ["-c", script], **more}})
    }


def test_an_exec_plugin_gets_its_environment_and_the_cluster(tmp_path):
    script = f'echo "$KUBERNETES_EXEC_INFO" > {tmp_path}/info; answer "{{\\"token\\": \\"$OWN-$TASK\\"}}"'
    given = plugin(script, env=[{"name": "OWN", "value": "own"}], provideClusterInfo=True)
    assert endpoint(given, TASK="task")["headers"] == {"Authorization": "Bearer own-task"}
    assert json.loads((tmp_path / "info").read_text())["spec"]["cluster"]["server"] == "https://a.example:6443"


def test_an_exec_plugin_may_give_a_certificate():
    found = endpoint(plugin("""answer '{"clientCertificateData": "C", "clientKeyData": "K"}'"""))
    assert (found["cert"], found["key"], found["headers"]) == ("C", "K", {})


@pytest.mark.parametrize(
    ("script", "phrase"),
    [
        ("echo log in >&2; exit 1", "log in"),
        ("echo hunter2", "decode"),
        ("echo 7", "failed"),
        ("answer null", "failed"),
        ("sleep 600", "no answer in 2s"),
    ],
)
def test_an_exec_plugin_that_fails_or_hangs(script, phrase, monkeypatch):
    if "sleep" in script:
        monkeypatch.setattr(login_plugins, "PLUGIN_SECONDS", 2)
    with pytest.raises(CniError, match=f"credential plugin `sh`.*{phrase}") as caught:
        endpoint(plugin(script))
    assert "hunter2" not in str(caught.value)


def test_a_kubeconfig_from_a_cluster_may_not_run_a_program():
    with pytest.raises(CniError, match="run a program"):
        kubeconfig.Kubeconfig("the Secret").add(plugin("true")["kubeconfig"], None)


def test_an_oidc_token_that_is_still_valid_is_used(tmp_path):
    parts = [base64.urlsafe_b64encode(json.dumps(part).encode()).decode() for part in ({}, {"exp": 2**32}, {})]
    token = ".".join(part.rstrip("=") for part in parts)
    file = saved(tmp_path, user={"auth-provider": {"name": "oidc", "config": {"id-token": token}}})
    found = endpoint({"kubeconfig": file}, K8S_AUTH_PERSIST_CONFIG="true")
    assert found["headers"] == {"Authorization": f"Bearer {token}"}
