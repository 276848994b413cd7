"""A chance split over the bars of a plot, so that the solid parts add up to it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from engine.core import formatting
from engine.core.numbers import log10
from engine.display import CHART_POINTS, Chart, Grid, Series


@dataclass(frozen=True)
class Bar:
    label: int | str
    chance: Fraction
    met: Fraction
    """The chance of this bar and the goal together."""


def _most_likely(bars: Sequence[Bar]) -> Sequence[Bar]:
    """Only a hand of thousands has more bars than a plot takes, and its tails are far too thin to see."""
    peak = max(range(len(bars)), key=lambda index: bars[index].chance)
    start = max(0, min(peak - CHART_POINTS // 2, len(bars) - CHART_POINTS))
    return bars[start : start + CHART_POINTS]


def share_chart(bars: Sequence[Bar], x_label: str, solid: str) -> Chart:
    bars = _most_likely(bars)
    categories = tuple(bar.label for bar in bars if isinstance(bar.label, str))
    heights = tuple(float(bar.chance) for bar in bars)
    series = Series(
        x_label,
        "bars",
        tuple(float(index if categories else bar.label) for index, bar in enumerate(bars)),
        heights,
        shaded=tuple(float(bar.met) for bar in bars),
        readings=tuple(
            f"{bar.label}: {formatting.percent(bar.chance)}, of which {solid}: {formatting.percent(bar.met)}"
            for bar in bars
        ),
        log_y=() if all(heights) else tuple(log10(bar.chance) for bar in bars),
    )
    return Chart(f"{x_label} (solid: {solid})", "Chance", (series,), whole_x=True, categories=categories)


def share_grid(bars: Sequence[Bar], heading: str, met: str, whole: str = "answer") -> Grid:
    shown = _most_likely(bars)
    rows = [
        (
            str(bar.label),
            formatting.percent(bar.chance),
            formatting.short_fraction(bar.chance),
            formatting.percent(bar.met / bar.chance),
            formatting.percent(bar.met),
        )
        for bar in shown
    ]
    total = sum((bar.met for bar in bars), Fraction(0))
    return Grid(
        (heading, "Chance", "Fraction", met, f"Adds to the {whole}"),
        (*rows, ("Total", "100%", "1", "", formatting.percent(total))),
        text_columns=(0,) if isinstance(bars[0].label, str) else (),
        marked=tuple(index for index, bar in enumerate(shown) if bar.met),
        caption=""
        if len(shown) == len(bars)
        else f"The likeliest {len(shown):,} of {len(bars):,} rows are shown.",
    )
