"""Render Jinja2 templates into objects: the user's own where there is one of that name, else the role's."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
import jinja2.meta
import yaml

from .encoding import read_text
from .errors import CniError
from .objects import Object, dig

ROLES = Path(__file__).parents[3] / "roles"


def _as_yaml(value: Any) -> str:
    """JSON is YAML, once what YAML would fold or refuse is escaped its way and not in surrogate pairs."""
    if isinstance(value, jinja2.Undefined):
        return str(value)  # raises, naming the variable
    return re.sub(r"[^ -~]", lambda found: f"\\U{ord(found[0]):08x}", json.dumps(value, ensure_ascii=False))


def shipped() -> dict[str, Path]:
    """The roles' templates, by file name."""
    return {path.name: path for path in ROLES.glob("*/templates/*.j2")}


@dataclass(frozen=True)
class Templates:
    # cni_template_dir
    folder: str | None = None
    # The play's variables, which a user's template may read besides what it is given.
    variables: Callable[[str], Any] = lambda _name: None

    def path(self, name: str) -> Path:
        if self.folder and not Path(self.folder).is_dir():
            raise CniError(f"cni_template_dir is {self.folder}, which is not a folder. Correct it, or unset it.")
        own = Path(self.folder or "", name)
        return own if self.folder and own.exists() else next(ROLES.glob(f"*/templates/{name}"))

    def strays(self) -> list[str]:
        """Files in the user's folder that take the place of no template."""
        names = [path.name for path in Path(self.folder).glob("*.j2")] if self.folder else []
        return sorted(set(names) - set(shipped())) if names else []

    def render(self, name: str, /, **values: Any) -> list[Object]:
        """Every `{{ value }}` is written as JSON, so text stays text and a template needs no quoting or filters."""
        path = self.path(name)
        environment = jinja2.Environment(
            undefined=jinja2.StrictUndefined, finalize=_as_yaml, trim_blocks=True, lstrip_blocks=True
        )
        try:
            parsed = environment.parse(read_text(str(path)).text)
            if not path.is_relative_to(ROLES):
                asked = {key: self.variables(key) for key in jinja2.meta.find_undeclared_variables(parsed) - {*values}}
                values |= {key: value for key, value in asked.items() if value is not None}
            objects = list(filter(None, yaml.safe_load_all(environment.from_string(parsed).render(values))))
        except jinja2.TemplateSyntaxError as error:
            raise CniError(f"The template {path}, line {error.lineno}: {error.message} Correct it.") from None
        except (jinja2.TemplateError, ArithmeticError, TypeError, ValueError) as error:
            raise CniError(f"The template {path} cannot be rendered: {error}. Correct it.") from None
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise CniError(
                f"The template {path} does not give YAML: {error.problem}, in line {line} of its output. "
                "Each {{ value }} brings its own quotes, so it must be the whole value: join text inside it with ~."
            ) from None
        if not all(dig(obj, "apiVersion") and dig(obj, "kind") and dig(obj, "metadata", "name") for obj in objects):
            raise CniError(f"The template {path} gives a document without apiVersion, kind or metadata.name. Add it.")
        # Through JSON, as the API takes it: YAML reads a bare date as an object.
        return list(json.loads(json.dumps(objects, default=str)))

    def one(self, name: str, kind: str, /, **values: Any) -> Object:
        objects = self.render(name, **values)
        if [obj["kind"] for obj in objects] != [kind]:
            raise CniError(f"The template {self.path(name)} must give one {kind} and nothing else. Correct it.")
        return objects[0]
