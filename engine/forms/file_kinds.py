"""Telling a workbook, a deck list and a file of data apart."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Literal

from engine.core.errors import InputError, LimitError
from engine.core.suffixes import LIST_SUFFIXES, SPREADSHEET_SUFFIXES, TABLE_SUFFIXES
from engine.deck.lists.listing import NoDeckError
from engine.deck.lists.reading import list_text, read_list
from engine.workbook.file import SUFFIX

Kind = Literal["workbook", "deck", "data"]
_WORKBOOK_START = re.compile(r'\s*\{\s*"oddsmith"')
_USUAL_DECK_SIZES = range(30, 101)
_LOOKED_AT = 20_000


def kind_of(path: Path, *, if_in_doubt: Kind = "data") -> Kind:
    """By its content. The suffix only chooses who explains what is wrong with a file that is none of them."""
    suffix = path.suffix.casefold()
    if _WORKBOOK_START.match(_start(path)) or suffix == SUFFIX:
        return "workbook"
    if suffix in SPREADSHEET_SUFFIXES:
        return "data"
    if suffix in LIST_SUFFIXES:
        return "deck"
    try:
        text = list_text(path)
    except LimitError:
        return "data"
    try:
        listed = read_list(text)
    except (NoDeckError, LimitError):
        if suffix in TABLE_SUFFIXES or _has_numbers(text):
            return "data"
        raise InputError(f"{path.name} is not a workbook, a deck list or a file of numbers.") from None
    except InputError:
        return "deck"
    if not listed.is_doubtful:
        return "deck"
    return if_in_doubt if listed.count("main") in _USUAL_DECK_SIZES else "data"


def _start(path: Path) -> str:
    try:
        with path.open("rb") as file:
            start = file.read(200)
    except OSError:
        return ""
    return start.decode(json.detect_encoding(start), "replace")


def _has_numbers(text: str) -> bool:
    lines = [line for line in text[:_LOOKED_AT].split("\n") if line.strip()]
    return 2 * sum(any(map(str.isdecimal, line)) for line in lines) >= len(lines) > 0
