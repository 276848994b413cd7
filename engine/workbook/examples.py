"""The worked examples of resources/examples, as they are stored."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct

from engine.workbook import Sheet, Workbook
from engine.workbook.blocks import block_of_text


class StoredExample(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    about: str
    sheet: dict[str, Any]
    """Some fields of its tab's sheet, as a workbook stores them."""
    keywords: str = ""
    preset: str = ""
    """The casino game that it plays."""


@cache
def stored_examples(sheet_name: str) -> tuple[tuple[StoredExample, Sheet], ...]:
    """Each comes with its whole sheet, in which the fields that it leaves out are those of a new workbook."""
    data = files("resources").joinpath("examples", f"{sheet_name}.toml").read_bytes()
    examples = msgspec.toml.decode(data, type=dict[str, tuple[StoredExample, ...]])["example"]
    kind = type(getattr(Workbook(), sheet_name))
    return tuple((each, msgspec.convert(each.sheet, kind, dec_hook=block_of_text)) for each in examples)
