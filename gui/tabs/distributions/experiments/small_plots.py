"""Small histograms or Q-Q plots in a grid."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from engine.pictures import SmallPlot, SmallPlots
from gui import theme
from gui.widgets.labels import Hint
from gui.widgets.layouts import column
from gui.widgets.picture import PictureView, Sketch, write

_SHAPE = 1.7
"""The width of a plot over its height, at best."""


class _Canvas(Sketch):
    def __init__(self) -> None:
        super().__init__()
        self.plots: tuple[SmallPlot, ...] = ()
        self.setMinimumHeight(60)

    def draw(self, painter: QPainter, size: QSizeF, colours: theme.Colours) -> None:
        if not self.plots:
            return
        across = max(range(1, len(self.plots) + 1), key=partial(self._size_with, size))
        width, height = self._cell(size, across)
        font = theme.tabular(painter.font())
        font.setPointSizeF(font.pointSizeF() * (0.85 if len(self.plots) > 4 else 1))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font)
        for at, plot in enumerate(self.plots):
            down, along = divmod(at, across)
            box = QRectF(along * width, down * height, width - theme.GAP, height - theme.GAP)
            _draw(painter, colours, box, plot)

    def _cell(self, size: QSizeF, across: int) -> tuple[float, float]:
        down = -(-len(self.plots) // across)
        return (size.width() + theme.GAP) / across, (size.height() + theme.GAP) / down

    def _size_with(self, size: QSizeF, across: int) -> float:
        width, height = self._cell(size, across)
        return min(width / _SHAPE, height) * (1.15 if len(self.plots) % across == 0 else 1)


def _draw(painter: QPainter, colours: theme.Colours, box: QRectF, plot: SmallPlot) -> None:
    line = painter.fontMetrics().height()
    painter.setPen(QPen(QColor(colours.error), 1) if plot.is_flagged else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.window))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
    heading = QRectF(box.left() + 6, box.top() + 2, box.width() - 12, line)
    write(painter, heading, plot.title, colours.text, Qt.AlignmentFlag.AlignLeft)
    # A remark that has no room is left to the table, since half a p-value would mislead.
    if painter.fontMetrics().horizontalAdvance(f"{plot.title} {plot.remark}") <= heading.width():
        ink = colours.error if plot.is_flagged else colours.muted
        write(painter, heading, plot.remark, ink, Qt.AlignmentFlag.AlignRight)
    area = box.adjusted(theme.GAP, line + 2, -theme.GAP, -line - 2)
    if area.height() < line:
        # With so little room, the data comes before the axis.
        area.setBottom(box.bottom() - 2)
    (left, right), (bottom, top) = plot.x_range, plot.y_range

    def point(x: float, y: float) -> QPointF:
        up = max(-10.0, min(10.0, (y - bottom) / (top - bottom)))
        return QPointF(
            area.left() + area.width() * (x - left) / (right - left), area.bottom() - area.height() * up
        )

    taken = box.left()
    for x, text in plot.x_ticks if area.bottom() + line < box.bottom() else ():
        room = painter.fontMetrics().horizontalAdvance(text) + theme.TIGHT
        label = QRectF(point(x, bottom).x() - room / 2, area.bottom() + 1, room, line)
        if taken <= label.left() and label.right() <= box.right():
            write(painter, label, text, colours.muted)
            taken = label.right()
    painter.setPen(QColor(colours.outline))
    painter.drawLine(area.bottomLeft(), area.bottomRight())
    painter.setClipRect(area.adjusted(-2, -2, 2, 1))
    for at, count in enumerate(plot.bars):
        if count:
            width, height = area.width() / len(plot.bars), max(1.0, area.height() * count / top)
            bar = QRectF(area.left() + at * width + 0.5, area.bottom() - height, width - 1, height)
            painter.fillRect(bar, QColor(colours.series[0]))
    painter.setPen(QPen(QColor(colours.series[1]), 1.8))
    painter.drawPolyline(QPolygonF([point(*each) for each in plot.line]))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.series[0]))
    radius = 2.3 if len(plot.points) <= 40 else 1.4
    for each in plot.points:
        painter.drawEllipse(point(*each), radius, radius)
    painter.setClipping(False)


class SmallPlotsView(PictureView):
    kind, share = SmallPlots, 0.74
    canvas: _Canvas

    def __init__(self) -> None:
        super().__init__()
        self.canvas, self._caption = _Canvas(), Hint()
        self.canvas.setAccessibleName("Plots")
        column(self.canvas, self._caption, on=self, gap=theme.TIGHT).setStretch(0, 1)

    @property
    def caption(self) -> str:
        return self._caption.text()

    def show_value(self, picture: SmallPlots) -> None:
        self.canvas.plots = picture.plots
        self._caption.setText(picture.caption)
        self.canvas.setAccessibleDescription(
            "\n".join(f"{each.title} {each.remark}" for each in picture.plots)
        )
        self.canvas.update()
