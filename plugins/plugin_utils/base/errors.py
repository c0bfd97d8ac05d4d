"""The one kind of failure that users see."""

from __future__ import annotations


class CniError(Exception):
    """A failure with a finished message: what is wrong, where, and the fix. It is shown without a traceback."""
