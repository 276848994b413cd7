"""A table on the pages of a report. Nothing is cut: long cells wrap, and a wide table comes in parts."""

from __future__ import annotations

from collections.abc import Iterable

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from engine.display import Grid
from gui import theme
from gui.export.pages import Pages
from gui.export.paper import COLOURS, Lettering

_PADDING = 6
_NARROWEST_WRAPPED = 130
_WIDEST_SHARE = 0.45
"""Of the page, for a column of a table that comes in parts."""
_MEASURED_CELLS = 50
_MOST_HEADER_LINES = 8
"""Headers come again on each page, and must leave room for rows."""


def set_table(pages: Pages, grid: Grid) -> None:
    """Each part is led by the first column."""
    cell, header = Lettering(8), Lettering(8, COLOURS.muted, bold=True)
    widths = _fitted([_wanted_width(grid, at, cell, header) for at in range(len(grid.headers))], pages.width)
    parts = [{0: widths[0]}]
    for column, width in enumerate(widths[1:], 1):
        if sum(parts[-1].values()) + width > pages.width:
            parts.append({0: widths[0]})
        parts[-1][column] = width
    for part in parts:
        _Part(pages, grid, part, cell, header).write()
        pages.y += theme.GAP


def _wanted_width(grid: Grid, column: int, cell: Lettering, header: Lettering) -> int:
    longest = sorted((grid.cell(row, column) for row in range(len(grid.rows))), key=len)[-_MEASURED_CELLS:]
    heading = min(_NARROWEST_WRAPPED, header.width(grid.headers[column]))
    return max([heading, *map(cell.width, longest)]) + 2 * _PADDING + 2


def _fitted(wanted: list[int], room: int) -> list[int]:
    """The widest columns give way until all fit, if they can."""
    for limit in range(room, _NARROWEST_WRAPPED, -4):
        if sum(widths := [min(limit, width) for width in wanted]) <= room:
            return widths
    return [min(int(room * _WIDEST_SHARE), width) for width in wanted]


class _Part:
    def __init__(
        self, pages: Pages, grid: Grid, widths: dict[int, int], cell: Lettering, header: Lettering
    ) -> None:
        self._pages, self._grid, self._widths, self._cell, self._header = pages, grid, widths, cell, header
        self._width = sum(widths.values())
        headers = self._wrapped(header, (grid.headers[column] for column in widths))
        self._headers = [lines[:_MOST_HEADER_LINES] for lines in headers]

    def write(self) -> None:
        pages, marked = self._pages, set(self._grid.marked)
        pages.make_room((max(map(len, self._headers)) + 3) * self._cell.height)
        self._write_headers()
        for row in range(len(self._grid.rows)):
            cells = self._wrapped(self._cell, (self._grid.cell(row, column) for column in self._widths))
            for line in range(max(1, *map(len, cells))):
                if pages.make_room(self._cell.height):
                    self._write_headers()
                if row in marked:
                    pages.painter.fillRect(
                        QRectF(0, pages.y, self._width, self._cell.height), QColor(COLOURS.tint)
                    )
                self._write_line(self._cell, cells, line)

    def _wrapped(self, lettering: Lettering, texts: Iterable[str]) -> list[list[str]]:
        cells = zip(texts, self._widths.values(), strict=True)
        return [lettering.wrapped(text, width - 2 * _PADDING) for text, width in cells]

    def _write_headers(self) -> None:
        for line in range(max(map(len, self._headers))):
            self._write_line(self._header, self._headers, line)
        top = self._pages.place(3).y() + 1
        self._pages.painter.setPen(QPen(QColor(COLOURS.outline), 0.75))
        self._pages.painter.drawLine(QLineF(0, top, self._width, top))

    def _write_line(self, lettering: Lettering, cells: list[list[str]], line: int) -> None:
        left, top = 0, self._pages.place(lettering.height).y()
        for (column, width), lines in zip(self._widths.items(), cells, strict=True):
            if line < len(lines):
                is_text = column in self._grid.text_columns
                side = Qt.AlignmentFlag.AlignLeft if is_text else Qt.AlignmentFlag.AlignRight
                box = QRectF(left + _PADDING, top, width - 2 * _PADDING, lettering.height)
                lettering.write(self._pages.painter, box, lines[line], side)
            left += width
