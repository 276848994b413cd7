"""Text and pictures set one under another, over as many pages as they need."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPdfWriter

from gui import theme
from gui.export.paper import COLOURS, Lettering


class Pages:
    def __init__(self, writer: QPdfWriter, painter: QPainter, footer: str) -> None:
        self._writer, self.painter, self._footer = writer, painter, footer
        self._small = Lettering(7.5, COLOURS.muted)
        self.width, self._bottom = writer.width(), writer.height() - 2 * self._small.height
        self.y = 0.0
        self._number = 1
        self._write_footer()

    def make_room(self, height: float) -> bool:
        """Turns the page if that much does not fit on it, and says whether it did."""
        if self.y == 0 or self.y + height <= self._bottom:
            return False
        self._writer.newPage()
        self.y, self._number = 0, self._number + 1
        self._write_footer()
        return True

    def place(self, height: float, left: float = 0) -> QPointF:
        """The corner of the next free stretch of that height, which is then taken."""
        self.make_room(height)
        self.y += height
        return QPointF(left, self.y - height)

    def paragraph(self, lettering: Lettering, text: str, left: float = 0) -> None:
        for line in lettering.wrapped(text, self.width - left):
            self._write(lettering, self.place(lettering.height, left), line)

    def side_by_side(self, label: tuple[Lettering, str], text: tuple[Lettering, str], left: float) -> None:
        """`left` is where the text starts."""
        columns = label[0].wrapped(label[1], left - theme.GAP), text[0].wrapped(text[1], self.width - left)
        for line in range(max(map(len, columns))):
            top = self.place(max(label[0].height, text[0].height)).y()
            for lettering, lines, x in zip((label[0], text[0]), columns, (0, left), strict=True):
                if line < len(lines):
                    self._write(lettering, QPointF(x, top), lines[line])

    def _write(self, lettering: Lettering, corner: QPointF, line: str) -> None:
        lettering.write(self.painter, QRectF(corner, corner), line)

    def _write_footer(self) -> None:
        box = QRectF(0, self._bottom + self._small.height, self.width, self._small.height)
        self._small.write(self.painter, box, self._small.wrapped(self._footer, self.width * 0.85)[0])
        self._small.write(self.painter, box, f"Page {self._number}", Qt.AlignmentFlag.AlignRight)
