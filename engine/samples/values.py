"""The cells of one column to a sample, with a note of all that was skipped or assumed."""

from __future__ import annotations

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from itertools import islice

import numpy as np

from engine.core import limits
from engine.core.cells.numerals import (
    DOUBTFUL_POINT,
    Comma,
    Numeral,
    Point,
    is_missing,
    is_number,
    numeral,
    only_point,
)
from engine.core.errors import InputError, LimitError
from engine.core.words import counted
from engine.samples.layout import Layout
from engine.samples.plain_cells import plain_cells
from engine.samples.sample import Sample

MOST_DIGITS = 100
LARGEST_POWER = 300
_WITNESSES = 5_000
_STORED_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?(e[-+][0-9]+)?")
_READ_WITH_A_POINT = (
    "{} was read with a decimal point. If its point marks thousands, say that the comma is the decimal mark."
)
_BLANK = "blank or NA cell"
_KINDS = {
    "error cell": re.compile(r"#[A-ZÀ-Ý][A-ZÀ-Ý/0_]+[!?]?|#+|Err:[0-9]+"),
    "true or false cell": re.compile(r"true|false|wahr|falsch|vrai|faux", re.IGNORECASE),
    "date or time cell": re.compile(r"-?[0-9]{1,4}([-/.][0-9]{1,2}[-/.][0-9]{1,4}|:[0-9]{2})\b.*"),
}

LineOf = Callable[[int], int]
"""The line of the text that holds the cell at some position."""


def shortened(cell: str) -> str:
    cell = " ".join(cell.split())
    return f"“{cell if len(cell) <= 30 else cell[:29] + '…'}”"


def decimal_mark(cells: list[str], layout: Layout, comma: Comma, notes: list[str]) -> Point:
    """What the user said, else what these cells prove, else what the other columns prove."""
    if comma in ("decimal", "thousands"):
        return "," if comma == "decimal" else "."
    joined = "".join(cells)
    may_be_abroad = "'" in joined if layout.is_sheet else layout.separator in (";", "\t")
    if not may_be_abroad and "," not in joined:
        notes += [] if layout.is_sheet else _doubt_about_points(cells[:_WITNESSES])
        return "."
    others = [cell for row in layout.head for cell in row]
    if layout.is_sheet:
        # Only what was typed as text follows the customs of a country.
        cells, others = ([c for c in some if not _STORED_NUMBER.fullmatch(c)] for some in (cells, others))
    with_commas = list(islice((cell for cell in cells if "," in cell), _WITNESSES))
    with_comma = next(filter(is_number, with_commas), "")
    if not with_comma and not may_be_abroad:
        return "."
    marked = list(islice((cell for cell in cells if "," in cell or "." in cell), _WITNESSES))
    point = next(filter(None, map(only_point, (*marked, *with_commas, *others))), None)
    example = with_comma or next(filter(is_number, marked), "")
    if not example:
        return "."
    if with_comma and not point and not _points_to_thousands(cells[:_WITNESSES], layout):
        raise InputError(
            f"{shortened(example)} could have a decimal comma or a thousands mark. Say which the comma is.",
            field="comma",
        )
    if point == ",":
        what = "commas are decimal marks" if with_comma else "points mark thousands"
        unless = " If they separate values, say so." if with_comma and not layout.separator else ""
        notes.append(f"In values such as {shortened(example)}, {what}.{unless}")
    elif with_comma:
        unless = "" if point else " They could be decimal marks: if they are, say so."
        notes.append(f"In values such as {shortened(example)}, commas mark thousands.{unless}")
    elif not point and (layout.separator == ";" or layout.is_sheet):
        notes.append(_READ_WITH_A_POINT.format(shortened(example)))
    elif not point:
        notes += _doubt_about_points(marked + cells[:_WITNESSES])
    return point or "."


def _doubt_about_points(cells: list[str]) -> list[str]:
    """`1.500` among values such as `987` may well be over a thousand."""
    pointed = [cell for cell in cells if "." in cell]
    is_doubtful = pointed and all(map(DOUBTFUL_POINT.fullmatch, pointed)) and _has_hundreds(cells)
    return [_READ_WITH_A_POINT.format(shortened(pointed[0]))] if is_doubtful else []


def _has_hundreds(cells: list[str]) -> bool:
    return any(re.fullmatch(r"-?[1-9][0-9]{2}", cell) for cell in cells)


def _points_to_thousands(cells: list[str], layout: Layout) -> bool:
    """Dollars and pounds have no decimal comma, and `987` does not stand among values with three decimals."""
    if any(re.match(r"[-(]?[$£]", cell) for cell in cells):
        return True
    return layout.separator != ";" and _has_hundreds(cells)


def read_values(
    cells: list[str], point: Point, line_of: LineOf, notes: list[str], *, is_sheet: bool
) -> Sample | None:
    """None if no cell holds a number."""
    if not cells:
        return None
    plain = plain_cells(cells, "." if is_sheet else point)
    check_count(int(plain.found.sum()))
    numerals: list[Numeral] = []
    skipped: dict[str, list[int]] = {}
    meaning, has_percent = cache(partial(_meaning, point=point)), False
    for position in np.flatnonzero(~plain.found).tolist():
        cell = cells[position]
        try:
            found = meaning(cell)
        except InputError as error:
            raise type(error)(f"{shortened(cell)} on line {line_of(position):,} {error.message}") from None
        if isinstance(found, str):
            skipped.setdefault(found, []).append(position)
        else:
            numerals.append(found)
            has_percent |= "%" in cell
    plain = plain.only_found()
    powers = {power for _, power in numerals} | set(np.unique(plain.power).tolist())
    if not powers:
        return None
    check_count(len(numerals) + len(plain.found))
    for kind, positions in skipped.items():
        examples = ", ".join(f"{shortened(cells[at])} on line {line_of(at):,}" for at in positions[:3])
        where = "" if kind == _BLANK else f": {examples}{', and others' * (len(positions) > 3)}"
        notes.append(f"Skipped {counted(len(positions), kind)}{where}.")
    if has_percent:
        notes.append("Percentages were read as shares: 35% is 0.35.")
    least = min(powers)
    scales = {power: 10 ** (power - least) for power in powers}
    steps = plain.ascending_steps(least)
    steps += [int(digits) * scales[power] for digits, power in numerals]
    steps.sort()
    return Sample(steps, Fraction(10) ** least)


def _meaning(cell: str, point: Point) -> Numeral | str:
    """Its number, or the kind of cell that it is."""
    if found := numeral(cell, point):
        if len(found.digits) > MOST_DIGITS or abs(found.power + len(found.digits)) > LARGEST_POWER:
            raise LimitError(
                f"exceeds the limit on a value: {MOST_DIGITS} digits, "
                f"and a size from 1e-{LARGEST_POWER} to 1e{LARGEST_POWER}."
            )
        return found
    if is_missing(cell):
        return _BLANK
    if is_number(cell):
        mark = "point" if point == "." else "comma"
        raise InputError(f"is not a number if the decimal mark is a {mark}. Use one decimal mark throughout.")
    return next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(cell)), "text cell")


def check_count(count: int) -> None:
    limits.check(count, limits.DATA_VALUES, "data values", "Use a part of the data.")
