"""Failures of an API call, each with a message that names the server, the call and the fix."""

from __future__ import annotations

from ..base.errors import CniError


class ApiError(CniError):
    def __init__(self, cause: str, status: int = 0, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.status = status


class Unreachable(ApiError):
    """No answer, or only 429 and 5xx answers, for as long as we were willing to retry."""


class Unauthorized(ApiError):
    """401."""


class Forbidden(ApiError):
    """403."""


class Conflict(ApiError):
    """409: the object changed since it was read."""


class NoCredentials(CniError):
    """Nothing says which cluster to reach."""
