"""From a chart to the shapes that draw it, and the stretch of each axis that they need."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtGui import QColor

from engine.display import Area, Chart, Marker, Series
from gui import theme
from gui.widgets.inks import mixed, series_ink
from gui.widgets.plot.scale import Scale
from gui.widgets.plot.shapes import Bars, Dots, Fill, Floats, Line, Shape, Words

Range = tuple[float, float]
_MOST_SPACED_BARS = 160
_MOST_DOTS = 80
_FLAT = 1e-7
_FARTHEST = 1e300
_PALE = 0.35


def has_chance_bars(chart: Chart) -> bool:
    return chart.chance_y and any(series.kind == "bars" for series in chart.series)


@dataclass(frozen=True)
class Drawing:
    chart: Chart
    colours: theme.Colours
    lines: bool = False
    log: bool = False

    def heights(self, series: Series) -> Floats:
        """pyqtgraph's own log mode draws bars at the wrong heights, so logarithms are taken here."""
        if self.log and series.log_y:
            return _finite(series.log_y)
        return self._scaled(series.y)

    def x_scale(self) -> Scale:
        chart, (low, high) = self.chart, self.x_range()
        is_whole = all(low <= x <= high for series in chart.series for x in series.x[:1] + series.x[-1:])
        label = chart.x_label if is_whole else f"{chart.x_label}; Log scale shows the far tails"
        return Scale(label, whole=chart.whole_x, names=chart.categories)

    def y_scale(self) -> Scale:
        label = f"{self.chart.y_label} (log)" if self.log else self.chart.y_label
        # The room left above the data must not be marked 110%.
        is_capped = self.chart.chance_y and all(max(each.y, default=0) <= 1 for each in self.chart.series)
        last_tick = 1 + _FLAT if is_capped else math.inf
        return Scale(label, is_upright=True, percent=self.chart.chance_y, log=self.log, last_tick=last_tick)

    def legend(self, most_names: int) -> list[tuple[str, int | None]]:
        """Each entry with its series' colour. A lone series needs none."""
        named = [series for series in self.chart.series if series.name and series.kind != "guide"]
        entries: list[tuple[str, int | None]] = list(
            dict.fromkeys((each.name, each.colour) for each in named)
        )
        if len(entries) > most_names:
            entries[most_names:] = [(f"and {len(entries) - most_names:,} more", None)]
        if any(series.observed for series in self.chart.series):
            return [*entries, ("Points: simulated", None)]
        return entries if len(entries) > 1 else []

    def x_range(self) -> Range:
        ends = [marker.x for marker in self.chart.markers]
        for series in self.chart.series:
            if x := self._worth_room(series):
                half = series.width / 2 if series.kind == "bars" else 0
                ends += [min(x) - half, max(x) + half]
        return _padded(_finite(ends), 0.02, 0.02)

    def y_range(self) -> Range:
        heights = np.concatenate([np.empty(0), *map(self.heights, self.chart.series)])
        observed = [self._scaled(series.observed) for series in self.chart.series]
        floors = [self._scaled(series.floor) for series in self.chart.series]
        heights = np.concatenate([heights, *observed, *floors])
        heights = heights[~np.isnan(heights)]
        # Labels of markers need room above the data.
        headroom = 0.16 if self.chart.markers else 0.06
        if not heights.size:
            return 0, 1
        if self.log:
            return _padded(np.array([math.floor(heights.min() - 0.2), math.ceil(heights.max())]), 0, 0.04)
        if heights.min() >= 0 and not any(series.kind in ("points", "band") for series in self.chart.series):
            return _padded(np.array([0, heights.max() or 1]), 0, headroom)
        if any(series.kind == "bars" for series in self.chart.series):
            heights = np.append(heights, 0)
        return _padded(heights, 0.06, headroom)

    def shapes(self) -> Iterator[Shape]:
        drawn = [series for series in self.chart.series if series.x]
        bars = [series for series in drawn if series.kind == "bars"]
        base = self.y_range()[0] if self.log else 0.0
        for slot, series in enumerate(bars):
            yield from self._line(series) if self.lines else self._bars(series, slot, len(bars), base)
        if curve := next((series for series in drawn if series.kind == "curve"), None):
            yield from self._areas(curve, base)
        for series in drawn:
            x, y, colour = _finite(series.x), self.heights(series), self._ink(series)
            if series.kind == "curve":
                yield Line(x, y, colour, 2)
            elif series.kind == "band":
                yield Fill(x, self._scaled(series.floor), y, self._ink(series, 0.2))
            elif series.kind == "path":
                yield Line(x, y, self._ink(series, 0.7), 1)
            elif series.kind == "guide":
                yield Line(x, y, QColor(self.colours.muted), 1, is_dashed=True)
            elif series.kind == "points":
                yield _dots(x, y, colour, 7 if len(x) <= _MOST_DOTS else 4)
            if series.observed:
                is_bars = series.kind == "bars" and not self.lines
                slot = next((slot for slot, each in enumerate(bars) if each is series), 0)
                x = self._slots(series, slot, len(bars))[0] if is_bars else x
                size, ring = (8, 1.5) if len(x) <= _MOST_DOTS else (4, 0.5)
                # The ring keeps a point in sight on a bar of its own colour.
                dots = _dots(x, self._scaled(series.observed), colour, size)
                yield dots._replace(ring=(QColor(self.colours.text), ring))

    def _ink(self, series: Series, opacity: float = 1.0) -> QColor:
        return series_ink(self.colours, series.colour, opacity)

    def _pale_ink(self, series: Series) -> QColor:
        """Opaque, so that bars which touch do not darken each other."""
        return mixed(self._ink(series), self.colours.card, _PALE)

    def _worth_room(self, series: Series) -> tuple[float, ...]:
        """The flat tails of a roll such as 1000d6 would squeeze its curve into a sliver."""
        if self.log or series.kind != "bars" or not self.chart.chance_y or len(series.x) <= _MOST_SPACED_BARS:
            return series.x
        least = max(series.y) * _FLAT
        return tuple(x for x, y in zip(series.x, series.y, strict=True) if y >= least)

    def _scaled(self, values: tuple[float, ...]) -> Floats:
        array = _finite(values)
        return np.log10(np.where(array > 0, array, np.nan)) if self.log else array

    def _solid_heights(self, series: Series) -> Floats:
        if series.shaded is None:
            return self.heights(series)
        shaded = np.array(series.shaded)
        wholly = (shaded == np.array(series.y)) & (shaded != 0)
        return np.where(
            wholly, self.heights(series), np.where(shaded != 0, self._scaled(series.shaded), np.nan)
        )

    def _slots(self, series: Series, slot: int, slots: int) -> tuple[Floats, float, bool]:
        """Where the series' bars stand, how wide they are, and whether they touch."""
        crowded = len(series.x) * slots > _MOST_SPACED_BARS
        share = 1.0 if crowded else 0.84 if self.chart.whole_x or self.chart.categories else 0.96
        width = series.width * share / slots
        return _finite(series.x) + (slot - (slots - 1) / 2) * width, width, crowded

    def _bars(self, series: Series, slot: int, slots: int, base: float) -> Iterator[Shape]:
        x, width, crowded = self._slots(series, slot, slots)
        layers = [(self._solid_heights(series), self._ink(series))]
        if series.shaded is not None:
            layers.insert(0, (self.heights(series), self._pale_ink(series)))
        low, high = self.x_range()
        for heights, colour in layers:
            if (shown := ~np.isnan(heights)).any():
                # An outline keeps a bar that is thinner than a pixel from vanishing.
                is_outlined = crowded or width * 400 < high - low
                yield Bars(x[shown], heights[shown], width, base, colour, is_outlined)

    def _line(self, series: Series) -> Iterator[Shape]:
        x, y, solid = _finite(series.x), self.heights(series), self._solid_heights(series)
        colour, pale = self._ink(series), self._pale_ink(series)
        solid = np.where(np.isnan(solid), np.nan, y)
        yield Line(x, y, pale, 2)
        yield Line(x, solid, colour, 2)
        if len(x) <= _MOST_DOTS:
            yield _dots(x, y, pale, 7)
            yield _dots(x, solid, colour, 7)

    def _areas(self, curve: Series, base: float) -> Iterator[Shape]:
        x, y = _finite(curve.x), np.nan_to_num(self.heights(curve), nan=base)
        areas = sorted(self.chart.areas, key=lambda area: area.high - area.low)
        nested = any(_within(inner, outer) for inner in areas for outer in areas)
        for area in areas:
            low, high = max(area.low, x[0]), min(area.high, x[-1])
            if low >= high:
                continue
            across = np.concatenate([[low], x[(x > low) & (x < high)], [high]])
            colour = self._ink(curve, 0.18 if nested else 0.4)
            yield Fill(across, np.full(len(across), base), np.interp(across, x, y), colour)
            if area.label:
                # The label goes in the part that no narrower area covers.
                inner = [other.high for other in areas if _within(other, area) and other.high < high]
                middle = (max(inner, default=low) + high) / 2
                height = base + (float(np.interp(middle, x, y)) - base) * 0.3
                yield Words(middle, height, area.label, QColor(self.colours.text))


def label_tiers(markers: Sequence[Marker], x_range: Range) -> list[int]:
    """The tier of each one's label. Those of close neighbours go one under the other."""
    tiers = [0] * len(markers)
    for before, at in pairwise(sorted(range(len(markers)), key=lambda at: markers[at].x)):
        if markers[at].x - markers[before].x < (x_range[1] - x_range[0]) / 6:
            tiers[at] = (tiers[before] + 1) % 3
    return tiers


def _within(inner: Area, outer: Area) -> bool:
    return inner is not outer and outer.low <= inner.low and inner.high <= outer.high


def _dots(x: Floats, y: Floats, colour: QColor, size: int) -> Dots:
    shown = ~np.isnan(y)
    return Dots(x[shown], y[shown], colour, size)


def _finite(values: tuple[float, ...] | list[float]) -> Floats:
    array = np.array(values, dtype=float)
    return np.where(np.isfinite(array), np.clip(array, -_FARTHEST, _FARTHEST), np.nan)


def _padded(values: Floats, before: float, after: float) -> Range:
    values = values[~np.isnan(values)]
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 1.0)
    if low == high:
        room = max(1.0, abs(low) * 1e-6)
        return low - room, high + room
    return low - (high - low) * before, high + (high - low) * after
