"""A grid of shaded cells, each with its value."""

from __future__ import annotations

import math

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPen

from engine.display import Chart, HeatMap
from gui import theme
from gui.widgets.inks import mixed
from gui.widgets.picture import Sketch, write

_CENTRED = Qt.AlignmentFlag.AlignCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_EMPTY = HeatMap("", (), (), ())
_SMALLEST_SCALE = 0.72
_Place = tuple[int, int]


class HeatMapView(Sketch):
    picked = Signal(int, int)
    """With the row and column that were clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Heat map")
        self.setMouseTracking(True)
        self.setMinimumHeight(130)
        self.setFont(theme.tabular(self.font()))
        self.map, self._across, self._down = _EMPTY, "", ""
        self._hovered: _Place | None = None
        self.hide()

    def show_value(self, chart: Chart) -> None:
        if (
            heat_map := chart.heat_map or _EMPTY
        ).rows != self.map.rows or heat_map.columns != self.map.columns:
            self._hovered = None
        self.map, self._across, self._down = heat_map, chart.x_label, chart.y_label
        self.setAccessibleDescription(f"{heat_map.title} by {self._across} and {self._down}")
        self.setVisible(chart.heat_map is not None)
        self.update()

    @property
    def caption(self) -> str:
        """The line above the cells, which reads out the one under the pointer."""
        if self._hovered:
            return self.map.cells[self._hovered[0]][self._hovered[1]].reading
        return f"{self.map.title}. Point at a cell to read it, or click to choose it."

    def cell_box(self, row: int, column: int) -> QRectF:
        return self._box_in(self._area(QSizeF(self.size()), self.fontMetrics()), row, column)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = self._cell_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if self._hovered else Qt.CursorShape.ArrowCursor)
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell = self._cell_at(event.position())
        if cell and event.button() == Qt.MouseButton.LeftButton and self.map.cells[cell[0]][cell[1]].text:
            self.picked.emit(*cell)

    def draw(self, painter: QPainter, size: QSizeF, colours: theme.Colours) -> None:
        self._draw(painter, size, colours, self.caption, self._hovered)

    def draw_on_paper(self, painter: QPainter, size: QSizeF, colours: theme.Colours) -> None:
        self._draw(painter, size, colours, self.map.title, None)

    def _draw(
        self, painter: QPainter, size: QSizeF, colours: theme.Colours, caption: str, hovered: _Place | None
    ) -> None:
        if not self.map.cells:
            return
        area = self._area(size, painter.fontMetrics())
        heading = QRectF(area.left(), 0, area.width(), painter.fontMetrics().height())
        write(
            painter, heading, caption, colours.text if hovered else colours.muted, Qt.AlignmentFlag.AlignLeft
        )
        self._draw_labels(painter, area, colours)
        self._draw_cells(painter, area, colours)
        for place, colour, width in ((hovered, colours.text, 1), (self.map.chosen, colours.series[1], 3)):
            if place:
                painter.setPen(QPen(QColor(colour), width, j=Qt.PenJoinStyle.MiterJoin))
                painter.drawRect(self._box_in(area, *place).adjusted(0, 0, -1, -1))

    def _area(self, size: QSizeF, metrics: QFontMetrics) -> QRectF:
        line = metrics.height() + 2
        left = line + max(map(metrics.horizontalAdvance, self.map.rows), default=0) + theme.WIDE
        return QRectF(
            left, line + theme.TIGHT, size.width() - left - 2, size.height() - 3 * line - theme.TIGHT
        )

    def _box_in(self, area: QRectF, row: int, column: int) -> QRectF:
        width, height = area.width() / len(self.map.columns), area.height() / len(self.map.rows)
        return QRectF(area.left() + column * width, area.top() + row * height, width, height)

    def _cell_at(self, point: QPointF) -> _Place | None:
        area = self._area(QSizeF(self.size()), self.fontMetrics())
        row = math.floor((point.y() - area.top()) / area.height() * len(self.map.rows))
        column = math.floor((point.x() - area.left()) / area.width() * len(self.map.columns))
        return (
            (row, column) if 0 <= row < len(self.map.rows) and 0 <= column < len(self.map.columns) else None
        )

    def _draw_labels(self, painter: QPainter, area: QRectF, colours: theme.Colours) -> None:
        metrics, cell = painter.fontMetrics(), self._box_in(area, 0, 0)
        line = metrics.height() + 2
        painter.setPen(QColor(colours.muted))
        widest = max(map(metrics.horizontalAdvance, self.map.columns)) + theme.GAP
        for column in range(0, len(self.map.columns), math.ceil(widest / cell.width())):
            left = self._box_in(area, 0, column).center().x() - widest / 2
            painter.drawText(
                QRectF(left, area.bottom() + 2, widest, line), _CENTRED, self.map.columns[column]
            )
        for row in range(0, len(self.map.rows), math.ceil(0.8 * metrics.height() / cell.height())):
            top = self._box_in(area, row, 0).center().y() - line / 2
            painter.drawText(QRectF(0, top, area.left() - theme.GAP, line), _RIGHT, self.map.rows[row])
        painter.drawText(
            QRectF(area.left(), area.bottom() + line, area.width(), line), _CENTRED, self._across
        )
        painter.rotate(-90)
        painter.drawText(QRectF(-area.bottom(), 0, area.height(), line), _CENTRED, self._down)
        painter.rotate(90)

    def _draw_cells(self, painter: QPainter, area: QRectF, colours: theme.Colours) -> None:
        metrics, first, font = painter.fontMetrics(), self._box_in(area, 0, 0), QFont(painter.font())
        widest = max(metrics.horizontalAdvance(cell.text) for cells in self.map.cells for cell in cells)
        scale = min(1, (first.width() - 4) / max(1, widest), first.height() / metrics.height())
        font.setPointSizeF(painter.fontInfo().pointSizeF() * max(scale, _SMALLEST_SCALE))
        painter.setFont(font)
        for row, cells in enumerate(self.map.cells):
            for column, cell in enumerate(cells):
                box = self._box_in(area, row, column).adjusted(0, 0, -1, -1)
                fill = QColor(colours.window) if cell.shade is None else _shade(colours, cell.shade)
                painter.fillRect(box, fill)
                painter.setPen(_ink_on(fill))
                # Where a value does not fit, pointing at its cell or the table gives it.
                fits = painter.fontMetrics().horizontalAdvance(cell.text) <= box.width()
                if fits and box.height() >= painter.fontMetrics().ascent() - 2:
                    painter.drawText(box, _CENTRED, cell.text)


def _shade(colours: theme.Colours, share: float) -> QColor:
    """One hue from pale to full, which reads the same with any colour vision."""
    return mixed(colours.accent, colours.card, 0.06 + 0.94 * share)


def _ink_on(fill: QColor) -> QColor:
    luminance = 0.2126 * fill.redF() ** 2.2 + 0.7152 * fill.greenF() ** 2.2 + 0.0722 * fill.blueF() ** 2.2
    return QColor(theme.DARK.on_accent if luminance > 0.2 else theme.LIGHT.on_accent)
