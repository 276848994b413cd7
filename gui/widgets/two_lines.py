"""A label that takes a second line before it cuts anything off."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent

from gui.widgets.labels import Elided


class TwoLines(Elided):
    """Unlike a label that wraps, it stays short however long its text, and costs the layout nothing."""

    def __init__(self, *, look: str = "", joint: str = " ") -> None:
        """It breaks at a `joint`, which is then not shown."""
        self._joint = joint
        super().__init__(look=look)

    def setText(self, text: str) -> None:
        super().setText(text)
        self._make_room()

    def lines(self) -> list[str]:
        """As they are drawn."""
        metrics, width, text = self.fontMetrics(), self.width(), self.text()
        if metrics.horizontalAdvance(text) <= width:
            return [text]
        first, *rest = text.split(self._joint)
        while rest and metrics.horizontalAdvance(first + self._joint + rest[0]) <= width:
            first += self._joint + rest.pop(0)
        lines = (first, self._joint.join(rest))
        return [metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines if line]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), "\n".join(self.lines()))

    def _make_room(self) -> None:
        self.setMinimumHeight(2 * self.fontMetrics().lineSpacing() if len(self.lines()) > 1 else 0)
