"""Render the roles' Jinja2 templates into objects."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

import jinja2
import yaml

from .objects import Object

_ROLES = Path(__file__).parents[3] / "roles"


def _as_yaml(value: Any) -> str:
    """JSON is YAML, once what YAML would fold or refuse is escaped its way and not in surrogate pairs."""
    return re.sub(r"[^ -~]", lambda found: f"\\U{ord(found[0]):08x}", json.dumps(value, ensure_ascii=False))


def render(role: str, template: str, **values: Any) -> list[Object]:
    """Every `{{ value }}` is written as JSON, so text stays text and a template needs no quoting or filters."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_ROLES / role / "templates"),
        undefined=jinja2.StrictUndefined,
        finalize=_as_yaml,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return list(filter(None, yaml.safe_load_all(environment.get_template(template).render(values))))
