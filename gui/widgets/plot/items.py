"""Shapes as pyqtgraph's items."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtWidgets import QGraphicsPathItem

from gui.widgets.plot.shapes import Bars, Dots, Fill, Line, Shape, Words


def pen_of(colour: QColor | str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> Any:
    """pyqtgraph counts a pen's width in the screen's own pixels, which at 200% are half the size."""
    return pg.mkPen(colour, width=width * QGuiApplication.primaryScreen().devicePixelRatio(), style=style)


def replace_items(view_box: Any, items: Sequence[Any], shapes: Sequence[Shape]) -> list[Any]:
    """Bars that take the place of bars keep their item, since a new one costs more than the answer did."""
    kept = []
    for item, shape in zip(items, shapes, strict=False):
        if not (isinstance(item, pg.BarGraphItem) and isinstance(shape, Bars)):
            break
        item.setOpts(**_bar_options(shape))
        kept.append(item)
    for item in items[len(kept) :]:
        view_box.removeItem(item)
    added = [_item_of(shape) for shape in shapes[len(kept) :]]
    for item in added:
        view_box.addItem(item, ignoreBounds=True)
    return kept + added


def _bar_options(bars: Bars) -> dict[str, object]:
    pen = pg.mkPen(bars.colour if bars.is_outlined else None)
    return {
        "x": bars.x,
        "width": bars.width,
        "y0": bars.base,
        "y1": bars.top,
        "brush": bars.colour,
        "pen": pen,
    }


def _item_of(shape: Shape) -> Any:
    match shape:
        case Bars():
            return pg.BarGraphItem(**_bar_options(shape))
        case Line(x, y, colour, width, is_dashed):
            style = Qt.PenStyle.DashLine if is_dashed else Qt.PenStyle.SolidLine
            pen = pen_of(colour, width, style)
            return pg.PlotCurveItem(x, y, pen=pen, connect="finite", antialias=True)
        case Fill(x, floor, top, colour):
            outline = pg.arrayToQPath(np.concatenate([x, x[::-1]]), np.concatenate([top, floor[::-1]]))
            fill = QGraphicsPathItem(outline)
            fill.setPen(pg.mkPen(None))
            fill.setBrush(pg.mkBrush(colour))
            return fill
        case Dots(x, y, colour, size, ring):
            pen = pen_of(*ring) if ring else None
            dots = pg.ScatterPlotItem(x, y, size=size, brush=colour, pen=pen, antialias=True)
            dots.setZValue(4 if ring else 0)
            return dots
        case Words():
            label = pg.TextItem(shape.text, color=shape.colour, anchor=(0.5, 1))
            label.setPos(shape.x, shape.y)
            label.setZValue(5)
            return label
