"""Files as people save them, and files that must be refused."""

import codecs
import json

import pytest
from ansible_collections.podnet.cni.plugins.plugin_utils.base.errors import CniError
from ansible_collections.podnet.cni.plugins.plugin_utils.base.text import parse_documents, read_documents
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.cidrs import canonical_cidrs, parse_cidr
from ansible_collections.podnet.cni.plugins.plugin_utils.cluster.load import from_file
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.unit.cluster.descriptions import PASSWORD, as_yaml, cluster, secret

OBJECTS = [secret(), cluster()]
CLEAN = "# café\n" + as_yaml(*OBJECTS)
CRLF = CLEAN.replace("\n", "\r\n")
SAVED = {
    "utf-8 with a mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "PowerShell": codecs.BOM_UTF16_LE + CRLF.encode("utf-16-le"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "Windows-1252": CRLF.encode("cp1252"),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "empty documents": f"---\n---\n# nothing\n---\n{CLEAN}---\n".encode(),
    "joined files": CLEAN.replace("---\n", "---\n\ufeff").encode() + b"\x1a",
    "JSON array with tabs": json.dumps(OBJECTS, indent="\t").encode(),
    "JSON stream": "\n".join(map(json.dumps, OBJECTS)).encode(),
    "List": as_yaml({"apiVersion": "v1", "kind": "List", "items": OBJECTS}).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(how, tmp_path):
    path = tmp_path / "c.yaml"
    path.write_text(CLEAN)
    clean = from_file(str(path))
    path.write_bytes(SAVED[how])
    assert from_file(str(path)) == clean
    assert clean.pod_cidrs == ("100.96.0.0/11",)


def numbered(form):
    return "".join(form.format(number, line) for number, line in enumerate(CLEAN.splitlines(True), 1))


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 12)
)
REFUSED = {
    "vim numbers": (numbered("{:3} {}"), "line numbers"),
    "cat -n": (numbered("{:6}\t{}"), "line numbers"),
    "grep -n": (numbered("{}:{}"), "line numbers"),
    "tabs": (CLEAN.replace("\n  ", "\n\t"), "line 5: it is indented with a tab"),
    "non-breaking spaces": (CLEAN.replace("\n  ", "\n\u00a0\u00a0"), "line 5: there is a non-breaking"),
    "conflict": (f"<<<<<<< HEAD\n{CLEAN}=======\n>>>>>>> other\n", "merge conflict"),
    "fence": (f"```yaml\n{CLEAN}```\n", "code fence"),
    "lost separator": (CLEAN.replace("---\n", ""), "already set on line 2"),
    "alias password": (CLEAN.replace(PASSWORD, f"*{PASSWORD}"), "line 9: a value starts with"),
    "tag password": (CLEAN.replace(PASSWORD, f"!{PASSWORD}"), "line 9: a value starts with"),
    "open quote": (CLEAN.replace(PASSWORD, f'"{PASSWORD}'), "not valid YAML"),
    "colon in a password": (CLEAN.replace(PASSWORD, f"{PASSWORD}: x"), "line 9: not valid YAML"),
    "tagged number": (CLEAN.replace(PASSWORD, f"!!int {PASSWORD}"), "cannot be read"),
    "python object": ("a: !!python/object/apply:os.getcwd []", "a tag"),
    "jinja": ("CLUSTER_CIDR: {{ pods }}\n", "Render the template"),
    "colours": (f"\x1b[32m{CLEAN}", "control characters"),
    "alias bomb": (BOMB, "limit of 1,000,000 values"),
    "long text aliased": (f"a: &a {'x' * 100_000}\nCLUSTER_CIDR: [{'*a,' * 1000}]", "limit of 1,000,000 values"),
    "alias loop": ("a: &a [*a]", "alias"),
    "deep YAML": ("a: " + "[" * 200_000, "limit of 100 levels"),
    "deep JSON": ("[" * 200_000, "limit of 100 levels"),
    "nested JSON": ("[" * 150 + "]" * 150, "limit of 100 levels"),
    "huge": ("#" * (17 << 20), "limit of 16 MiB"),
    "vault": ("$ANSIBLE_VAULT;1.1;AES256\n3132", "ansible-vault"),
    "empty": ("", "it is empty"),
    "only a Secret": (as_yaml(secret()), "it has only Secret"),
    "kubeconfig": ("kind: Config\nclusters: []\n", "it is a kubeconfig"),
    "typographic quotes": ("CNI: \u201cnone\u201d", "CNI is in typographic quotes"),
    "stray full stop": ("CNI: none.", "CNI must be one plain word"),
    "misspelt kind": (CLEAN.replace("kind: Cluster", "kind: cluster"), "exactly `kind: Cluster`"),
    "bad CIDR": (CLEAN.replace("/11", "/33"), "spec.clusterNetwork.pods.cidrBlocks: '100.96.0.0/33' is not a CIDR"),
    "misspelt key": (CLEAN.replace("cidrBlocks", "cidrblocks"), "spec.clusterNetwork.pods has no cidrBlocks"),
    "wrong shape": (CLEAN.replace("replicas: 2", "replicas: two"), "machineDeployments[0].replicas must be a whole"),
}


@pytest.mark.parametrize("what", REFUSED)
def test_a_bad_file_is_refused_by_name_and_not_quoted(what, tmp_path):
    text, phrase = REFUSED[what]
    path = tmp_path / "c.yaml"
    path.write_text(text)
    with pytest.raises(CniError) as raised:
        from_file(str(path))
    message = str(raised.value)
    assert message.startswith(str(path))
    assert phrase in message
    assert PASSWORD not in message


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(CniError, match=r"gone\.yaml: no such file"):
        read_documents(str(tmp_path / "gone.yaml"))
    with pytest.raises(CniError, match="is a folder"):
        read_documents(str(tmp_path))


def test_scalars_read_as_kubernetes_reads_them():
    text = "a: 2024-01-02\nb: 1:20\nc: =\nd: '{{ 7 * 7 }}'\ne: &e {f: 1}\ng: {<<: *e}\ne2: 1\ne2: 1"
    expected = {"a": "2024-01-02", "b": "1:20", "c": "=", "d": "{{ 7 * 7 }}", "e": {"f": 1}, "g": {"f": 1}, "e2": 1}
    assert parse_documents(text, "x") == [expected]


def test_ranges_become_canonical_in_their_order():
    cidrs, rewritten = canonical_cidrs(["FD00:0:0::/48, 100.96.1.0/16", "100.96.0.0/16"], "f")
    assert cidrs == ("fd00::/48", "100.96.0.0/16")
    assert [(one.written, one.canonical) for one in rewritten] == [
        ("FD00:0:0::/48", "fd00::/48"),
        ("100.96.1.0/16", "100.96.0.0/16"),
    ]


@pytest.mark.parametrize("text", ["10.0.0.0", "10.0.0.0/255.0.0.0", "10.0.0/8", "010.0.0.0/8", "fe80::%eth0/64", ""])
def test_what_kubernetes_does_not_take_is_not_a_range(text):
    with pytest.raises(CniError, match=r"^cni_pod_cidrs: .* is not a CIDR"):
        parse_cidr(text, "cni_pod_cidrs")


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.integers(0, len(CLEAN)), st.integers(0, 30), st.text(" \t\n:-[]{}&*!|>'\"#$%?,x0", max_size=6))
def test_damaged_text_is_read_or_refused_without_the_password(tmp_path_factory, start, length, noise):
    path = tmp_path_factory.getbasetemp() / "damaged.yaml"
    path.write_text(CLEAN[:start] + noise + CLEAN[start + length :])
    try:
        outcome = repr(from_file(str(path)))
    except CniError as error:
        outcome = str(error)
    assert PASSWORD not in outcome
