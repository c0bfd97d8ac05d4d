"""The collection, installed outside the checkout as a user installs it."""

import json
import shutil
import subprocess
import tarfile

import pytest

from tests.lab.client import is_true
from tests.lab.demo import RANGES
from tests.lab.playbook import BIN, environment
from tests.lab.programs import ROOT


def run(*command, folder, collections=""):
    env = environment(folder / "home", {"ANSIBLE_COLLECTIONS_PATH": collections or folder / "none"})
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=folder, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(source, folder):
    target = folder / "collections"
    run(BIN / "ansible-galaxy", "collection", "install", "--offline", source, folder=folder, collections=target)
    return target


@pytest.fixture(scope="module")
def tarball(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tarball")
    run(BIN / "ansible-galaxy", "collection", "build", ROOT, folder=folder)
    return next(folder.glob("podnet-cni-*.tar.gz"))


@pytest.fixture(scope="module")
def from_tarball(tarball):
    return install(tarball, tarball.parent)


@pytest.fixture(scope="module")
def from_git(tmp_path_factory):
    """From a repository of the working tree's files, so that what is not yet committed is tested too."""
    folder = tmp_path_factory.mktemp("git")
    repository = folder / "repository"
    shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".git", ".build", ".venv", ".*_cache", ".ansible"))
    git = ["git", "-C", repository, "-c", "user.name=lab", "-c", "user.email=lab@example.com"]
    for arguments in (["init"], ["add", "."], ["commit", "--message", "All files"]):
        run(*git, *arguments, folder=folder)
    return install(f"git+file://{repository}", folder)


def test_the_tarball_holds_the_product_and_no_tests(tarball):
    with tarfile.open(tarball) as archive:
        names = archive.getnames()
    top = {name.split("/")[0] for name in names}
    assert {"LICENSE", "README.md", "docs", "playbooks", "plugins", "requirements.txt", "roles"} <= top
    assert [name for name in top if name.startswith(".") or name in ("tests", "molecule", "tools")] == []
    assert [name for name in names if name.endswith(".pyc")] == []


@pytest.mark.parametrize("source", ["tarball", "git"])
@pytest.mark.slow
def test_prepare_and_install_run_with_no_other_collection(lab, from_tarball, from_git, source):
    env = {"ANSIBLE_COLLECTIONS_PATH": from_tarball if source == "tarball" else from_git}
    cluster = lab.cluster("demo", **RANGES)
    variables = {"cni_cluster_file": shutil.copyfile(ROOT / "examples/tkg-cluster.yaml", lab.folder / "cluster.yaml")}
    assert cluster.play("prepare", variables, env=env).ok().changed
    cluster.play("install", variables, env=env).ok()
    assert all(is_true(node, "Ready") for node in cluster.api.list("Node"))


@pytest.mark.parametrize(
    ("kind", "pattern"),
    [("module", "plugins/modules/[a-z]*.py"), ("role", "roles/[a-z]*"), ("inventory", "plugins/inventory/[a-z]*.py")],
)
def test_ansible_doc_describes_everything_public(from_tarball, kind, pattern):
    names = sorted(f"podnet.cni.{path.stem}" for path in ROOT.glob(pattern))
    assert names
    command = [BIN / "ansible-doc", "--type", kind, *names]
    text = run(*command, folder=from_tarball.parent, collections=from_tarball)
    docs = json.loads(run(*command, "--json", folder=from_tarball.parent, collections=from_tarball))
    assert sorted(docs) == names
    for name, entry in docs.items():
        doc = entry["entry_points"]["main"] if kind == "role" else entry["doc"]
        assert name in text.lower()
        assert doc["short_description"], name
        assert doc["options"], name
        assert all(option["description"] for option in doc["options"].values()), name
