"""Where the numbers are in a text: below which title and header, and in which columns.

Only the first lines are looked at, so this is quick enough for the window to call as the user types.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from engine.core.cells import separators
from engine.core.cells.numerals import Comma, is_missing, is_number, is_text
from engine.core.cells.rows import DECLARED_SEPARATOR, trimmed
from engine.core.errors import InputError, did_you_mean
from engine.samples.first_row import Row, first_data_row

EVERY_COLUMN = "All columns"
_HEAD_LINES = 200
HEAD_CHARACTERS = 30_000


@dataclass(frozen=True)
class Layout:
    separator: str
    above: list[Row]
    """The title and header rows."""
    titles: list[str]
    """The lines above the header, or above the data if it has none."""
    names: list[str]
    """One for each column, all different."""
    has_header: bool
    head: list[Row]
    """The first rows of data."""
    numeric: list[int]
    """The columns that mostly hold numbers."""
    widest: int
    """A row with more cells has a separator inside a value. 0 if any width will do."""
    is_sheet: bool
    is_list: bool
    """Whether it was pasted in brackets, so that its lines are not the rows of a table."""

    @cached_property
    def margin(self) -> int:
        """How many empty columns stand to the left of the table."""
        return min((next(at for at, cell in enumerate(row) if cell) for row in self.head), default=0)

    @property
    def numbers_in_head(self) -> int:
        return sum(is_number(cell) for row in self.head[:20] for cell in row)

    def chosen_columns(self, column: str, counts: str) -> tuple[int | None, int | None]:
        """That of the values, or None for every cell, and that of their counts if they have any."""
        if not counts.strip():
            return self.column_called(column) if column.strip() else self.usual_column(), None
        times = self.column_called(counts, "counts")
        others = (index for index in (*self.numeric, *range(len(self.names))) if index != times)
        index = self.column_called(column) if column.strip() else next(others, None)
        if index is None or times is None or index == times:
            raise InputError("Choose one column for the values and another for the counts.", field="counts")
        return index, times

    @property
    def choices(self) -> list[str]:
        """What a user can ask to read; nothing if there is no choice to make."""
        is_block = self.separator in separators.TYPED and 2 * len(self.head) <= len(self.names)
        if len(self.numeric) < 2 or (not self.has_header and (is_block or len(self.head) < 2)):
            return []
        return [*(self.names[index] for index in self.numeric), EVERY_COLUMN]

    def usual_column(self) -> int | None:
        """The column to read when none is asked for, or None for every cell."""
        if len(self.names) == 1 or not self.numeric or self.is_list:
            return 0 if len(self.names) == 1 else None
        measured = [index for index in self.numeric if not self._numbers_the_rows(index)] or self.numeric
        if self.has_header:
            return measured[0]
        widths = {len(row) for row in self.head}
        typed = self.separator in separators.TYPED
        only_numbers = len(measured) == len(self.names)
        if len(widths) > 1 or len(self.head) == 1:
            return measured[0] if len(self.numeric) == 1 and not typed else None
        return None if only_numbers and (typed or len(self.head) <= len(self.names)) else measured[0]

    def _numbers_the_rows(self, index: int) -> bool:
        numbers = (row[index] for row in self.head if index < len(row) and is_number(row[index]))
        cells = [re.sub(r"[.,]0{0,2}$", "", cell) for cell in numbers]
        if self.has_header and re.search(
            r"(^|[ _])(id|index|date|datum|timestamp)$", self.names[index], re.IGNORECASE
        ):
            return True
        counting = all(re.fullmatch(r"[0-9]{1,18}", cell) for cell in cells) and len(cells) > 2
        return counting and all(int(after) == int(before) + 1 for before, after in pairwise(cells))

    def column_called(self, name: str, field: str = "column") -> int | None:
        """By its header in any case, or by its position from 1. None stands for every cell."""
        if name in self.names:
            return self.names.index(name)
        wanted = _folded(name)
        for names in (self.names, *reversed(self.above)):
            if wanted in (folded := [_folded(cell) for cell in names]):
                return folded.index(wanted)
        if wanted == _folded(EVERY_COLUMN):
            return None
        without_units = [_folded(re.sub(r"[(\[].*", "", cell)) for cell in self.names]
        if without_units.count(wanted) == 1:
            return without_units.index(wanted)
        if re.fullmatch(r"[0-9]{1,4}", wanted) and 1 <= int(wanted) <= len(self.names):
            return int(wanted) - 1
        advice = did_you_mean(name, self.names) or f" The columns are {', '.join(self.names[:12])}."
        raise InputError(f"There is no column called {name}.{advice}", field=field)


def _folded(name: str) -> str:
    return " ".join(name.replace("_", " ").removeprefix("# ").split()).casefold()


def find_layout(text: str, comma: Comma, *, is_sheet: bool = False, is_list: bool = False) -> Layout:
    """The layout of a tidied text, or of a spreadsheet's sheet."""
    lines = text[:HEAD_CHARACTERS].split("\n")[:_HEAD_LINES]
    declared = DECLARED_SEPARATOR.match(text)
    known = "\t" if is_sheet else separators.COMMA_AND_SPACE if is_list else declared and declared[1]
    separator = known or separators.find_separator(lines, comma)
    written = list(separators.split(lines, separator))
    rows = list(map(trimmed, written))
    start = 0 if is_list else first_data_row(rows, separator)
    head = [row for row in rows[start:] if row]
    numeric = _numeric_columns(head)
    filled = [index for index in range(bool(declared), start) if rows[index]]
    if len(filled) > 1 and all(re.fullmatch(r"|[(\[].*[])]", cell) for cell in rows[filled[-1]]):
        filled.pop()  # Units, under the names.
    header = rows[filled[-1]] if filled and _names_columns(rows[filled[-1]], head, separator) else []
    # A spreadsheet pads the header when it saves notes that stand beside the table.
    padded = len(written[filled.pop()]) if header else 0
    lacks_a_name = header and all(len(row) == len(header) + 1 for row in head) and 0 not in numeric
    if lacks_a_name and separator != "," and not is_sheet:
        header = ["", *header]  # R gives its row names no header.
    if header and not numeric:
        # Words such as `absent` may outnumber the few values.
        numeric = sorted({index for row in head for index, cell in enumerate(row) if is_number(cell)})
    width = len(header) or max(map(len, head), default=1)
    titles = [" ".join(filter(None, rows[index])) for index in filled]
    numeric = [index for index in numeric if index < width]
    names, widest = _names(header, width), 0 if is_sheet else max(len(header), padded)
    return Layout(
        separator, written[:start], titles, names, bool(header), head, numeric, widest, is_sheet, is_list
    )


def _numeric_columns(rows: list[Row]) -> list[int]:
    votes: dict[int, int] = {}
    for row in rows:
        for index, cell in enumerate(row):
            if not is_missing(cell):
                votes[index] = votes.get(index, 0) + (2 if is_number(cell) else -1)
    return sorted(index for index, vote in votes.items() if vote > 0)


def _names_columns(row: Row, head: list[Row], separator: str) -> bool:
    """Whether the last row above the data is its header, and not a title."""
    widest = max(map(len, head), default=1)
    if separator in separators.TYPED:
        named_rows = all(len(data) == len(row) + 1 and is_text(data[0]) for data in head)
        return len(head) > 1 and (named_rows or all(len(data) == len(row) for data in head))
    return len(row) > 1 or widest == 1


def _names(header: Row, width: int) -> list[str]:
    names, taken = list[str](), set[str]()
    for index in range(width):
        name = " ".join(header[index].split()).strip('"') if index < len(header) else ""
        names.append(f"{name} ({index + 1})" if name in taken else name or f"Column {index + 1}")
        taken.add(names[-1])
    return names
