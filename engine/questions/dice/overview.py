"""Many rolls at once: each gets a row of the summary and, past the most curves, a place on one plot."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from engine.core import formatting
from engine.core.numbers import sharp, square_root, to_float
from engine.core.results import TableResult
from engine.display import Answer, Chart, Grid, Series
from engine.questions.dice.working import Target

_TAIL = Fraction(1, 20)
_MOST_SIDE_BY_SIDE = 4


def comparable(summary: Grid) -> Grid:
    """More rolls than fit side by side get a row each, led by any chance and with the wide variance last."""
    names = summary.headers[1:]
    if len(names) <= _MOST_SIDE_BY_SIDE:
        return summary
    measures = sorted(summary.rows, key=lambda row: (not row[0].startswith("Chance"), row[0] == "Variance"))
    headers, *rows = zip(("Roll", *names), *measures, strict=True)
    return replace(summary, headers=headers, rows=tuple(rows))


def suits(results: Sequence[TableResult]) -> bool:
    return all(result.table.is_numeric and not result.table.spans for result in results)


def with_every_output(
    first: Answer, results: Sequence[TableResult], target: Target, *, keeps_chart: bool
) -> Answer:
    """`first` is the answer for the first few."""
    chart, summary = _overview(results, target)
    count, shown = f"{len(results):,} outputs", f"the first {len(first.figures)}"
    if keeps_chart:
        return replace(first, summary=summary, notes=(f"Summary lists all {count}. The rest shows {shown}.",))
    note = (
        f"{count} are too many to draw as curves, so the plot has the mean and spread of each. "
        f"Summary lists them all; the figures and Table have {shown}."
    )
    figures = tuple(replace(figure, colour=None) for figure in first.figures)
    return replace(first, figures=figures, chart=chart, summary=summary, notes=(note,))


def _overview(results: Sequence[TableResult], target: Target) -> tuple[Chart, Grid]:
    means, lows, highs, readings, rows = [], [], [], [], []
    for number, result in enumerate(results, 1):
        table = result.table
        mean, low, high = table.mean(), table.quantile(_TAIL), table.quantile(1 - _TAIL)
        means.append(to_float(mean))
        lows.append(to_float(low))
        highs.append(to_float(high))
        middle = f"5th to 95th percentile {formatting.plain(low)} to {formatting.plain(high)}"
        readings.append(f"{result.name}: mean {formatting.decimal(mean)}; {middle}")
        listed = table.ascending()
        rows.append(
            (
                str(number),
                result.name,
                formatting.percent(sharp(table.chance_of(target.holds))),
                *map(formatting.decimal, (mean, square_root(table.variance()))),
                *map(formatting.plain, (listed[0][0], table.quantile(Fraction(1, 2)), listed[-1][0])),
            )
        )
    places = tuple(map(float, range(1, len(results) + 1)))
    # Each output's stretch of the band is level, since its neighbours may have nothing to do with it.
    edges = tuple(place + side for place in places for side in (-0.5, 0.5))
    band = Series("5th to 95th percentile", "band", edges, _twice(highs), colour=5, floor=_twice(lows))
    points = Series("Mean", "points", places, tuple(means), readings=tuple(readings))
    chart = Chart("Output, as numbered in Summary", "Result", (points, band), whole_x=True, chance_y=False)
    headers = ("No.", "Output", f"Chance of {target.words}", "Mean", "SD", "Lowest", "Median", "Highest")
    return chart, Grid(headers, tuple(rows), text_columns=(1,))


def _twice(heights: Sequence[float]) -> tuple[float, ...]:
    return tuple(height for height in heights for _ in range(2))
