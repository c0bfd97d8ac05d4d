"""Calico's selector language, as in a pool's nodeSelector."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping

from .selector import Requirement

Labels = Mapping[str, str]
Matcher = Callable[[Labels], bool]
_KEY, _TEXT = r"[\w./-]+", r"""(?:'[^']*'|"[^"]*")"""
_TERM = re.compile(
    rf"(?P<all>all\(\s*\))|has\(\s*(?P<has>{_KEY})\s*\)"
    rf"|(?P<key>{_KEY})\s*(?P<test>==|!=|(?:not\s*)?in|contains|starts\s*with|ends\s*with)\s*"
    rf"(?P<values>{_TEXT}|\{{(?:\s*{_TEXT}\s*,?)*\s*\}})"
)
_TOKEN = re.compile(rf"{_TERM.pattern}|&&|\|\||\S")
_TESTS: dict[str, Callable[[str, str], bool]] = {
    "contains": str.__contains__,
    "startswith": str.startswith,
    "endswith": str.endswith,
}


def matcher(selector: str) -> Matcher | None:
    """None for text that is not understood."""
    tokens = [found.group() for found in _TOKEN.finditer(selector.strip() or "all()")][::-1]
    try:
        found = _joined(tokens, "||")
    except (ValueError, IndexError, RecursionError):
        return None
    return None if tokens else found


def _joined(tokens: list[str], operator: str) -> Matcher:
    parts = []
    while True:
        parts.append(_joined(tokens, "&&") if operator == "||" else _single(tokens))
        if tokens[-1:] != [operator]:
            return lambda labels: (any if operator == "||" else all)(part(labels) for part in parts)
        tokens.pop()


def _single(tokens: list[str]) -> Matcher:
    token = tokens.pop()
    if token == "!":
        negated = _single(tokens)
        return lambda labels: not negated(labels)
    if token == "(":
        inner = _joined(tokens, "||")
        if tokens.pop() != ")":
            raise ValueError
        return inner
    if not (term := _TERM.fullmatch(token)):
        raise ValueError
    if not (key := term["key"]):
        return lambda labels: bool(term["all"]) or term["has"] in labels
    test, values = "".join(term["test"].split()), [each[1:-1] for each in re.findall(_TEXT, term["values"])]
    holds, is_negated = _TESTS.get(test, str.__eq__), test in ("!=", "notin")
    return lambda labels: (key in labels and any(holds(labels[key], value) for value in values)) != is_negated


def from_kubernetes(requirements: Iterable[Requirement]) -> str:
    """The same selector in Calico's words."""

    def term(each: Requirement) -> str:
        if each.values is None:
            return f"{'!' * each.negated}has({each.key})"
        if len(each.values) == 1:
            return f"{each.key} {'!=' if each.negated else '=='} '{each.values[0]}'"
        return f"{each.key} {'not in' if each.negated else 'in'} {{{', '.join(map(repr, each.values))}}}"

    return " && ".join(map(term, requirements)) or "all()"
