"""From a file's bytes to its text and back, however the file was saved."""

from __future__ import annotations

import codecs
import os
from dataclasses import dataclass

from .errors import CniError

MAX_BYTES = 16 * 1024 * 1024

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_NOT_TEXT = (
    (b"\x1f\x8b", "is compressed with gzip. Unpack it"),
    (b"PK\x03\x04", "is a zip archive or an Office document. Save its YAML as plain text"),
    (b"{\\rtf", "is rich text (RTF). Save it as plain text"),
    (b"$ANSIBLE_VAULT;", "is encrypted with ansible-vault. Decrypt it"),
    (b"version https://git-lfs", "is a Git LFS pointer. Run `git lfs pull`"),
)


@dataclass(frozen=True)
class TextFile:
    """A file's text, with what it takes to write the same bytes again."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding)


def read_text(path: str) -> TextFile:
    try:
        with open(os.path.expanduser(path), "rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise CniError(f"{path}: no such file. Check the path; the file is read on the Ansible controller.") from None
    except IsADirectoryError:
        raise CniError(f"{path} is a folder. Name the file in it.") from None
    except OSError as error:
        raise CniError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise CniError(f"{path} is larger than the limit of {MAX_BYTES >> 20} MiB. Keep one cluster's documents in it.")
    return decode(data, path)


def decode(data: bytes, source: str) -> TextFile:
    for start, problem in _NOT_TEXT:
        if data.startswith(start):
            raise CniError(f"{source} {problem} and try again.")
    mark, marked = next(((mark, name) for mark, name in _MARKS if data.startswith(mark)), (b"", ""))
    for encoding in (marked,) if marked else _guesses(data):
        try:
            return TextFile(data[len(mark) :].decode(encoding), encoding, mark)
        except UnicodeDecodeError:
            continue
    raise CniError(f"{source} is not text in UTF-8, UTF-16 or Windows-1252, or it is cut short. Save it as UTF-8.")


def _guesses(data: bytes) -> tuple[str, ...]:
    """YAML starts with an ASCII character, so a zero in the first two bytes gives UTF-16 away."""
    if data[1:2] == b"\0":
        return ("utf-16-le",)
    if data[:1] == b"\0":
        return ("utf-16-be",)
    return ("utf-8", "cp1252")
