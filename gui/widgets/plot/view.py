"""The plot with its switches, its legend and the reading under the pointer."""

from __future__ import annotations

from bisect import bisect_left
from functools import partial
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from engine.display import Chart, Series
from gui import theme
from gui.widgets.choices import Check, Segmented
from gui.widgets.containers import RowList
from gui.widgets.heat_map import HeatMapView
from gui.widgets.labels import Elided, Label, Swatch
from gui.widgets.layouts import Flow, column, row
from gui.widgets.plot.axes import Axis
from gui.widgets.plot.drawing import Drawing, has_chance_bars
from gui.widgets.plot.items import replace_items
from gui.widgets.plot.markers import Markers

_NO_CHART = Chart("", "", ())
_MOST_NAMES = 10
_HOVER_REACH = 24
"""In pixels."""


class _LegendEntry(QWidget):
    def __init__(self, _index: int) -> None:
        super().__init__()
        self._swatch, self.name = Swatch(), Elided(widest=220)
        row(self._swatch, self.name, on=self, gap=6)

    def show_value(self, entry: tuple[str, int | None]) -> None:
        self.name.setText(entry[0])
        self._swatch.show_value(entry[1])


class PlotView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.items: list[Any] = []
        self.drawing = Drawing(_NO_CHART, theme.colours())
        self._x_axis, self._y_axis = Axis("bottom"), Axis("left")
        self.canvas = pg.PlotWidget(
            axisItems={"bottom": self._x_axis, "left": self._y_axis}, enableMenu=False
        )
        self.canvas.setAccessibleName("Plot")
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.canvas.setMinimumHeight(140)
        self.canvas.hideButtons()
        self.canvas.getPlotItem().setContentsMargins(0, theme.TIGHT, theme.GAP, 0)
        self.canvas.showGrid(y=True, alpha=0.4)
        self._y_axis.setZValue(-1_000)
        self.view_box = self.canvas.getViewBox()
        self.view_box.setMouseEnabled(False, False)
        self.view_box.disableAutoRange()
        self.heat_map = HeatMapView()
        self.markers = Markers(self.view_box, self)
        self.reading = Label(look="hover")
        self.reading.setParent(self.canvas)
        self.reading.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.reading.hide()
        self.shape = Segmented("Plot style", {"bars": "Bars", "lines": "Lines"})
        self.log = Check("Log scale")
        self.legend = RowList(_LegendEntry, layout=partial(Flow, across=theme.WIDE, down=0))
        self.tools = row()
        """For a tab's own controls."""
        switches = row(self.tools, None, self.shape, self.log)
        layout = column(switches, self.legend, self.canvas, on=self, gap=theme.TIGHT)
        layout.setStretch(2, 1)
        layout.addWidget(self.heat_map, 1)
        self.shape.edited.connect(self._redraw)
        self.log.edited.connect(self._redraw)
        self.markers.released.connect(self._fit)
        self.canvas.scene().sigMouseMoved.connect(self._on_pointer)
        self._redraw()

    def show_value(self, chart: Chart | None) -> None:
        if chart != self.chart:
            self.chart = chart
            self._redraw()
        elif chart:
            self.markers.show_value(chart.markers)

    def point_at(self, x: float, y: float) -> QPoint:
        """Where a point of the chart is on the canvas."""
        point: QPoint = self.canvas.mapFromScene(self.view_box.mapViewToScene(QPointF(x, y)))
        return point

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._follow_colours()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_colours()

    def leaveEvent(self, event: QEvent) -> None:
        self.reading.hide()

    def _follow_colours(self) -> None:
        if self.drawing.colours != theme.colours():
            self._redraw()

    def _redraw(self) -> None:
        chart = self.chart or _NO_CHART
        self.heat_map.show_value(chart)
        self.canvas.setVisible(chart.heat_map is None)
        switchable = has_chance_bars(chart)
        self.shape.setVisible(switchable)
        self.log.setVisible(switchable)
        drawing = Drawing(
            chart,
            theme.colours(),
            switchable and self.shape.value() == "lines",
            switchable and self.log.value(),
        )
        self.drawing = drawing
        self.canvas.setBackground(theme.colours().card)
        self.canvas.getPlotItem().setVisible(self.chart is not None)
        self.canvas.setAccessibleDescription(f"{chart.y_label} by {chart.x_label}" if self.chart else "")
        self._x_axis.show_scale(drawing.x_scale())
        self._y_axis.show_scale(drawing.y_scale())
        self.items = replace_items(self.view_box, self.items, list(drawing.shapes()))
        self._fit()
        self.markers.show_value(chart.markers)
        self.legend.show_value(legend := drawing.legend(_MOST_NAMES))
        self.legend.setVisible(bool(legend))
        self.reading.hide()

    def _fit(self) -> None:
        # With no padding at all, the tick at 0 would fall off the end of its axis.
        self.view_box.setYRange(*self.drawing.y_range(), padding=0.004)
        # An axis that moved during a drag would carry the marker away from the pointer.
        if not self.markers.is_dragging:
            self.view_box.setXRange(*self.drawing.x_range(), padding=0)
        # Left until the painting, this would ask for a second one.
        self.view_box.prepareForPaint()

    def _on_pointer(self, scene_point: QPointF) -> None:
        inside = self.view_box.sceneBoundingRect().contains(scene_point) and not self.markers.is_dragging
        x = self.view_box.mapSceneToView(scene_point).x()
        readings = [self._reading_at(series, x) for series in self.drawing.chart.series] if inside else []
        self.reading.show_value("\n".join([reading[:140] for reading in readings if reading][:_MOST_NAMES]))
        self.reading.adjustSize()
        pointer, size = self.canvas.mapFromScene(scene_point), self.reading.size()
        left = pointer.x() + theme.MARGIN
        if left + size.width() > self.canvas.width():
            left = pointer.x() - theme.MARGIN - size.width()
        self.reading.move(max(0, left), max(0, pointer.y() - theme.GAP - size.height()))

    def _reading_at(self, series: Series, x: float) -> str:
        if not series.readings or not series.x:
            return ""
        after = bisect_left(series.x, x)
        nearest = min({max(0, after - 1), min(after, len(series.x) - 1)}, key=lambda i: abs(series.x[i] - x))
        pixel = self.view_box.viewPixelSize()[0]
        reach = max(series.width / 2, 3 * pixel) if series.kind == "bars" else _HOVER_REACH * pixel
        return series.readings[nearest] if abs(series.x[nearest] - x) <= reach else ""
