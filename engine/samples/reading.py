"""The one reader of data, pasted or from a file."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from engine.core.cells import separators
from engine.core.cells.numerals import is_missing, is_number, numeral
from engine.core.errors import InputError, in_field
from engine.core.words import counted
from engine.samples.columns import column_cells
from engine.samples.layout import EVERY_COLUMN, HEAD_CHARACTERS, Layout
from engine.samples.pages import chosen_page, layout_of
from engine.samples.sample import Sample
from engine.samples.summaries import doubts
from engine.samples.tidying import count_comments, dropped_units, tidied
from engine.samples.values import LineOf, check_count, decimal_mark, read_values, shortened
from engine.workbook.data import DataSet

_COUNT_HEADER = re.compile(r"counts?|freq(uency|\.)?|times( seen| rolled)?|observed|tally", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    sample: Sample
    name: str
    """What the values are, from their header or title; empty if the text does not say."""
    notes: tuple[str, ...]


# Changing the plot or its bins must not read a million values again.
@lru_cache(maxsize=1)
def read_data_set(values: DataSet) -> Reading:
    with in_field("text"):
        page, is_chosen = chosen_page(values), bool(values.column.strip())
        text = page.cells.text if page.name else tidied(page.cells.text)
        layout = layout_of(page, values.comma)
        if not layout.head:
            raise _no_numbers(text, layout, None)
        index, counts = layout.chosen_columns(values.column, values.counts)
        notes = _layout_notes(layout, index, chosen=is_chosen or counts is not None)
        if values.pages[1:] and not values.sheet.strip():
            others = ", ".join(other.name for other in values.pages[:12] if other is not page)
            notes.insert(0, f"Read the sheet {shortened(page.name)}. Other sheets: {others}.")
        if not page.name and (
            comments := count_comments(page.cells.text) - _is_header_a_comment(text, layout)
        ):
            notes.append(f"Skipped {counted(comments, 'comment line')}.")
        if not page.name and (units := dropped_units(page.cells.text[:HEAD_CHARACTERS])):
            notes.append(f"Left out the {' and '.join(map(shortened, units))} after the numbers.")
        cells, line_of = column_cells(text, layout, index, notes)
        point = decimal_mark(cells, layout, values.comma, notes)
        if counts is not None:
            cells, line_of = _repeated(cells, column_cells(text, layout, counts, [])[0], line_of)
        elif named := [name for name in layout.choices if _COUNT_HEADER.fullmatch(name)]:
            notes.append(f"If {shortened(named[0])} says how often each value was seen, choose it as counts.")
        sample = read_values(cells, point, line_of, notes, is_sheet=layout.is_sheet)
        if sample is None:
            raise _no_numbers(text, layout, index if is_chosen else None)
        if counts is None:
            notes += doubts(cells, sample, point, line_of, layout)
    title = next(iter(layout.titles), "")
    name = layout.names[index] if layout.has_header and index is not None else title
    return Reading(sample, name, tuple(notes))


def _is_header_a_comment(text: str, layout: Layout) -> bool:
    return layout.has_header and not text[: len(layout.above)].strip()


def whole_count(cell: str) -> int | None:
    """A count has no decimals, so the mark in `1,200` or `1.200` can only group thousands."""
    readings = [found for point in (",", ".") if (found := numeral(cell, point))]
    if "%" in cell or any(len(digits) > 30 or abs(power) > 30 for digits, power in readings):
        return None
    counts = [int(digits) * Fraction(10) ** power for digits, power in readings]
    return max((int(count) for count in counts if count >= 0 and count.denominator == 1), default=None)


def _repeated(cells: list[str], counts: list[str], line_of: LineOf) -> tuple[list[str], LineOf]:
    times = []
    for position, (cell, count) in enumerate(zip(cells, counts, strict=True)):
        seen = 0 if is_missing(count) else whole_count(count)
        if seen is None:
            problem = f"{shortened(count)} on line {line_of(position):,} is not a count"
            raise InputError(f"{problem}: that is a whole number, 0 or more.", field="counts")
        if seen and not is_number(cell):
            problem = f"{shortened(cell)} on line {line_of(position):,} was seen {counted(seen, 'time')}"
            raise InputError(f"{problem}, but is no number. The Test of a table of counts takes words.")
        times.append(seen)
    check_count(sum(times))
    ends = list(accumulate(times))
    repeated = [cell for cell, seen in zip(cells, times, strict=True) for _ in range(seen)]
    return repeated, lambda position: line_of(bisect_right(ends, position))


def _no_numbers(text: str, layout: Layout, index: int | None) -> InputError:
    if index is not None and layout.numeric:
        others = ", ".join(layout.names[other] for other in layout.numeric[:12])
        return InputError(f"The column {layout.names[index]} has no numbers. Try {others}.", field="column")
    if not text.strip():
        return InputError("There are no numbers yet. Give some in a row, a column or a table.")
    last = text.rstrip().rpartition("\n")[2]
    return InputError(f"There are no numbers here, only text such as {shortened(last)}.")


def _layout_notes(layout: Layout, index: int | None, *, chosen: bool) -> list[str]:
    notes = []
    # A lone title with no digits loses nothing: it becomes the name of the values.
    if len(layout.titles) + layout.has_header > 1 or re.search(r"[0-9]", "".join(layout.titles)):
        more = f" and {counted(len(layout.titles) - 1, 'line')} below it" if layout.titles[1:] else ""
        header = f", and took {shortened(' '.join(layout.names))} for the header" * layout.has_header
        notes.append(f"Skipped the title {shortened(layout.titles[0])}{more}{header}.")
    if layout.has_header and len(layout.names) == 1 and re.match(r"\W*[0-9]", layout.names[0]):
        notes.append(f"{shortened(layout.names[0])} is not a number, so it was taken for the header.")
    if layout.choices and not chosen:
        if index is not None:
            others = [name for name in layout.choices if name not in (layout.names[index], EVERY_COLUMN)]
            notes.append(f"Read {shortened(layout.names[index])}. Also numeric: {', '.join(others[:12])}.")
        else:
            notes.append("Read all columns as one sample. Choose a column to read it alone.")
    if index is not None and not layout.has_header and not layout.choices and len(layout.names) > 1:
        beside = [cell for at, cell in enumerate(layout.head[0]) if at != index and cell]
        notes += [
            f"Skipped what stands beside the numbers, such as {shortened(cell)}." for cell in beside[:1]
        ]
    if layout.separator == separators.NONE:
        spaced = next((row[0] for row in layout.head if re.search(r"[0-9] [0-9]", row[0])), "")
        if is_number(spaced):
            notes.append(f"In values such as {shortened(spaced)}, spaces mark thousands.")
    return notes
