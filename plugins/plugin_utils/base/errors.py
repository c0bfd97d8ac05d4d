"""The failures that users see."""

from __future__ import annotations

from collections.abc import Sequence

from .findings import Finding


class CniError(Exception):
    """A failure with a finished message: what is wrong, where, and the fix. It is shown without a traceback.

    A `remedy` that is given apart lets a caller who knows a better one keep the `cause`.
    """

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(f"{cause} {remedy}" if remedy else cause)
        self.cause = cause


class Stopped(CniError):
    """Findings of the severity error end the run. `is_shown` is for a step that has laid them out itself."""

    def __init__(self, findings: Sequence[Finding], note: str = "", is_shown: bool = False) -> None:
        super().__init__(" ".join(map(str, findings)), note)
        self.findings, self.note, self.is_shown = findings, note, is_shown
