"""Shapes as pyqtgraph's items."""

from __future__ import annotations

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGraphicsPathItem

from gui.widgets.plot.shapes import Bars, Dots, Fill, Line, Shape, Words


def item_of(shape: Shape) -> Any:
    match shape:
        case Bars(x, top, width, base, colour, is_outlined):
            pen = pg.mkPen(colour if is_outlined else None)
            return pg.BarGraphItem(x=x, width=width, y0=base, y1=top, brush=colour, pen=pen)
        case Line(x, y, colour, width, is_dashed):
            style = Qt.PenStyle.DashLine if is_dashed else Qt.PenStyle.SolidLine
            pen = pg.mkPen(colour, width=width, style=style)
            return pg.PlotCurveItem(x, y, pen=pen, connect="finite", antialias=True)
        case Fill(x, floor, top, colour):
            outline = pg.arrayToQPath(np.concatenate([x, x[::-1]]), np.concatenate([top, floor[::-1]]))
            fill = QGraphicsPathItem(outline)
            fill.setPen(pg.mkPen(None))
            fill.setBrush(pg.mkBrush(colour))
            return fill
        case Dots(x, y, colour, size, ring):
            pen = pg.mkPen(ring[0], width=ring[1]) if ring else None
            dots = pg.ScatterPlotItem(x, y, size=size, brush=colour, pen=pen, antialias=True)
            dots.setZValue(4 if ring else 0)
            return dots
        case Words():
            label = pg.TextItem(shape.text, color=shape.colour, anchor=(0.5, 1))
            label.setPos(shape.x, shape.y)
            label.setZValue(5)
            return label
