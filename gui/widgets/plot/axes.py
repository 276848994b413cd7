"""An axis on the screen, which follows a `Scale`."""

from __future__ import annotations

import html
from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication

from gui import theme
from gui.widgets.plot.scale import Scale


class Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str) -> None:
        self._scale = Scale(is_upright=side == "left")
        self._colours: theme.Colours | None = None
        self._step_pixels = 0.0
        self._metrics = QFontMetrics(QApplication.font())
        super().__init__(side)
        self.enableAutoSIPrefix(False)
        self.setStyle(maxTickLevel=0, tickLength=0 if side == "left" else 4, tickTextOffset=theme.TIGHT)

    def show_scale(self, scale: Scale) -> None:
        label, colours = scale.label, theme.colours()
        if (scale, colours) == (self._scale, self._colours):
            return
        self._scale, self._colours = scale, colours
        self.setPen(colours.outline if self.orientation == "bottom" else pg.mkPen(None))
        self.setTickPen(colours.outline)
        self.setTextPen(colours.muted)
        self.setLabel(html.escape(label if len(label) <= 90 else f"{label[:90]}…"), color=colours.muted)
        # pyqtgraph centres the title only when the axis changes size.
        self.resizeEvent()
        self.update()

    def boundingRect(self) -> QRectF:
        """With room for the label of a tick at the very end, such as 0%, which would be dropped."""
        rect: QRectF = super().boundingRect()
        return rect.adjusted(0, -theme.GAP, 0, theme.MARGIN) if self.orientation == "left" else rect

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        step, places = self._scale.ticks(low, high, pixels, self._metrics)
        if not places:
            return []
        self._step_pixels = step / (high - low) * pixels
        return [(step, places)]

    def tickStrings(self, values: Sequence[float], scale: float, step: float) -> list[str]:
        return [self._scale.text(value, step, self._step_pixels, self._metrics) for value in values]
