"""What a chart is drawn with, on the screen and on paper alike. Places are in the chart's own units."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

Floats = NDArray[np.float64]


class Bars(NamedTuple):
    x: Floats
    top: Floats
    width: float
    base: float
    colour: QColor
    is_outlined: bool


class Line(NamedTuple):
    x: Floats
    y: Floats
    """It breaks at each NaN."""
    colour: QColor
    width: float
    is_dashed: bool = False


class Fill(NamedTuple):
    x: Floats
    floor: Floats
    top: Floats
    colour: QColor


class Dots(NamedTuple):
    x: Floats
    y: Floats
    colour: QColor
    size: int
    ring: tuple[QColor, float] | None = None
    """Its colour and width. Ringed dots lie over everything but words."""


class Words(NamedTuple):
    """Standing on the point, and centred over it."""

    x: float
    y: float
    text: str
    colour: QColor


Shape = Bars | Line | Fill | Dots | Words
