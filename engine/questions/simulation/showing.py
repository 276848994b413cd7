"""Observed results as figures, charts and tables."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from msgspec.structs import replace

from engine.core import formatting
from engine.display import TABLE_ROWS, Chart, Figure, Grid, Series, Step
from engine.questions.showing.charts import bins_remark
from engine.sampling import estimates
from engine.sampling.estimates import Estimate, Tally
from engine.sampling.inner import INNER_TRIALS
from engine.sampling.sampler import Experiment
from engine.sampling.values import Face, text_last, written

Tallies = Sequence[tuple[str, Tally]]
_MOST_BARS = 120
_BINS = 60
_NO_TRIALS = "No trial met its given"
ESTIMATED_INSIDE = (
    f"A statistic inside a formula is estimated from up to {INNER_TRIALS:,} trials of its own. "
    "No interval includes the error of that."
)
METHOD = (
    Step(
        "Each trial rolls the dice and draws the cards once. A figure is what those trials showed, and the "
        "true value lies within its interval in about 19 simulations out of 20."
    ),
)


def accuracy_text(trials: int) -> str:
    return f"Simulated from {trials:,} trial{'s' * (trials != 1)}, so not exact"


def _percent(share: Face) -> str:
    return formatting.percent(Fraction(share), formatting.at_most(4))


def _decimals(estimate: Estimate) -> list[str]:
    """With enough digits to tell the ends of the interval apart."""
    width = estimate.high - estimate.low
    digits = 3 + math.floor(math.log10(max(map(abs, estimate)) / width)) if width else 6
    shown = formatting.at_most(min(15, max(4, digits)))
    return [formatting.decimal(Fraction(each), shown) for each in estimate]


def chance_figure(label: str, hits: int, trials: int, colour: int | None = None) -> Figure:
    """What was never seen may still be possible, so it does not show as 0%."""
    if not trials:
        return Figure(label, _NO_TRIALS, colour=colour)
    value, low, high = map(_percent, estimates.chance(hits, trials))
    text = "Never seen" if not hits else "Every time" if hits == trials else f"≈ {value}"
    return Figure(label, text, (f"95% interval {low} to {high}", f"{hits:,} of {trials:,}"), colour)


def statistic_figure(label: str, experiment: Experiment, colour: int | None = None) -> Figure:
    """For an experiment that is a statistic, or that rolls nothing."""
    tally = experiment.tally
    if not tally:
        return Figure(label, _NO_TRIALS, colour=colour)
    if not experiment.statistic:
        only = _first(tally)
        if not experiment.has_estimates:
            return Figure(label, written(only), colour=colour)
        return Figure(label, f"≈ {only if type(only) is str else f'{float(only):.4g}'}", colour=colour)
    if experiment.statistic == "p":
        return chance_figure(label, int(experiment.estimate().value * tally.total()), tally.total(), colour)
    value, low, high = _decimals(experiment.estimate())
    return Figure(label, f"≈ {value}", (f"95% interval {low} to {high}", f"{tally.total():,} trials"), colour)


def _first(tally: Tally) -> Face:
    return next(iter(tally))


def height(experiment: Experiment) -> float | None:
    """The value of `statistic_figure`, if it is a number."""
    if not experiment.tally:
        return None
    value = experiment.estimate().value if experiment.statistic else _first(experiment.tally)
    return None if type(value) is str else float(value)


def with_heights(series: Series, heights: Sequence[float | None], *, chances: bool = True) -> Series:
    """The series with a point on each bar, and the point's value in the bar's reading."""
    texts = [
        "" if each is None else f"   simulated {_percent(each) if chances else written(each)}"
        for each in heights
    ]
    return replace(
        series,
        observed=tuple(math.nan if each is None else each for each in heights),
        readings=tuple(reading + text for reading, text in zip(series.readings, texts, strict=False)),
    )


def observed_on(series: Series, chart: Chart, tally: Tally, cumulative: str = "") -> Series:
    """`cumulative` is "", "at least" or "at most"."""
    trials = tally.total()
    if not trials:
        return series
    if chart.categories:
        by_name = {written(result): times for result, times in tally.items()}
        return with_heights(series, [by_name.get(chart.categories[int(x)], 0) / trials for x in series.x])
    rows = sorted((float(result), times) for result, times in tally.items() if type(result) is not str)
    results, running = [x for x, _ in rows], [0, *accumulate(times for _, times in rows)]
    # A bar holds its own result and, if it is a bin, those up to the next bar's.
    hair = series.width * 1e-6

    def up_to(x: float) -> int:
        return running[bisect_right(results, x)]

    def times_at(x: float) -> int:
        if cumulative:
            return trials - up_to(x - hair) if cumulative == "at least" else up_to(x + hair)
        return up_to(x + series.width - hair) - up_to(x - hair)

    return with_heights(series, [times_at(x) / trials for x in series.x])


def _results(tallies: Tallies) -> list[Face]:
    return sorted({result for _, tally in tallies for result in tally}, key=text_last)


def bar_chart(
    tallies: Tallies, x_label: str, chosen: set[Face] | None = None, cumulative: str = ""
) -> Chart | None:
    """The trials alone. Many different numbers are binned, since each would be seen only by luck."""
    if not (results := _results(tallies)):
        return None
    is_text = type(results[-1]) is str
    is_whole = is_text or all(type(result) is int for result in results)
    if is_text:
        x_label += f" (the first {TABLE_ROWS:,})" if len(results) > TABLE_ROWS else ""
        results, width = results[:TABLE_ROWS], 1.0
        places = {result: float(place) for place, result in enumerate(results)}
    else:
        places = {result: float(result) for result in results}
        width = min((b - a for a, b in pairwise(places.values()) if b > a), default=1.0)
    if is_binned := not is_text and len(results) > _MOST_BARS:
        rough = (places[results[-1]] - places[results[0]]) / _BINS or 1.0
        unit = 10.0 ** math.floor(math.log10(rough))
        round_width = next(unit * step for step in (1, 2, 5, 10) if unit * step >= rough)
        # Bins of 5 over even results would hold two and three of them by turns.
        width = math.ceil(round_width / width) * width if is_whole else round_width
        places = {result: (x // width + 0.5) * width for result, x in places.items()}
        x_label += bins_remark(width)
    series = []
    for colour, (name, tally) in enumerate(tallies):
        times, solid, names = Counter[float](), Counter[float](), dict[float, str]()
        for result in results:
            if result in tally:
                x = places[result]
                times[x] += tally[result]
                solid[x] += tally[result] if chosen and result in chosen else 0
                names[x] = names.get(x) or (f"from {x - width / 2:.12g}" if is_binned else written(result))
        counts, trials = list(times.values()), tally.total()
        if cumulative and not is_text:
            counts = (
                list(accumulate(counts)) if cumulative == "at most" else list(accumulate(counts[::-1]))[::-1]
            )
        heights = tuple(count / trials for count in counts)
        shaded = tuple(y * (solid[x] / times[x]) for x, y in zip(times, heights, strict=True))
        readings = tuple(f"{names[x]}: simulated {_percent(y)}" for x, y in zip(times, heights, strict=True))
        series.append(
            Series(
                name,
                "bars",
                tuple(times),
                heights,
                colour,
                width,
                None if chosen is None else shaded,
                readings,
            )
        )
    y_label = f"Share of trials, {cumulative} this" if cumulative and not is_text else "Share of trials"
    categories = tuple(map(written, results)) if is_text else ()
    return Chart(x_label, y_label, tuple(series), whole_x=is_whole, categories=categories)


def rows_grid(tallies: Tallies) -> Grid:
    results = _results(tallies)
    totals = [(tally, tally.total()) for _, tally in tallies]
    every = math.ceil(len(results) / TABLE_ROWS) or 1
    rows = tuple(
        (
            written(result),
            *(_percent(Fraction(tally[result], n)) if result in tally else "" for tally, n in totals),
        )
        for result in results[::every]
    )
    caption = "Simulated: the share of trials with each result that was seen."
    caption += f" One row in {every:,} is shown." if every > 1 else ""
    return Grid(("Result", *(name for name, _ in tallies)), rows, caption=caption)


def summary_grid(tallies: Tallies) -> Grid:
    numeric = [(name, tally) for name, tally in tallies if tally and str not in map(type, tally)]

    def cell(statistic: str, tally: Tally) -> str:
        value, low, high = _decimals(estimates.statistic(statistic, tally))
        return f"≈ {value} ({low} to {high})"

    labels = {"e": "Mean", "sd": "Standard deviation", "median": "Median"}
    rows = [(label, *(cell(statistic, tally) for _, tally in numeric)) for statistic, label in labels.items()]
    for label, pick in (("Lowest seen", min), ("Highest seen", max)):
        rows.append((label, *(written(pick(tally)) for _, tally in numeric)))
    caption = "Simulated, with 95% intervals in brackets."
    return Grid(("", *(name for name, _ in numeric)), tuple(rows) if numeric else (), (0,), caption=caption)


def figures_grid(figures: Sequence[Figure]) -> Grid:
    rows = tuple((figure.label, figure.text, "   ".join(figure.also)) for figure in figures)
    return Grid(("Figure", "Simulated", ""), rows, text_columns=(0,))
