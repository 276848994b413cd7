"""A chart drawn with a plain painter. pyqtgraph's own exports are black or blank in other programs."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from gui import theme
from gui.widgets.picture import write
from gui.widgets.plot.drawing import Drawing, Range, label_tiers
from gui.widgets.plot.shapes import Bars, Dots, Fill, Floats, Line, Shape, Words

_TICK = 4
_FARTHEST = 10_000
"""In pixels. Some readers lose a shape that has a corner far beyond the page."""
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight


def draw_chart(drawing: Drawing, painter: QPainter, size: QSizeF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _Frame(drawing, painter, size).draw()


class _Frame:
    def __init__(self, drawing: Drawing, painter: QPainter, size: QSizeF) -> None:
        self._drawing, self._painter, self._colours = drawing, painter, drawing.colours
        self._x_range, self._y_range = drawing.x_range(), drawing.y_range()
        self._metrics = metrics = painter.fontMetrics()
        self._line = metrics.height()
        height = size.height() - 3 * self._line - theme.GAP
        scale = drawing.y_scale()
        step, places = scale.ticks(*self._y_range, height, metrics)
        self._y_ticks = {place: scale.text(place, step, 0, metrics) for place in places}
        left = (
            self._line + theme.WIDE + max(map(metrics.horizontalAdvance, self._y_ticks.values()), default=0)
        )
        self._area = QRectF(left, self._line / 2, size.width() - left - theme.WIDE, height)

    def draw(self) -> None:
        self._draw_y_axis()
        self._draw_x_axis()
        self._painter.save()
        self._painter.setClipRect(self._area.adjusted(-_TICK, -_TICK, _TICK, 0))
        for shape in sorted(self._drawing.shapes(), key=_layer):
            self._draw_shape(shape)
        self._painter.restore()
        self._draw_markers()

    def _across(self, x: Floats | float) -> Floats:
        return _placed(x, self._x_range, self._area.left(), self._area.width())

    def _down(self, y: Floats | float) -> Floats:
        return _placed(y, self._y_range, self._area.bottom(), -self._area.height())

    def _runs(self, x: Floats, y: Floats) -> Iterator[list[QPointF]]:
        """The stretches of points between those that are missing."""
        run: list[QPointF] = []
        for across, down in zip(self._across(x).tolist(), self._down(y).tolist(), strict=True):
            if math.isnan(across + down):
                yield run
                run = []
            else:
                run.append(QPointF(across, down))
        yield run

    def _points(self, x: Floats, y: Floats) -> list[QPointF]:
        return [point for run in self._runs(x, y) for point in run]

    def _draw_y_axis(self) -> None:
        painter, area, line = self._painter, self._area, self._line
        for place, text in self._y_ticks.items():
            y = self._down(place)[0]
            painter.setPen(QPen(QColor(self._colours.border), 1))
            painter.drawLine(QLineF(area.left(), y, area.right(), y))
            write(
                painter,
                QRectF(0, y - line / 2, area.left() - theme.GAP, line),
                text,
                self._colours.muted,
                _RIGHT,
            )
        painter.rotate(-90)
        title = QRectF(-area.bottom(), 0, area.height(), line)
        write(painter, title, self._drawing.y_scale().label, self._colours.muted)
        painter.rotate(90)

    def _draw_x_axis(self) -> None:
        painter, area, line, scale = self._painter, self._area, self._line, self._drawing.x_scale()
        (low, high), pen = self._x_range, QPen(QColor(self._colours.outline), 1)
        painter.setPen(pen)
        painter.drawLine(area.bottomLeft(), area.bottomRight())
        step, places = scale.ticks(low, high, area.width(), self._metrics)
        for place in places:
            x, text = (
                self._across(place)[0],
                scale.text(place, step, step / (high - low) * area.width(), self._metrics),
            )
            painter.setPen(pen)
            painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + _TICK))
            width = self._metrics.horizontalAdvance(text) + 2
            left = min(x - width / 2, area.right() + theme.WIDE - width)
            write(painter, QRectF(left, area.bottom() + _TICK + 2, width, line), text, self._colours.muted)
        title = QRectF(area.left(), area.bottom() + line + theme.MARGIN, area.width(), line)
        write(painter, title, scale.label, self._colours.muted)

    def _draw_shape(self, shape: Shape) -> None:
        painter = self._painter
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(shape.colour)
        match shape:
            case Bars():
                if shape.is_outlined:
                    painter.setPen(QPen(shape.colour, 0.75))
                lefts, rights = (self._across(shape.x + side * shape.width / 2) for side in (-1, 1))
                base = self._down(shape.base)[0]
                for left, right, top in zip(lefts, rights, self._down(shape.top), strict=True):
                    painter.drawRect(QRectF(left, min(top, base), right - left, abs(base - top)))
            case Line():
                style = Qt.PenStyle.DashLine if shape.is_dashed else Qt.PenStyle.SolidLine
                painter.setPen(QPen(shape.colour, shape.width, style, j=Qt.PenJoinStyle.RoundJoin))
                for run in self._runs(shape.x, shape.y):
                    if len(run) > 1:
                        painter.drawPolyline(QPolygonF(run))
            case Fill():
                outline = self._points(shape.x, shape.top) + self._points(shape.x, shape.floor)[::-1]
                painter.drawPolygon(QPolygonF(outline))
            case Dots():
                if shape.ring:
                    painter.setPen(QPen(*shape.ring))
                for point in self._points(shape.x, shape.y):
                    painter.drawEllipse(point, shape.size / 2, shape.size / 2)
            case Words():
                width = self._metrics.horizontalAdvance(shape.text) + 2
                left, bottom = self._across(shape.x)[0] - width / 2, self._down(shape.y)[0]
                write(painter, QRectF(left, bottom - self._line, width, self._line), shape.text, shape.colour)

    def _draw_markers(self) -> None:
        painter, area, markers = self._painter, self._area, self._drawing.chart.markers
        labels = []
        for marker, tier in zip(markers, label_tiers(markers, self._x_range), strict=True):
            if not math.isfinite(marker.x):
                continue
            x, colour = self._across(marker.x)[0], self._colours.text if marker.field else self._colours.muted
            style = Qt.PenStyle.SolidLine if marker.field else Qt.PenStyle.DashLine
            painter.setPen(QPen(QColor(colour), 1, style))
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
            width = min(area.width() / 2, self._metrics.horizontalAdvance(marker.label) + 2)
            left = x + theme.TIGHT if x < area.center().x() else x - theme.TIGHT - width
            if marker.label:
                labels.append(
                    (QRectF(left, area.top() + tier * self._line, width, self._line), marker.label, colour)
                )
        # After all the lines, so that none is struck through.
        for box, label, colour in labels:
            painter.fillRect(box, theme.faded(self._colours.card, 0.8))
            write(painter, box, label, colour, _LEFT)


def _placed(values: Floats | float, within: Range, start: float, length: float) -> Floats:
    low, high = within
    with np.errstate(over="ignore"):
        places: Floats = start + (np.atleast_1d(values) - low) / (high - low) * length
    return places.clip(-_FARTHEST, _FARTHEST)


def _layer(shape: Shape) -> int:
    return 2 if isinstance(shape, Words) else int(isinstance(shape, Dots) and shape.ring is not None)
