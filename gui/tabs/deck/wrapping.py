"""A line of controls that becomes two in a narrow window."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from gui import theme
from gui.widgets.layouts import row


class Wrapping(QWidget):
    """The end stands beside the start, or else under it. `spare` says which of the two takes spare room."""

    def __init__(self, start: QLayout, end: QLayout, *, gap: int = theme.GAP, spare: int = 0) -> None:
        super().__init__()
        self._parts = start, end
        self._line = row(start, end, on=self, gap=gap)
        self._line.setStretch(spare, 1)

    def minimumSizeHint(self) -> QSize:
        return QSize(max(self._widths()), super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            fits = sum(self._widths()) + self._line.spacing() <= self.width()
            ways = QBoxLayout.Direction
            self._line.setDirection(ways.LeftToRight if fits else ways.TopToBottom)
        return super().event(event)

    def _widths(self) -> list[int]:
        return [part.minimumSize().width() for part in self._parts]
