"""Vertical lines on the plot. They outlive each redraw, so that a drag is never dropped."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QPainter

from engine.display import Marker
from engine.forms.numbers import text_at
from gui import theme
from gui.widgets.plot.drawing import label_tiers
from gui.widgets.plot.items import pen_of

_REACH = 7
"""How many pixels to either side of a line still grab it."""


class _Line(pg.InfiniteLine):  # type: ignore[misc]
    def __init__(self, marker: Marker) -> None:
        super().__init__(angle=90, movable=bool(marker.field))
        self.marker = marker
        self.caption = pg.InfLineLabel(self, "", position=1.0, anchors=[(0, 0), (1, 0)])
        self.caption.setFlag(self.GraphicsItemFlag.ItemStacksBehindParent)
        self.caption.hide()
        self._look: tuple[theme.Colours, int] | None = None
        if marker.field:
            self.setCursor(Qt.CursorShape.SizeHorCursor)
            self.addMarker("o", position=0.5, size=2 * _REACH - 2)

    def paint(self, painter: QPainter, *rest: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        super().paint(painter, *rest)

    def show_marker(self, marker: Marker, tier: int) -> None:
        self.marker = marker
        if (look := (theme.colours(), tier)) != self._look:
            self._look = look
            self._dress(*look)
        if not self.moving:
            self.setPos(marker.x)
        if (label := marker.label.replace("{", "{{").replace("}", "}}")) != self.caption.format:
            self.caption.setVisible(bool(label))
            self.caption.setFormat(label)

    def _dress(self, colours: theme.Colours, tier: int) -> None:
        marker = self.marker
        if marker.field:
            self.setPen(pen_of(colours.text, 1.5))
            self.setHoverPen(pen_of(colours.accent, 3))
        else:
            self.setPen(pen_of(colours.muted, 1, Qt.PenStyle.DashLine))
        self.caption.setColor(colours.text if marker.field else colours.muted)
        self.caption.fill = pg.mkBrush(theme.faded(colours.card, 0.9))
        self.caption.anchors = [(0, -0.8 * tier), (1, -0.8 * tier)]
        self.caption.updatePosition()
        # A lower label lies over the line of its neighbour.
        self.setZValue(10 + tier)


class Markers(QObject):
    dragged = Signal(str, str)
    """The marker's field, and its new text."""
    released = Signal()

    def __init__(self, view_box: Any, parent: QObject) -> None:
        super().__init__(parent)
        self._view_box = view_box
        self.lines: dict[str | int, _Line] = {}
        """By field, or by position for those that have none."""
        self._last_text: str | None = None

    @property
    def is_dragging(self) -> bool:
        return any(line.moving for line in self.lines.values())

    def show_value(self, markers: Sequence[Marker]) -> None:
        wanted = {marker.field or index: marker for index, marker in enumerate(markers)}
        for key in [key for key, line in self.lines.items() if key not in wanted and not line.moving]:
            self._view_box.removeItem(self.lines.pop(key))
        tiers = label_tiers(list(wanted.values()), self._view_box.viewRange()[0])
        for (key, marker), tier in zip(wanted.items(), tiers, strict=True):
            if key not in self.lines:
                self._add(key, marker)
            self.lines[key].show_marker(marker, tier)

    def _add(self, key: str | int, marker: Marker) -> None:
        line = self.lines[key] = _Line(marker)
        line.sigDragged.connect(self._on_dragged)
        line.sigPositionChangeFinished.connect(self._on_released)
        self._view_box.addItem(line, ignoreBounds=True)

    def _on_dragged(self, line: _Line) -> None:
        low, high = self._view_box.viewRange()[0]
        text = text_at(min(max(line.value(), low), high), line.marker.step)
        line.setPos(float(text))
        if text != self._last_text:
            self._last_text = text
            self.dragged.emit(line.marker.field, text)

    def _on_released(self) -> None:
        self._last_text = None
        self.released.emit()
