"""Tables for a spreadsheet, which must take numbers for numbers and never run or reshape a name."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from typing import NamedTuple

from engine.display import Grid
from engine.sharing.words import FORMULA_STARTS, one_line, printable

_DECIMAL = re.compile(r"([-+]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e[-+]?\d{1,15})?)(%?)", re.ASCII)
_FRACTION = re.compile(r"([-+]?\d+)/(0*[1-9]\d*)(?: [=≈] \S+)?", re.ASCII)
_BARE_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:\.\d*[1-9])?", re.ASCII)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,4}(?:ary|ber)|ch|il|e|y|ust|t)?"
_CONVERTIBLE = re.compile(rf"true|false|(?=.*\d)(?:[-+\d\s/.,:%$€£¥()et]|[ap]m|{_MONTH})+", re.IGNORECASE)
"""Text that a spreadsheet may turn into a date, a time, a sum of money or a truth value."""
_LONGEST_CONVERTIBLE = 60
_LARGEST_POWER = 307
"""Beyond this either way, a spreadsheet would show 0 or an error."""
_QUOTIENT = Context(prec=17, Emax=10**15, Emin=-(10**15))
_FRACTION_HEADER = "Fraction"


class _Number(NamedTuple):
    digits: str
    """With a decimal point, and no other mark."""
    is_lossy: bool
    """Whether the cell said more: an exact fraction, or that it is approximate."""


_Value = _Number | str


def as_pasted(grid: Grid, notes: Sequence[str] = (), *, point: str = ".") -> str:
    """With tabs between cells. `point` is the decimal mark that the spreadsheet expects."""
    return _tabbed(_with_notes(_values(grid), grid, notes), point)


def cells_as_pasted(grid: Grid, places: Iterable[tuple[int, int]], *, point: str = ".") -> str:
    """Only the cells at these rows and columns, each still in line with the others."""
    chosen = set(places)
    rows, columns = (sorted(set(each)) for each in zip(*chosen, strict=True))
    cells = ([_lone_value(grid, r, c) if (r, c) in chosen else "" for c in columns] for r in rows)
    return _tabbed(cells, point)


def as_csv(grid: Grid, notes: Sequence[str] = (), *, point: str = ".") -> bytes:
    """Where the comma is the decimal mark, spreadsheets expect semicolons between cells."""
    between = ";" if point == "," else ","
    # Some readers split at all three marks at once, which would let "a;=1+1" start a cell.
    lines = (
        between.join(_written(value, point, quoted_for='",;\t\r\n') for value in values)
        for values in _with_notes(_values(grid), grid, notes)
    )
    # Without a byte order mark, Excel reads ≥ as three letters.
    return "".join(f"{line}\r\n" for line in lines).encode("utf-8-sig")


def _tabbed(rows: Iterable[Sequence[_Value]], point: str) -> str:
    flat = ([one_line(each) if isinstance(each, str) else each for each in values] for values in rows)
    return "\n".join("\t".join(_written(value, point, quoted_for='"') for value in values) for values in flat)


def _values(grid: Grid) -> list[list[_Value]]:
    """A column whose numbers would lose something gets a twin, which has its cells as they were shown."""
    columns: list[list[_Value]] = []
    for column, header in enumerate(grid.headers):
        values = [_value(grid, row, column) for row in range(len(grid.rows))]
        if any(isinstance(value, _Number) and value.is_lossy for value in values):
            is_fractions = header == _FRACTION_HEADER
            shown = (grid.cell(row, column) for row in range(len(grid.rows)))
            columns.append(["Decimal" if is_fractions else _name(header), *values])
            columns.append([header if is_fractions else f"{header} as shown".strip(), *shown])
        else:
            columns.append([_name(header), *values])
    return [list(values) for values in zip(*columns, strict=True)]


def _with_notes(rows: list[list[_Value]], grid: Grid, notes: Sequence[str]) -> list[list[_Value]]:
    said: list[list[_Value]] = [[note] for note in (grid.caption, *notes) if note]
    return [*rows, [], *said] if said else rows


def _value(grid: Grid, row: int, column: int) -> _Value:
    text = grid.cell(row, column)
    return _name(text) if column in grid.text_columns else _number(text) or text


def _lone_value(grid: Grid, row: int, column: int) -> _Value:
    """With no twin column to say that it is approximate, such a cell stays as it was shown."""
    return text if (text := grid.cell(row, column)).startswith("≈") else _value(grid, row, column)


def _name(text: str) -> _Value:
    """An outcome such as -2 is a number even among names. One such as 007 or 1/2 would be changed."""
    return _Number(text, False) if _BARE_NUMBER.fullmatch(text) else text


def _number(text: str) -> _Number | None:
    bare = text.replace("\N{MINUS SIGN}", "-").removeprefix("≈").strip()
    if found := _DECIMAL.fullmatch(bare):
        sign, digits, power = Decimal(found[1].replace(",", "")).as_tuple()
        value, is_lossy = Decimal((sign, digits, int(power) - 2 * len(found[2]))), text.startswith("≈")
    elif found := _FRACTION.fullmatch(bare):
        value, is_lossy = _QUOTIENT.divide(Decimal(found[1]), Decimal(found[2])), True
    else:
        return None
    if not value:
        return _Number("0", is_lossy)
    if abs(value.adjusted()) > _LARGEST_POWER:
        return None
    return _Number(format(value, "f" if -7 <= value.adjusted() < 21 else "e"), is_lossy)


def _written(value: _Value, point: str, *, quoted_for: str) -> str:
    if isinstance(value, _Number):
        return value.digits.replace(".", point)
    text, start = printable(value), value.strip()
    is_convertible = len(start) <= _LONGEST_CONVERTIBLE and _CONVERTIBLE.fullmatch(start)
    if is_convertible or start.startswith((*FORMULA_STARTS, "'")) or text.startswith(("\t", "\r", "\n")):
        text = f"'{text}"
    return '"{}"'.format(text.replace('"', '""')) if any(mark in text for mark in quoted_for) else text
