"""Put cases on a real API server, run the product on each, and judge what it says.

`python -m tests.lab.case_runs PATH...` prints each verdict with the findings. A path is a case or a folder of them.
"""

from __future__ import annotations

import base64
import json
import re
import runpy
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import urllib3
import yaml
from ansible_collections.podnet.cni.plugins.plugin_utils.engine.task import Task
from ansible_collections.podnet.cni.plugins.plugin_utils.entry.execute import execute
from ansible_collections.podnet.cni.plugins.plugin_utils.entry.steps import STEPS

from tests.lab import cases, upstream
from tests.lab.case_kubelet import CaseKubelet
from tests.lab.client import Object, load_objects
from tests.lab.control_plane import ControlPlane
from tests.lab.process import wait_for

# So many words in a row that the cluster said too are a quotation.
QUOTED_WORDS = 5


@dataclass(frozen=True)
class Case:
    """A file in the format of `cases`, or a folder as in ../shared/cases."""

    path: Path

    @cached_property
    def fields(self) -> Object:
        if self.path.is_dir():
            return json.loads((self.path / "case.json").read_text())
        own = yaml.load(self.path.read_text(), yaml.CSafeLoader)
        return {**Case(upstream.shared(f"cases/{own['base']}")).fields, **own}

    @property
    def server(self) -> tuple[str, tuple[str, ...]]:
        """Cases with one service range share an API server, which keeps its CRDs while they agree in those too."""
        return self.fields["service_cidr"], tuple(self.fields["crds"])


def find(*paths: Path) -> list[Case]:
    """In the order that needs the fewest servers."""
    found = [each.parent for path in paths for each in path.rglob("case.json")]
    found += [each for path in paths for each in (path, *path.rglob("*")) if each.suffix in (".yml", ".yaml")]
    chosen = (Case(each) for each in found if each.name != "objects.yaml")
    return sorted(chosen, key=lambda case: (case.server, case.path))


@cache
def _loader():
    return runpy.run_path(str(upstream.shared("cases/load.py")))["load"]


class Stage(ExitStack):
    """Holds one case at a time."""

    def __init__(self) -> None:
        super().__init__()
        self.kubelet = self.enter_context(CaseKubelet())
        self._running, self._service_cidr, self._crds = self.enter_context(ExitStack()), "", ()

    def load(self, case: Case) -> None:
        service_cidr, crds = case.server
        if service_cidr != self._service_cidr:
            self._start(service_cidr)
        self._wipe(self._with_crds)
        if crds != self._crds:
            self._change_crds(crds)
        folder = Path(tempfile.mkdtemp(dir=self.plane.folder))
        source = case.path if case.path.is_dir() else cases.build(case.path, folder / "built")
        fields = json.loads((source / "case.json").read_text())
        self._load(folder, (source / "objects.yaml").read_text(), [])
        self.kubelet.logs = fields.get("logs", {})
        said = [*self.kubelet.logs.values(), *_messages(load_objects(folder / "objects.yaml"))]
        self.said = {run for text in said for run in _runs(text.lower().split())}
        self.variables = {
            "cni_kubeconfig": str(self.plane.kubeconfig()),
            "cni_manifest_source": str(upstream.manifest_source()),
            **fields["variables"],
        }

    def run(self, case: Case) -> Object:
        """The report of the playbook's own step, run in this process."""
        self.load(case)
        play, scratch = case.fields["play"], Path(tempfile.mkdtemp(dir=self.plane.folder))
        variables, quiet = {**self.variables, "_cni_playbook": play}, lambda _text: None
        task = Task(variables.get, scratch, quiet, quiet, environ={"HOME": str(scratch)})
        return execute(task, STEPS["preflight" if play == "plan" else play])["report"]

    def fault_in(self, case: Case, report: Object) -> str | None:
        """Why the report is not right for the case, which is the one last loaded."""
        alarms = [each for each in report["findings"] if each["severity"] != "info"]
        if not (expected := case.fields["expect_any"]):
            false = [each["id"] for each in alarms if each["id"] != "version-unsupported"]
            return f"a false alarm: {', '.join(false)}" if false else report["error"]
        named = [each for each in alarms if each["id"] != "network-degraded" and "no known" not in each["summary"]]
        texts = [self._own_words(each[key]) for each in named for key in ("summary", "remedy")]
        return None if any(word.lower() in text for word in expected for text in texts) else f"none of {expected}"

    def _own_words(self, text: str) -> str:
        words = text.lower().split()
        starts = [start for start, run in enumerate(_runs(words)) if run in self.said]
        quoted = {start + offset for start in starts for offset in range(QUOTED_WORDS)}
        return " ".join("_" if index in quoted else word for index, word in enumerate(words))

    def _start(self, service_cidr: str) -> None:
        self._running.close()
        self._service_cidr, folder = "", Path(self._running.enter_context(tempfile.TemporaryDirectory()))
        plane = ControlPlane(folder, service_cidr=service_cidr, apiserver_flags=self.kubelet.apiserver_flags)
        self.plane = self._running.enter_context(plane)
        plane.api.wait("Service", "kubernetes", "default")
        self._service_cidr, self._crds = service_cidr, ()
        self._empty = self._with_crds = self._revision()

    def _change_crds(self, crds: tuple[str, ...]) -> None:
        api, self._crds = self.plane.api, None
        groups = {crd["spec"]["group"] for crd in api.list("CustomResourceDefinition")}
        self._wipe(self._empty)
        wait_for(lambda: not groups & {each["name"] for each in api.request("GET", "/apis")["groups"]}, "CRDs to go")
        self._load(self.plane.folder, "", list(crds))
        for crd in api.list("CustomResourceDefinition"):
            api.wait("CustomResourceDefinition", crd["metadata"]["name"], until="Established")
        groups = {crd["spec"]["group"] for crd in api.list("CustomResourceDefinition")}
        wait_for(lambda: groups <= {each["name"] for each in api.request("GET", "/apis")["groups"]}, "CRDs to come")
        self._crds, self._with_crds = crds, self._revision()

    def _load(self, folder: Path, objects: str, crds: list[str]) -> None:
        (folder / "objects.yaml").write_text(objects)
        (folder / "case.json").write_text(json.dumps({"crds": crds}))
        plane = self.plane
        _loader()(plane.url, plane.tokens["lab"], plane.authority.cert, folder, upstream.shared("upstream"))

    def _revision(self) -> int:
        return int(self._etcd("range", {"key": "AA=="})["header"]["revision"])

    def _wipe(self, revision: int) -> None:
        """Delete what is newer. In etcd, as no controller would finish with a namespace or a finalizer."""
        start, end = (base64.b64encode(key).decode() for key in (b"/registry/", b"/registry0"))
        newer = {"key": start, "range_end": end, "keys_only": True, "min_create_revision": revision + 1}
        # Backwards, so that a Service goes before its IPAddress, which the API server would otherwise make again.
        for entry in reversed(self._etcd("range", newer).get("kvs", [])):
            self._etcd("deleterange", {"key": entry["key"]})

    def _etcd(self, call: str, body: Object) -> Object:
        return urllib3.request("POST", f"{self.plane.etcd_url}/v3/kv/{call}", json=body).json()


def _messages(data: object) -> Iterator[str]:
    if isinstance(data, dict) and isinstance(data.get("message"), str):
        yield data["message"]
    for each in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from _messages(each)


def _runs(words: list[str]) -> list[tuple[str, ...]]:
    bare = [re.sub(r"\W", "", word) for word in words]
    return [tuple(bare[start : start + QUOTED_WORDS]) for start in range(len(bare) - QUOTED_WORDS + 1)]


def described(report: Object) -> str:
    lines = [] if report["findings"] else [f"  no finding; error: {report['error']}"]
    for each in report["findings"]:
        lines += [f"  {each['severity']} [{each['id']}] {each['summary']}", f"      remedy: {each['remedy']}"]
        lines += [f"      seen: {line[:300]}" for line in each["evidence"][:4]]
    return "\n".join(lines)


def main(paths: list[str]) -> None:
    chosen, right = find(*map(Path, paths)), 0
    with Stage() as stage:
        for case in chosen:
            try:
                report = stage.run(case)
            except (AssertionError, RuntimeError) as error:
                print(f"NOT LOADED {case.path}: {error}\n")
                continue
            fault = stage.fault_in(case, report)
            right += not fault
            print(f"{'WRONG' if fault else 'RIGHT'} {case.path}{f': {fault}' if fault else ''}")
            print(*(f"  {key}: {case.fields[key]}" for key in ("root_cause", "remedy") if key in case.fields), sep="\n")
            print(described(report), end="\n\n", flush=True)
    print(f"{right} of {len(chosen)} are right")


if __name__ == "__main__":
    main(sys.argv[1:])
