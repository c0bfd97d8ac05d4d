"""A stand-in for AWX 24: enough of its REST API for the awx.awx modules, and jobs run by the real ansible-runner.

It refuses what AWX refuses of surveys, credential types and job templates. Its project is this checkout.
"""

from __future__ import annotations

import json
import os
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import yaml
from jinja2 import StrictUndefined, TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from tests.lab import web
from tests.lab.client import Object
from tests.lab.playbook import BIN, environment
from tests.lab.programs import ROOT

TOKEN = "stand-in-token"
_ANSWER_TYPES = {"text": str, "textarea": str, "password": str, "multiplechoice": str, "integer": int}


class Refused(Exception):
    """A 400."""


def _need(condition: object, message: str) -> None:
    if not condition:
        raise Refused(message)


def check_answer(question: Object, answer: object) -> None:
    name = question["variable"]
    _need(isinstance(answer, _ANSWER_TYPES[question["type"]]), f"{name} has the wrong type")
    _need(question["type"] != "multiplechoice" or answer in question["choices"], f"{name} is not a choice")
    size = answer if isinstance(answer, int) else len(str(answer))
    _need(question.get("min", size) <= size <= question.get("max", size), f"{name} is out of range")


def check_survey(survey: Object) -> None:
    _need(all(isinstance(survey.get(key), str) for key in ("name", "description")), "name and description are text")
    _need(isinstance(survey.get("spec"), list) and survey["spec"], "spec has no items")
    for question in survey["spec"]:
        _need(all(isinstance(question.get(key), str) for key in ("question_name", "variable")), "a text is missing")
        _need(isinstance(question.get("required"), bool), "required is a boolean")
        _need(question.get("type") in _ANSWER_TYPES, "unknown question type")
        _need(all(isinstance(question.get(key, 0), int) for key in ("min", "max")), "min and max are integers")
        _need(question["type"] != "multiplechoice" or question.get("choices"), "choices are missing")
        if question.get("default", "") != "":
            check_answer(question, question["default"])
    _need(len({question["variable"] for question in survey["spec"]}) == len(survey["spec"]), "a variable is repeated")


def inject(kind: Object, inputs: Mapping[str, str], file: Path | None) -> Object:
    """A custom credential's `env` and `extra_vars`. Its file is written to `file`."""
    values = {**inputs, **({"tower": SimpleNamespace(filename=file)} if "file" in kind["injectors"] else {})}
    jinja = ImmutableSandboxedEnvironment(undefined=StrictUndefined)
    parts = {
        part: {name: jinja.from_string(text).render(values) for name, text in templates.items()}
        for part, templates in kind["injectors"].items()
    }
    if file and "file" in parts:
        file.write_text(parts["file"]["template"])
    return parts


def _check_credential_type(kind: Object) -> None:
    _need(kind.get("kind") in ("cloud", "net"), "a custom type is cloud or net")
    ids = [field["id"] for field in kind["inputs"]["fields"] if field["label"]]
    _need(set(kind["inputs"].get("required", ())) <= set(ids), "a required field is not defined")
    _need(set(kind["injectors"]) <= {"file", "env", "extra_vars"}, "unknown injector")
    _need(not any(name.startswith("ANSIBLE_") for name in kind["injectors"].get("env", ())), "ANSIBLE_* is refused")
    try:
        inject(kind, dict.fromkeys(ids, "EXAMPLE"), None)
    except TemplateError as error:
        raise Refused(str(error)) from None


def _check_job_template(template: Object) -> None:
    file = ROOT / template["playbook"]
    text = file.read_text() if file.is_file() else ""
    _need(re.search(r"^[ -]*(hosts|(ansible\.builtin\.)?import_playbook):", text, re.M), "Playbook not found")


_CHECKS = {"credential_types": _check_credential_type, "job_templates": _check_job_template}


@dataclass(frozen=True, repr=False)
class Job:
    status: str
    output: str
    artifacts: Object

    def ended(self, status: str) -> Job:
        assert self.status == status, self.output
        return self


class Awx:
    def __init__(self, folder: Path) -> None:
        self.folder, self.writes = folder, 0
        self.objects: dict[str, dict[int, Object]] = defaultdict(dict)
        self.surveys: dict[str, Object] = {}
        self.links: dict[str, list[int]] = defaultdict(list)
        self.create("organizations", {"name": "Default"})

    def create(self, endpoint: str, fields: Object) -> Object:
        _CHECKS.get(endpoint, bool)(fields)
        number = 1 + sum(map(len, self.objects.values()))
        url = f"/api/v2/{endpoint}/{number}/"
        own = {"id": number, "url": url, "type": endpoint[:-1], "related": {"survey_spec": f"{url}survey_spec/"}}
        self.objects[endpoint][number] = {"scm_revision": "", "summary_fields": {}, **fields, **own}
        return self.objects[endpoint][number]

    def find(self, endpoint: str, **fields: object) -> list[Object]:
        items = self.objects[endpoint.removeprefix("unified_")].values()
        return [item for item in items if all(str(item.get(key)) == str(value) for key, value in fields.items())]

    def answer(self, method: str, url: str, body: Object) -> tuple[int, Any]:
        path = urlsplit(url).path
        endpoint, number, part = [*path.removeprefix("/api/v2/").strip("/").split("/"), "", ""][:3]
        self.writes += method != "GET"
        if not number:
            if method == "POST":
                return 201, self.create(endpoint, body)
            return 200, _page(self.find(endpoint, **dict(parse_qsl(urlsplit(url).query))))
        item = self.objects[endpoint][int(number)]
        if not part:
            _CHECKS.get(endpoint, bool)({**item, **body})
            item.update(body)
            return 200, item
        if part == "survey_spec":
            if method == "POST":
                check_survey(body)
                self.surveys[item["name"]] = body
            return 200, self.surveys.get(item["name"], {})
        if part == "create_approval_template":
            approval = self.create("workflow_approval_templates", body)
            item["unified_job_template"], item["related"]["unified_job_template"] = approval["id"], approval["url"]
            return 201, approval
        if method == "POST":
            (self.links[path].remove if body.get("disassociate") else self.links[path].append)(body["id"])
            return 204, None
        return 200, _page([{"id": linked} for linked in self.links[path]])

    def handler(self) -> type[web.Handler]:
        awx = self

        class Api(web.Handler):
            def respond(self) -> None:
                body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
                try:
                    allowed = self.headers.get("Authorization") == f"Bearer {TOKEN}"
                    status, reply = awx.answer(self.command, self.path, body) if allowed else (401, {})
                except Refused as refusal:
                    status, reply = 400, {"error": str(refusal)}
                self.answer(status, b"" if reply is None else json.dumps(reply).encode(), "application/json")

            do_GET = do_POST = do_PATCH = respond

        return Api

    def credential(self, type_name: str, **inputs: str) -> Object:
        """What a credential of a custom type injects."""
        (kind,) = self.find("credential_types", name=type_name)
        handle, file = tempfile.mkstemp(dir=self.folder)
        os.close(handle)
        return inject(kind, inputs, Path(file))

    def launch(
        self,
        name: str,
        answers: Object,
        credentials: Sequence[Object],
        variables: Object | None = None,
        inventory: Object | None = None,
    ) -> Job:
        """Run a job template. `inventory` is as an inventory script prints it."""
        (template,) = self.find("job_templates", name=name)
        questions = {question["variable"]: question for question in self.surveys[name]["spec"]}
        for variable, answer in answers.items():
            if answer != "":
                check_answer(questions[variable], answer)
        defaults = {variable: question["default"] for variable, question in questions.items() if "default" in question}
        extra = {**json.loads(template.get("extra_vars", "{}")), **(variables or {}), **defaults, **answers}
        private = Path(tempfile.mkdtemp(prefix="awx_", dir=self.folder))
        env = {"AWX_PRIVATE_DATA_DIR": private, "ANSIBLE_INVENTORY_UNPARSED_FAILED": True}
        for credential in credentials:
            env.update(credential.get("env", {}))
            extra.update(credential.get("extra_vars", {}))
        (private / "env").mkdir()
        (private / "env/extravars").write_text(yaml.safe_dump(json.loads(json.dumps(extra, default=str))))
        script = private / "hosts"
        script.write_text(
            f"#!/bin/sh\ncat <<'END'\n{json.dumps({'_meta': {'hostvars': {}}, **(inventory or {})})}\nEND\n"
        )
        script.chmod(0o755)
        command = [BIN / "ansible-runner", "run", private, "--project-dir", ROOT, "--inventory", script, "-i", "job"]
        command += ["-p", template["playbook"], *(["--cmdline=--diff"] if template["diff_mode"] else [])]
        env = environment(private / "home", env)
        done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
        events = [json.loads(file.read_text()) for file in private.glob("artifacts/job/job_events/*.json")]
        stats = [event["event_data"] for event in events if event["event"] == "playbook_on_stats"]
        status = (private / "artifacts/job/status").read_text()
        return Job(status, done.stdout + done.stderr, stats[0].get("artifact_data", {}) if stats else {})


def _page(results: list[Object]) -> Object:
    return {"count": len(results), "next": None, "results": results}
