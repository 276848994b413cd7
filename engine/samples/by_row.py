"""Samples that need two cells of each row: the differences of pairs, and values split into groups."""

from __future__ import annotations

from fractions import Fraction
from unicodedata import normalize

from engine.core.cells.numerals import Numeral, Point, is_missing, numeral
from engine.core.errors import InputError
from engine.core.words import counted
from engine.samples.columns import column_cells
from engine.samples.pages import chosen_page, layout_of
from engine.samples.reading import Reading
from engine.samples.sample import Sample
from engine.samples.tidying import tidied
from engine.samples.values import decimal_mark, read_values, shortened
from engine.workbook.data import DataSet


class _Rows:
    def __init__(self, values: DataSet) -> None:
        if values.counts.strip():
            raise InputError("This needs one row for each case, but the Data view reads a column of counts.")
        page, self._comma = chosen_page(values), values.comma
        self._text = page.cells.text if page.name else tidied(page.cells.text)
        self._layout = layout_of(page, values.comma)
        self.notes: list[str] = []

    def cells(self, column: str) -> list[str]:
        index = self._layout.column_called(column)
        cells, self._line_of = column_cells(self._text, self._layout, index, self.notes)
        return cells

    def point(self, cells: list[str]) -> Point:
        return decimal_mark(cells, self._layout, self._comma, self.notes)

    def sample(self, name: str, cells: list[str], rows: list[int], point: Point, notes: list[str]) -> Sample:
        some, is_sheet = [cells[row] for row in rows], self._layout.is_sheet
        sample = read_values(some, point, lambda at: self._line_of(rows[at]), notes, is_sheet=is_sheet)
        if sample is None:
            raise InputError(f"{shortened(name)} has no numbers.")
        return sample

    def numerals(self, column: str) -> list[Numeral | None]:
        cells = self.cells(column)
        point = self.point(cells)
        # Reading the column alone refuses whatever the Data view would.
        self.sample(column, cells, list(range(len(cells))), point, [])
        stored: Point = "." if self._layout.is_sheet else point
        return [numeral(cell, stored) or numeral(cell, point) for cell in cells]


def read_differences(values: DataSet, first: str, second: str) -> Reading:
    rows = _Rows(values)
    both = list(zip(rows.numerals(first), rows.numerals(second), strict=True))
    pairs = [(one, other) for one, other in both if one and other]
    if not pairs:
        raise InputError(f"No row has a number in both {shortened(first)} and {shortened(second)}.")
    if lone := sum(bool(one) != bool(other) for one, other in both):
        rows.notes.append(f"Skipped {counted(lone, 'row')} with a number in only one of the two columns.")
    least = min(each.power for pair in pairs for each in pair)
    steps = sorted(
        int(one.digits) * 10 ** (one.power - least) - int(other.digits) * 10 ** (other.power - least)
        for one, other in pairs
    )
    return Reading(Sample(steps, Fraction(10) ** least), f"{first} − {second}", (*dict.fromkeys(rows.notes),))


def _merged(members: dict[str, list[int]]) -> dict[str, list[int]]:
    """`Red` and `RED` are one group, under the spelling that came first."""
    spellings: dict[str, str] = {}
    merged: dict[str, list[int]] = {}
    for label, rows in members.items():
        spelling = spellings.setdefault(normalize("NFKC", label).casefold(), label)
        merged.setdefault(spelling, []).extend(rows)
    return merged


def read_groups(values: DataSet, column: str, groups: str) -> tuple[Reading, ...]:
    """The two groups, in the order in which they first appear."""
    rows = _Rows(values)
    labels, cells = rows.cells(groups), rows.cells(column)
    members: dict[str, list[int]] = {}
    unlabelled = 0
    for row, label in enumerate(labels):
        # "None" may well name a control group.
        if is_missing(label) and label.casefold() != "none":
            unlabelled += not is_missing(cells[row])
        else:
            members.setdefault(label, []).append(row)
    if len(members) > 2:
        members = _merged(members)
    if len(members) != 2:
        some = ", ".join(map(shortened, list(members)[:4])) + ("…" if len(members) > 4 else "")
        found = f"{len(members):,}: {some}" if members else "none"
        raise InputError(f"{shortened(groups)} must name two groups, but it names {found}.")
    if unlabelled:
        rows.notes.append(f"Skipped {counted(unlabelled, 'row')} with no group.")
    point = rows.point(cells)
    samples = {label: rows.sample(label, cells, some, point, rows.notes) for label, some in members.items()}
    return tuple(Reading(sample, label, (*dict.fromkeys(rows.notes),)) for label, sample in samples.items())
