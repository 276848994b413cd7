"""A workbook as plain JSON values, and the way from each earlier format to the present one.

To add, rename or remove a field or a choice: add a step to `MIGRATIONS`, which raises `FORMAT`, and put a
sample and the schema of the new format beside the old ones in tests/engine/workbook/formats/.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import Any

import msgspec

from engine.workbook import Workbook
from engine.workbook.blocks import Block, block_of_text, text_of_block

Plain = dict[str, Any]

MIGRATIONS: tuple[Callable[[Plain], Plain], ...] = ()
"""The first takes a workbook of format 1 to format 2, and so on.

A step writes out each field that it adds, with the value that keeps the old meaning. It never leans on a
default: those are the opening examples, and may change.
"""
FORMAT = 1 + len(MIGRATIONS)
_TAG = "type"
"""Tells sheets apart on their way to a worker. It is the name of a class, so no file holds it."""
_LONGEST_REASON = 200


class NewerFormatError(ValueError):
    pass


def to_plain(workbook: Workbook, write_block: Callable[[Block], str] = text_of_block) -> Plain:
    """With every field, so that a change of default cannot change what it means."""
    plain: Plain = msgspec.to_builtins(workbook, enc_hook=write_block)
    for sheet in plain.values():
        del sheet[_TAG]
    return {"oddsmith": FORMAT, "workbook": plain}


def from_plain(plain: object, read_block: Callable[[type, object], Block] = block_of_text) -> Workbook:
    """Raises a `ValueError` that says why, if it is not a workbook."""
    if not isinstance(plain, dict) or type(version := plain.get("oddsmith")) is not int or version < 1:
        raise ValueError("it has no format number")
    if version > FORMAT:
        raise NewerFormatError
    if plain.keys() != {"oddsmith", "workbook"}:
        raise ValueError("it must hold `oddsmith` and `workbook`, and nothing else")
    sheets = plain["workbook"]
    for step in MIGRATIONS[version - 1 :]:
        try:
            sheets = step(sheets)
        except (LookupError, TypeError, AttributeError):
            raise ValueError(f"it does not keep to format {version}") from None
    try:
        workbook = msgspec.convert(sheets, Workbook, dec_hook=read_block)
    except msgspec.ValidationError as error:
        raise ValueError(_in_words(error)) from None
    for name, sheet in sheets.items():
        if _TAG in sheet:
            raise ValueError(f"object contains unknown field `{_TAG}` in {name}")
    return workbook


def json_bytes(plain: Plain) -> bytes:
    """Half of a character, which a paste can leave in a field, has no UTF-8 and is written as U+FFFD."""
    try:
        return msgspec.json.encode(plain)
    except UnicodeError:
        text = json.dumps(plain, ensure_ascii=False)
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()


def _in_words(error: msgspec.ValidationError) -> str:
    found = re.fullmatch(r"(.*?)(?: - at `\$\.(.*)`)?", str(error), re.DOTALL)
    assert found
    reason, place = found.groups()
    return f"{reason[0].lower()}{reason[1:_LONGEST_REASON]}" + (f" in {place}" if place else "")
