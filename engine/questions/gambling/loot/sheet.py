"""The Loot view: the pulls and the cost until some copies of an item, or a whole set."""

from __future__ import annotations

import math
from fractions import Fraction

from engine.core import formatting
from engine.core.errors import in_field
from engine.core.numbers import Number, Rational, log10, square_root, to_float
from engine.core.results import Accuracy
from engine.display import Answer, Area, Chart, Figure, Grid, Marker, Series
from engine.gambling.loot.collecting import set_wait
from engine.gambling.loot.copies import copies_wait
from engine.gambling.loot.rules import Allowance, allowance_of, banner_of, collection_of
from engine.gambling.loot.wait import Wait
from engine.questions import showing
from engine.questions.gambling.loot import banner_working, set_working
from engine.questions.gambling.loot.texts import (
    MEAN_COST,
    MEAN_PULLS,
    PERCENTILES,
    amount,
    chance_label,
    percentile_label,
    pulls_text,
)
from engine.workbook.gambling import GamblingSheet

_NUMERICAL = "Numerical: by integration in floating point, to about 7 digits"
_MOST_BARS, _CURVE_POINTS = 200, 120
_SUMMARY_PERCENTILES = (10, 25, 50, 75, 90, 95, 99)


def answer(sheet: GamblingSheet) -> Answer:
    inputs = sheet.loot
    allowance = allowance_of(inputs)
    wait: Wait
    if inputs.goal == "copies":
        with in_field("copies"):
            wait = copies = copies_wait(banner_of(inputs.banner))
        assumptions = banner_working.assumptions(copies.banner)
    else:
        collection = collection_of(inputs.collection)
        wait = collecting = set_wait(collection)
        assumptions = set_working.assumptions(collection)
    with in_field(inputs.limited_by):
        chance = wait.within(allowance.pulls)
    needed = {each: wait.pulls_for(Fraction(each, 100)) for each in _SUMMARY_PERCENTILES}
    steps = (
        banner_working.steps(copies, allowance.pulls)
        if inputs.goal == "copies"
        else set_working.steps(collection, collecting, allowance.pulls)
    )
    headline = showing.chance_figure(chance_label(inputs, allowance), chance)
    if wait.is_numerical:
        headline = Figure(headline.label, headline.text, headline.also[-1:])
    points = _points(wait, allowance.pulls, needed[99])
    return Answer(
        (headline, *_figures(wait, needed, allowance.cost)),
        _NUMERICAL if wait.is_numerical else showing.accuracy_text(Accuracy.of(chance, wait.mean)),
        _chart(points, needed, allowance),
        _table({**points, allowance.pulls: chance}, allowance),
        _summary(wait, needed, allowance.cost),
        tuple(steps),
        assumptions=assumptions,
    )


def _figures(wait: Wait, needed: dict[int, int], cost: Rational) -> list[Figure]:
    figures = [Figure(MEAN_PULLS, formatting.decimal(wait.mean, grouped=True))]
    if cost:
        figures.append(Figure(MEAN_COST, formatting.decimal(wait.mean * cost, grouped=True)))
    for each in PERCENTILES:
        also = (f"cost {amount(needed[each] * cost)}",) if cost else ()
        figures.append(Figure(percentile_label(each), pulls_text(needed[each]), also))
    return figures


def _points(wait: Wait, asked: int, nearly_sure: int) -> dict[int, Number]:
    """A little past the 99th percentile, and on to what is asked unless that would flatten the plot."""
    last = math.ceil(nearly_sure * 1.1) + 1
    last = max(last, asked) if asked <= 4 * last else last
    if last <= _MOST_BARS:
        return {pulls: wait.roughly_within(pulls) for pulls in range(1, last + 1)}
    strides = (factor * 10**power for power in range(len(str(last))) for factor in (1, 2, 5))
    stride = next(each for each in strides if each * _CURVE_POINTS * 2 >= last)
    chosen = sorted({*range(0, last, stride), last, min(asked, last)})
    return {pulls: wait.roughly_within(pulls) for pulls in chosen}


def _rough_digits() -> int:
    """Of a chance from `roughly_within`."""
    return formatting.digits_shown(4, sure=7)


def _reading(pulls: int, chance: Number, cost: Rational) -> str:
    spent = f" (cost {amount(pulls * cost)})" if cost else ""
    return f"within {pulls_text(pulls)}{spent}: {formatting.percent(chance, _rough_digits())}"


def _chart(points: dict[int, Number], needed: dict[int, int], allowance: Allowance) -> Chart:
    cost, budget = allowance.cost, allowance.budget
    unit = 1 if budget is None else cost
    xs, ys = tuple(to_float(pulls * unit) for pulls in points), tuple(map(to_float, points.values()))
    readings = tuple(_reading(pulls, chance, cost) for pulls, chance in points.items())
    is_tiny = any(chance and not y for chance, y in zip(points.values(), ys, strict=True))
    logs = tuple(log10(chance) if chance else math.nan for chance in points.values()) if is_tiny else ()
    is_bars, limit = max(points) <= _MOST_BARS, allowance.pulls if budget is None else budget
    shaded = tuple(y * (pulls <= allowance.pulls) for pulls, y in zip(points, ys, strict=True))
    width = to_float(unit)
    series = Series(
        "", "bars" if is_bars else "curve", xs, ys, 0, width, shaded if is_bars else None, readings, logs
    )
    markers = [Marker(to_float(needed[each] * unit), f"{each}%") for each in PERCENTILES]
    if allowance.pulls <= max(points):
        step = width * 10 ** max(0, len(str(max(points))) - 3)
        markers.append(Marker(to_float(limit), amount(limit), "pulls" if budget is None else "budget", step))
    return Chart(
        "Pulls" if budget is None else "Cost",
        "Done by then",
        (series,),
        whole_x=unit.denominator == 1,
        areas=() if is_bars else (Area(0, to_float(limit)),),
        markers=tuple(markers),
    )


def _table(points: dict[int, Number], allowance: Allowance) -> Grid:
    listed = sorted(pulls for pulls, chance in points.items() if chance or pulls == allowance.pulls)
    columns = {
        "Pulls": [f"{pulls:,}" for pulls in listed],
        "Cost": [amount(pulls * allowance.cost) if allowance.cost else "" for pulls in listed],
        "Done by then": [formatting.percent(points[pulls], _rough_digits()) for pulls in listed],
        "Odds": [formatting.one_in(points[pulls], _rough_digits()) for pulls in listed],
    }
    columns = {header: cells for header, cells in columns.items() if any(cells)}
    return Grid(
        tuple(columns), tuple(zip(*columns.values(), strict=True)), marked=(listed.index(allowance.pulls),)
    )


def _summary(wait: Wait, needed: dict[int, int], cost: Rational) -> Grid:
    def spread(label: str, pulls: Number) -> tuple[str, ...]:
        shown = formatting.decimal if wait.is_numerical else formatting.both
        return label, shown(pulls), shown(pulls * cost), ""

    def point(label: str, pulls: int | None) -> tuple[str, ...]:
        if pulls is None:
            return label, "no limit", "no limit", ""
        done = formatting.percent(wait.roughly_within(pulls), _rough_digits())
        return label, f"{pulls:,}", amount(pulls * cost), done

    rows = [
        ("", "Pulls", "Cost", "Done by then"),
        spread("Mean", wait.mean),
        spread("Standard deviation", square_root(wait.variance)),
        point("Fewest", wait.fewest),
        *(point(percentile_label(each), pulls) for each, pulls in needed.items()),
        point("Most", wait.most),
    ]
    headers, *rows = rows if cost else [(*row[:2], row[3]) for row in rows]
    return Grid(headers, tuple(rows), text_columns=(0,))
