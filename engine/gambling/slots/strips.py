"""Reel strips as they are typed, and as they are pasted from a spreadsheet. The window loads this."""

from __future__ import annotations

import re
from itertools import groupby, zip_longest
from typing import NamedTuple

from engine.core import limits
from engine.core.cells.rows import rows_of_text
from engine.core.errors import InputError
from engine.workbook.slots import MOST_REELS

MOST_STOPS = 1_000_000_000
MOST_SYMBOLS = 100
_LONGEST_TEXT = 100_000
Run = tuple[str, int]
"""A symbol, and how many stops in a row show it."""

_BETWEEN = re.compile(r"[,;\t\r\n]")
_COUNTED = re.compile(r"(.*?)(?: [xX*] ?| ?[×:] ?)(-?[0-9.]+)")
_COUNT_BESIDE = re.compile(r"([^\t]+)\t([0-9]+)\s*")
_REEL_HEADER = re.compile(r"(reel|strip|wheel)[ _#]*[0-9a-z]?[0-9]?:?", re.IGNORECASE)
_SHORT_HEADER = re.compile(r"r ?[0-9]{1,2}", re.IGNORECASE)
_STOP_HEADERS = ("stop", "stops", "position", "pos", "index", "#", "no", "no.")
_SYMBOL_HEADERS = ("symbol", "symbols", "name")
_TOTALS = ("total", "totals", "sum", "stops")
_NONE = ("", "-", "–", "—")


def names_in(text: str) -> list[str]:
    return [name for part in _BETWEEN.split(text) if (name := " ".join(part.split()))]


def read_strip(text: str) -> list[Run]:
    """
    >>> read_strip("Bar, Double Bar x2, 7: 3"), read_strip("A K 10 x2")
    ([('Bar', 1), ('Double Bar', 2), ('7', 3)], [('A', 1), ('K', 1), ('10', 2)])
    """
    limits.check(len(text), _LONGEST_TEXT, "characters in a reel", "Give counts, as in Cherry x4.")
    beside = [_COUNT_BESIDE.fullmatch(line) for line in text.splitlines() if line.strip()]
    if len(beside) > 1 and all(beside):
        text = ",".join(f"{line[1]} x{line[2]}" for line in beside if line)
    elif "\t" in text.strip() and len(beside) > 1:
        raise InputError("This looks like several reels. Use Paste reels for a whole table.")
    parts = names_in(text)
    if len(parts) == 1 and not _BETWEEN.search(text):
        parts = re.findall(r"[^ :×]+(?:(?: [xX*] ?| ?[×:] ?)-?[0-9.]+(?!\S))?", parts[0])
    runs = [run for run in map(_run, parts) if run[1]]
    if not runs:
        raise InputError("List this reel's symbols, as in: Seven, Bar x2, Cherry x4.")
    limits.check(sum(count for _, count in runs), MOST_STOPS, "stops on a reel", "Use smaller counts.")
    return runs


def _run(part: str) -> Run:
    if not (counted := _COUNTED.fullmatch(part)):
        return part, 1
    if not counted[1]:
        raise InputError(f"Name the symbol before its count, as in Cherry x{counted[2][:12]}.")
    if not counted[2].isdecimal():
        raise InputError(f"The count of {counted[1]} must be a whole number, 0 or more.")
    return counted[1], int(counted[2].lstrip("0")[:18] or 0)


def write_strip(runs: list[Run]) -> str:
    parts = []
    for name, count in runs:
        name = " ".join(_BETWEEN.sub(" ", name).split())
        # A name such as "Wild x2" would otherwise read as two wilds.
        parts.append(name if count == 1 and not _COUNTED.fullmatch(name) else f"{name} x{count}")
    return ", ".join(parts) + ("," if len(parts) == 1 else "")


class Pasted(NamedTuple):
    reels: tuple[str, ...]
    reading: str


def read_reels(text: str) -> Pasted:
    """A column of symbols for each reel, a labelled row for each, or a row of counts for each symbol."""
    limits.check(len(text), _LONGEST_TEXT * MOST_REELS, "characters", "Copy only the reels.")
    text = text.removeprefix("\ufeff")
    rows = [
        row for row in rows_of_text(text, max("\t;,", key=text.count) if "\t" not in text else "\t") if row
    ]
    indent = min((next(at for at, cell in enumerate(row) if cell) for row in rows), default=0)
    rows = [row[indent:] for row in rows]
    if len(rows) > 2 and len(rows[0]) == 1 < len(rows[1]) and not _REEL_HEADER.fullmatch(rows[0][0]):
        rows = rows[1:]
    if not rows:
        raise InputError("Copy the reels' cells in a spreadsheet first.")
    if len(rows) > 1 and all(_is_reel_header(row[0]) for row in rows):
        strips, how = [_sequence(row[1:]) for row in rows], "a row of symbols for each reel"
    else:
        strips, how = _from_columns(rows)
    if len(strips) < 2:
        raise InputError("This is one column. Copy a column for each reel, or paste it into one reel's box.")
    limits.check(len(strips), MOST_REELS, "reels", "Give each reel a column, or start its row with Reel 1.")
    if empty := next((at for at, strip in enumerate(strips, 1) if not strip), None):
        raise InputError(f"Reel {empty} has no symbols.")
    stops = ", ".join(f"{sum(count for _, count in strip):,}" for strip in strips)
    return Pasted(tuple(map(write_strip, strips)), f"Read as {how}: {stops} stops.")


def _is_reel_header(cell: str) -> bool:
    return bool(_REEL_HEADER.fullmatch(cell) or _SHORT_HEADER.fullmatch(cell))


def _from_columns(rows: list[list[str]]) -> tuple[list[list[Run]], str]:
    corner = rows[0][0].casefold()
    has_header = (
        corner in ("", *_STOP_HEADERS, *_SYMBOL_HEADERS)
        or any(map(_REEL_HEADER.fullmatch, rows[0]))
        or (all(map(_SHORT_HEADER.fullmatch, rows[0])) and len(set(rows[0])) == len(rows[0]))
    )
    body = [row for row in rows[has_header:] if row[0].casefold() not in _TOTALS]
    headers = [cell.casefold() for cell in rows[0]] if has_header else []
    columns = [
        list(column)
        for at, column in enumerate(zip_longest(*body, fillvalue=""))
        if any(column) and not (0 < at < len(headers) and headers[at] in _TOTALS)
    ]
    if not columns:
        raise InputError("There are only headers here. Copy the symbols too.")
    first, *rest = columns
    is_numbered = len(first) > 2 and first in (
        [str(at + start) for at in range(len(first))] for start in (0, 1)
    )
    names_a_reel = has_header and _is_reel_header(corner)
    if corner in _STOP_HEADERS or (is_numbered and not names_a_reel and corner not in _SYMBOL_HEADERS):
        return list(map(_sequence, rest)), "stop numbers, then a column of symbols for each reel"
    cells = [cell for column in rest for cell in column if cell not in _NONE]
    has_words = any(not name.isdecimal() for name in first)
    is_mostly_numbers = 2 * sum(cell[0].isdecimal() and cell not in first for cell in cells) > len(cells)
    if corner in _SYMBOL_HEADERS or (has_words and is_mostly_numbers and not names_a_reel):
        return [_counts(first, column) for column in rest], "a row of counts for each symbol"
    return list(map(_sequence, columns)), "a column of symbols for each reel"


def _sequence(cells: list[str]) -> list[Run]:
    """An empty cell within a strip is a blank stop. A shorter strip ends in empty cells."""
    length = max((at for at, cell in enumerate(cells, 1) if cell), default=0)
    return [(name or "Blank", len(list(same))) for name, same in groupby(cells[:length])]


def _counts(names: list[str], cells: list[str]) -> list[Run]:
    runs = []
    for name, cell in zip(names, cells, strict=True):
        if cell in _NONE:
            continue
        if not name:
            raise InputError("A row of counts has no symbol. Name it, or leave it out if it is a total.")
        if not (whole := re.fullmatch(r"([0-9]{1,12})(?:[.,]00?)?", cell)):
            raise InputError(f"The count of {name} is “{cell}”, which is not a plain whole number.")
        runs.append((name, int(whole[1])))
    return [run for run in runs if run[1]]
