"""A workbook on disk: readable JSON with a format number."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine.core import limits
from engine.core.errors import InputError, LimitError
from engine.core.safe_write import write_whole
from engine.core.textfiles import read_bytes
from engine.workbook import Workbook, formats
from engine.workbook.checks import first_fault

SUFFIX = ".odds"


class Stored(NamedTuple):
    workbook: Workbook
    path: Path
    digest: str
    """Of the file's bytes, to tell whether something else has since changed it."""


def load(path: Path) -> Workbook:
    return read(path).workbook


def read(path: Path) -> Stored:
    data = read_bytes(path)
    return Stored(_decoded(data, path.name), path.absolute(), _digest(data))


def save(workbook: Workbook, path: Path) -> Stored:
    """Write a whole file that will open again, or leave the old one as it was."""
    if fault := first_fault(workbook):
        raise InputError(f"{path.name} was not saved, because it would not open again: {fault}.")
    data = msgspec.json.format(formats.json_bytes(formats.to_plain(workbook))) + b"\n"
    if len(data) > limits.FILE_BYTES:
        raise LimitError(
            f"{path.name} was not saved, because it exceeds the limit of {limits.FILE_BYTES // 10**6} MB "
            "for a file and would not open again. Put less in the Data view."
        )
    write_whole(path, data)
    return Stored(workbook, path.absolute(), _digest(data))


def has_changed(path: Path, digest: str) -> bool:
    """A file that has gone, or cannot be read, has not: saving will say if it cannot be written."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() != digest
    except OSError:
        return False


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _decoded(data: bytes, name: str) -> Workbook:
    try:
        # Editors and shells leave UTF-16 and byte-order marks.
        plain = json.loads(data.decode(json.detect_encoding(data)))
    except json.JSONDecodeError as error:
        where = f"it stops being JSON at line {error.lineno:,}" if data.strip() else "it is empty"
        raise InputError(f"{name} is not an Oddsmith workbook, or it is damaged: {where}.") from None
    except UnicodeError:
        raise InputError(f"{name} is not an Oddsmith workbook, or it is damaged: it is not UTF-8.") from None
    except (ValueError, RecursionError):
        plain = None
    if not isinstance(plain, dict) or "oddsmith" not in plain:
        raise InputError(f"{name} is not an Oddsmith workbook.")
    try:
        workbook = formats.from_plain(plain)
    except formats.NewerFormatError:
        raise InputError(f"{name} was saved by a newer Oddsmith. Update Oddsmith to open it.") from None
    except ValueError as error:
        raise InputError(f"{name} is damaged: {error}.") from None
    if fault := first_fault(workbook):
        raise InputError(f"{name} is damaged: {fault}.")
    return workbook
