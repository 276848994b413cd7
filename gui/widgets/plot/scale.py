"""Where an axis has its ticks, and what they say: whole numbers, names, percentages or logarithms."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from gui import theme


@dataclass(frozen=True)
class Scale:
    label: str = ""
    is_upright: bool = False
    whole: bool = False
    percent: bool = False
    log: bool = False
    names: Sequence[str] = ()
    last_tick: float = math.inf

    def ticks(
        self, low: float, high: float, pixels: float, metrics: QFontMetrics
    ) -> tuple[float, list[float]]:
        """The step between them, and their places."""
        if not (high > low and pixels > 0 and math.isfinite(high - low)):
            return 1, []
        step = _round_step((high - low) / pixels * self._room(low, high, metrics))
        step = max(step, 1) if self.whole or self.log or self.names else step
        return step, [
            n * step for n in range(math.ceil(low / step), math.floor(min(high, self.last_tick) / step) + 1)
        ]

    def text(self, value: float, step: float, pixels: float, metrics: QFontMetrics) -> str:
        """`pixels` is the distance to the next tick."""
        if self.names:
            name = self.names[round(value)] if 0 <= round(value) < len(self.names) else ""
            return metrics.elidedText(name, Qt.TextElideMode.ElideRight, int(pixels) - theme.GAP)
        if self.log:
            power = round(value) + 2
            return f"{10.0**power:g}%" if -4 <= power <= 2 else f"1e{power}%"
        return f"{_number(value * 100, step * 100)}%" if self.percent else _number(value, step)

    def _room(self, low: float, high: float, metrics: QFontMetrics) -> float:
        """The pixels that one tick needs."""
        if self.is_upright:
            return 2.0 * metrics.height()
        if self.names:
            return min(48, max(map(metrics.horizontalAdvance, self.names[:200]))) + theme.GAP
        fine = 1 if self.whole else _round_step((high - low) / 20)
        widest = max(metrics.horizontalAdvance(_number(end, fine)) for end in (low, high))
        return widest + (theme.WIDE if self.whole else 2 * theme.WIDE)


def _round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20… (or 0.5, 0.2…) that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= least)


def _number(value: float, step: float) -> str:
    if abs(value) < step / 2:
        return "0"
    if 1e-5 <= step < 1e12 and abs(value) < 1e12:
        return f"{value:,.{max(0, -math.floor(math.log10(step) + 1e-9))}f}"
    return f"{value:.{min(16, math.floor(math.log10(abs(value) / step)) + 2)}g}"
