"""Unsaved work, in a folder of its own. Each data block is a file there, and is written only once."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from engine.core.safe_write import write_whole
from engine.workbook import Workbook, formats
from engine.workbook.blocks import Block

_INDEX = "workbook.json"
_BLOCK_SUFFIX = ".txt"


class Unsaved(NamedTuple):
    workbook: Workbook
    path: Path | None
    """The file that it came from."""
    digest: str
    """Of that file, as it was then."""


class _Origin(Struct, forbid_unknown_fields=True):
    path: bytes
    """As bytes, because a file's name need not be valid text."""
    digest: str


def write(folder: Path, unsaved: Unsaved) -> None:
    """A crash at any point leaves this autosave or the one before. Raises `InputError`."""
    kept = {_INDEX}

    def name_of(block: Block) -> str:
        path = folder / f"{block.name}{_BLOCK_SUFFIX}"
        if not path.exists():
            write_whole(path, block.text.encode("utf-8", "surrogatepass"))
        kept.add(path.name)
        return block.name

    origin = _Origin(os.fsencode(unsaved.path or ""), unsaved.digest)
    plain = formats.to_plain(unsaved.workbook, name_of) | {"origin": msgspec.to_builtins(origin)}
    write_whole(folder / _INDEX, formats.json_bytes(plain))
    with suppress(OSError):
        for path in folder.iterdir():
            if path.name not in kept:
                path.unlink()


def read(folder: Path) -> Unsaved:
    """Raises `OSError` or `ValueError`. A file's limits do not apply: a window has held all of this."""

    def block_called(_wanted: type, name: object) -> Block:
        block = Block((folder / f"{name}{_BLOCK_SUFFIX}").read_bytes().decode("utf-8", "surrogatepass"))
        if block.name != name:
            raise ValueError("its data has changed")
        return block

    plain = json.loads((folder / _INDEX).read_bytes())
    written_origin = plain.pop("origin", None) if isinstance(plain, dict) else None
    workbook = formats.from_plain(plain, block_called)
    origin = msgspec.convert(written_origin, _Origin)
    return Unsaved(workbook, Path(os.fsdecode(origin.path)) if origin.path else None, origin.digest)


def written_at(folder: Path) -> float | None:
    """None if it holds no autosave."""
    try:
        return (folder / _INDEX).stat().st_mtime
    except FileNotFoundError:
        return None


def erase(folder: Path) -> None:
    """The index goes first, so that a crash here does not leave what looks like damage."""
    with suppress(OSError):
        (folder / _INDEX).unlink(missing_ok=True)
        for path in folder.iterdir():
            path.unlink()
        folder.rmdir()
