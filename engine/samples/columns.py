"""The cells of one column, or of all, below the header."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile

from engine.core.cells import separators
from engine.core.cells.numerals import is_number, is_text
from engine.core.errors import InputError
from engine.core.words import counted
from engine.samples.layout import Layout
from engine.samples.regular_rows import regular_column, without_simple_quotes
from engine.samples.summaries import LESSER_LABEL, LESSER_START, SUMMARY_LABEL, SUMMARY_START, is_summary
from engine.samples.values import LineOf, shortened

_FOOTNOTE = re.compile(r"\W*(sources?|notes?|quelle) ?:.*", re.IGNORECASE)
_CHARACTERS_AT_ONCE = 100_000
_MOST_SUMMARY_ROWS = 8


def column_cells(text: str, layout: Layout, index: int | None, notes: list[str]) -> tuple[list[str], LineOf]:
    # A quoted header may take more lines than it does rows.
    above = len(layout.above) + sum(cell.count("\n") for row in layout.above for cell in row)
    body = _without_footnotes("".join(text.rstrip().split("\n", above)[above:]), notes)
    if layout.separator == separators.NONE:
        lines = body.split("\n") if body else []
        if any(sign in body for sign in " \t,;"):
            lines = [line.strip().rstrip(",;") for line in lines]
        _drop_results_below(lines, layout, notes)
        return lines, lambda position: len(layout.above) + position + 1
    body, last_summaries = _without_last_summaries(body, layout, notes)
    cells, line_of, summaries = _table_cells(body, layout, index)
    if found := [f"{shortened(label)} on line {at:,}" for at, label in (summaries | last_summaries).items()]:
        notes.append(f"Skipped {counted(len(found), 'summary row')}: {', '.join(found[:3])}.")
    if len(layout.names) == 1:
        _drop_results_below(cells, layout, notes)
    return cells, line_of


def _table_cells(body: str, layout: Layout, index: int | None) -> tuple[list[str], LineOf, dict[int, str]]:
    """With the label of each summary row that was left out, by its line."""
    cells: list[str] = []
    # The position at which each row or regular run starts, and its line.
    starts: list[int] = []
    start_lines: list[int] = []
    line = len(layout.above)
    summaries: dict[int, str] = {}
    for run in _runs(body, layout.separator):
        if index is not None and (regular := regular_column(run, layout, index)):
            starts.append(len(cells))
            start_lines.append(line + 1)
            line += len(regular)
            cells += regular
            continue
        row: list[str] = []
        for row in separators.split(run.split("\n"), layout.separator):
            starts.append(len(cells))
            start_lines.append(line := line + 1)
            if not row:
                continue
            label = row[min(layout.margin, len(row) - 1)]
            if SUMMARY_LABEL.fullmatch(label) or (line - 1 in summaries and LESSER_LABEL.fullmatch(label)):
                summaries[line] = label
                continue
            _check_row(row, line, layout)
            if index is None:
                cells.extend(map(str.strip, row if row[-1].strip() else row[:-1]))
            else:
                cells.append(row[index].strip() if index < len(row) else "")
        if row and row[-1].endswith("\n") and not run.endswith('"'):
            raise InputError(f"A quote on line {line:,} is never closed.")

    def line_of(position: int) -> int:
        at = bisect_right(starts, position) - 1
        return start_lines[at] + (0 if index is None else position - starts[at])

    return cells, line_of, summaries


def _without_footnotes(body: str, notes: list[str]) -> str:
    """The year in `Source: survey, 2024` must not be read as a value."""
    while (end := body.rfind("\n")) >= 0 and _FOOTNOTE.fullmatch(body, end + 1):
        notes.append(f"Skipped the footnote {shortened(body[end:])}.")
        body = body[:end].rstrip()
    return body


def _last_labelled_rows(body: str, layout: Layout) -> list[tuple[int, str, list[str]]]:
    """The closing rows that may be summaries: where the line before each ends, its label and its cells."""
    rows: list[tuple[int, str, list[str]]] = []
    end = len(body)
    while (start := body.rfind("\n", 0, end)) >= 0 and len(rows) <= _MOST_SUMMARY_ROWS:
        line, end = body[start + 1 : end], start
        row = [cell.strip() for cell in next(separators.split([line], layout.separator), [])]
        if not any(row):
            continue
        if layout.separator in separators.TYPED and (words := len(list(takewhile(is_text, row)))):
            row[:words] = [" ".join(row[:words])]
        label = next((cell for cell in row if SUMMARY_START.match(cell) or LESSER_START.match(cell)), "")
        if not label or line.count('"') % 2:
            return rows[::-1]
        rows.append((start, label, row))
    # So many are a column of such names, and no summaries.
    return rows[::-1] if len(rows) <= _MOST_SUMMARY_ROWS else []


def _without_last_summaries(body: str, layout: Layout, notes: list[str]) -> tuple[str, dict[int, str]]:
    """Cuts at a row such as `Total score,7` that does sum up those above. Every column is cut alike."""
    rows = _last_labelled_rows(body, layout)

    def line_after(end: int) -> int:
        return len(layout.above) + body.count("\n", 0, end) + 2

    for at, (end, label, row) in enumerate(rows):
        is_plain = SUMMARY_LABEL.fullmatch(row[min(layout.margin, len(row) - 1)])
        numbers = {index: cell for index, cell in enumerate(row) if is_number(cell)}
        if is_plain or not numbers or not SUMMARY_START.match(label):
            continue
        above = body[:end].rstrip("\n")
        agreeing = sum(
            is_summary(label, cell, _table_cells(above, layout, index)[0], is_sheet=layout.is_sheet)
            for index, cell in numbers.items()
        )
        if 2 * agreeing >= len(numbers):
            return above, {line_after(end): label for end, label, _ in rows[at:]}
        if at == len(rows) - 1:
            where = f"{shortened(label)} on line {line_after(end):,}"
            notes.append(f"{where} was read as data, as it is not that summary of the rows above.")
    return body, {}


def _drop_results_below(cells: list[str], layout: Layout, notes: list[str]) -> None:
    """In a lone column, a total has its label above it."""
    labels = [at for at in range(max(1, len(cells) - 30), len(cells) - 1) if SUMMARY_START.match(cells[at])]
    while len(cells) - 2 in labels and (
        SUMMARY_LABEL.fullmatch(cells[-2])
        or is_summary(cells[-2], cells[-1], cells[: labels[0]], is_sheet=layout.is_sheet)
    ):
        notes.append(f"Skipped {shortened(cells.pop())}, which stands under {shortened(cells.pop())}.")
        while cells and not cells[-1]:
            cells.pop()


def _runs(body: str, separator: str) -> Iterator[str]:
    """Some lines at a time. A quoted cell may hold a line end, so a quote joins all the rest."""
    start = 0
    while start < len(body):
        end = body.find("\n", start + _CHARACTERS_AT_ONCE)
        if end < 0 or '"' in without_simple_quotes(body[start:end], separator):
            end = len(body)
        yield body[start:end]
        start = end + 1


def _check_row(row: list[str], line: int, layout: Layout) -> None:
    """Refuse a row whose cells cannot be told apart, rather than read the wrong ones."""
    if layout.widest and len(row) > layout.widest and any(cell.strip() for cell in row[layout.widest :]):
        advice = " Put quotes round a value that has a comma in it." if layout.separator == "," else ""
        raise InputError(f"Line {line:,} has {len(row)} cells, but the header has {layout.widest}.{advice}")
