"""Distributions as bars."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from engine.core import formatting, standings
from engine.core.formatting import decimal
from engine.core.numbers import Number, log10, to_float
from engine.core.table import Outcome, Table, Weight
from engine.display import CHART_POINTS, Chart, Series
from engine.questions.showing.outcomes import (
    Chosen,
    Named,
    all_outcomes,
    digits_of_shares,
    float_share,
    likely_places,
    quick_share,
)


def bar_chart(named: Named, x_label: str, chosen: Chosen = None, cumulative: str = "") -> Chart:
    """One series for each table, with the chosen outcomes solid. Very many bars are binned.

    `cumulative` is "", "at least" or "at most".
    """
    outcomes = all_outcomes(named)
    is_text = any(type(outcome) is str for outcome in outcomes)
    if is_text:
        x_label += (
            f" (the first {CHART_POINTS:,} of {len(outcomes):,})" if len(outcomes) > CHART_POINTS else ""
        )
        outcomes = outcomes[:CHART_POINTS]
    elif any(table.spans for _, table in named) or len(outcomes) > CHART_POINTS:
        likely = likely_places(outcomes, named)
        x_label += " (far tails not drawn)" if len(likely) < len(outcomes) else ""
        outcomes = outcomes[likely.start : likely.stop]
    places = {outcome: float(i) if is_text else to_float(outcome) for i, outcome in enumerate(outcomes)}
    xs = list(places.values())
    whole = is_text or all(type(outcome) is int for outcome in outcomes)
    width = min((b - a for a, b in pairwise(xs) if b > a), default=1.0)
    binned = len(xs) > CHART_POINTS
    if binned:
        width *= math.ceil((xs[-1] - xs[0]) / CHART_POINTS / width) or 1
        x_label += bins_remark(width)
        places = {outcome: xs[0] + (x - xs[0]) // width * width for outcome, x in places.items()}
    series = tuple(
        _bars(name, table, colour, places, width, chosen, cumulative, binned=binned)
        for colour, (name, table) in enumerate(named)
    )
    y_label = f"Chance of {cumulative.replace('_', ' ')} this" if cumulative else "Chance"
    categories = tuple(map(formatting.plain, outcomes)) if is_text else ()
    return Chart(x_label, y_label, series, whole_x=whole, categories=categories)


def _running(table: Table, rows: standings.Rows, cumulative: str) -> list[Weight]:
    if not cumulative:
        return [weight for _, weight in rows]
    return standings.running_weights(table, rows, at_most="most" in cumulative)


def _bars(
    name: str, table: Table, colour: int, places: dict[Outcome, float], width: float, chosen: Chosen,
    cumulative: str, *, binned: bool,
) -> Series:  # fmt: skip
    rows = table.ascending()
    heights: dict[float, Weight] = {}
    solid: dict[float, Weight] = {}
    labels: dict[float, Outcome] = {}
    for (outcome, _), weight in zip(rows, _running(table, rows, cumulative), strict=True):
        x = places.get(outcome)
        # A bin of running totals shows the first of them.
        if x is None or (cumulative and x in heights):
            continue
        labels.setdefault(x, outcome)
        heights[x] = heights.get(x, 0) + weight
        solid[x] = solid.get(x, 0) + (weight if chosen and chosen(outcome) else 0)
    ys = tuple(float_share(weight, table.total) for weight in heights.values())
    lead = "from " if binned and not cumulative else f"{cumulative.replace('_', ' ')} ".lstrip()
    digits = digits_of_shares(table)
    return Series(
        name, "bars", tuple(heights), ys, colour, width,
        shaded=tuple(float_share(weight, table.total) for weight in solid.values()) if chosen else None,
        readings=tuple(
            f"{lead}{formatting.plain(labels[x])}: {_reading(quick_share(table, weight), digits)}"
            for x, weight in heights.items()
        ),
        log_y=() if all(ys) else tuple(log10(weight) - log10(table.total) for weight in heights.values()),
    )  # fmt: skip


def _reading(chance: Number, digits: Callable[[Number], int]) -> str:
    readings = (formatting.percent(chance, digits(chance)), formatting.short_fraction(chance, 20))
    return "   ".join(filter(None, readings))


def bins_remark(width: float) -> str:
    return f" (in bins of {decimal(Fraction(width), 6, grouped=True)})" if math.isfinite(width) else ""
