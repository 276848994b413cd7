"""Distributions as tables: their rows, and their summary."""

from __future__ import annotations

import math
from fractions import Fraction

from engine.core import formatting, standings
from engine.core.numbers import Number, square_root, to_float
from engine.core.table import Table
from engine.display import Grid, table_rows
from engine.questions.showing.outcomes import (
    Chosen,
    Named,
    all_outcomes,
    digits_of_shares,
    likely_places,
    quick_share,
)

_PERCENTILES = (5, 25, 75, 95)


def rows_grid(named: Named, heading: str, chosen: Chosen = None) -> Grid:
    """One table gets its fractions and running totals; several get a column each."""
    outcomes, caption = all_outcomes(named), ""
    shown = range(len(outcomes))
    if len(outcomes) > table_rows.get():
        shown = likely_places(outcomes, named)
        every = math.ceil(len(shown) / table_rows.get())
        which = f"one row in {every:,}" if every > 1 else "every row"
        where = " between the far tails" if len(shown) < len(outcomes) else ""
        shown, caption = shown[::every], f"Of {len(outcomes):,} rows, this shows {which}{where}."
    is_text = any(type(outcome) is str for outcome in outcomes)
    columns = {}
    if len(named) == 1:
        table = named[0][1]
        rows, digits = table.ascending(), digits_of_shares(table)
        chances = [quick_share(table, rows[i][1]) for i in shown]
        columns["Chance"] = [formatting.percent(chance, digits(chance)) for chance in chances]
        if _has_likeliest(fractions := [formatting.short_fraction(chance) for chance in chances], chances):
            columns["Fraction"] = fractions
        columns["Odds"] = [formatting.one_in(chance, digits(chance)) for chance in chances]
        for way in () if is_text else ("at least", "at most"):
            running = standings.running_weights(table, rows, at_most=way == "at most")
            totals = [quick_share(table, running[i]) for i in shown]
            columns[way.capitalize()] = [formatting.percent(total, digits(total)) for total in totals]
        headers, cells = list(columns), list(columns.values())
    else:
        headers, cells = [], []
        for name, table in named:
            found, digits = dict(table.ascending()), digits_of_shares(table)
            chances = [quick_share(table, found.get(outcomes[i], 0)) for i in shown]
            headers.append(name)
            cells.append([formatting.percent(chance, digits(chance)) if chance else "" for chance in chances])
            fractions = [formatting.short_fraction(chance, 20) if chance else "" for chance in chances]
            if len(named) <= 3 and _has_likeliest(fractions, chances):
                headers.append("Fraction")
                cells.append(fractions)
    return Grid(
        (heading, *headers),
        tuple(zip([formatting.plain(outcomes[i]) for i in shown], *cells, strict=True)),
        text_columns=(0,) if is_text else (),
        marked=tuple(row for row, i in enumerate(shown) if chosen and chosen(outcomes[i])),
        caption=caption,
        is_shortened=len(shown) < len(outcomes),
    )


def _has_likeliest(fractions: list[str], chances: list[Number]) -> bool:
    """If only a far tail has fractions short enough to print, their column is wide and looks empty."""
    return any(fractions) and bool(max(zip(map(to_float, chances), fractions, strict=True))[1])


def summary_grid(named: Named) -> Grid:
    """Centre, spread and percentiles, with a column for each table."""
    labels = ["Mean", "Standard deviation", "Variance", "Median", "Mode", "Lowest", "Highest"]
    labels += [f"{percentile}th percentile" for percentile in _PERCENTILES]
    columns = [_summary(table) for _, table in named]
    rows = tuple((label, *(column.get(label, "") for column in columns)) for label in labels)
    is_partial = any(table.spans and not table.known_moments for _, table in named)
    caption = "Figures marked ≈ leave out the results that are not listed." if is_partial else ""
    return Grid(
        ("", *(name for name, _ in named)), tuple(row for row in rows if any(row[1:])), (0,), caption=caption
    )


def _summary(table: Table) -> dict[str, str]:
    rows = table.ascending()
    if not rows:
        return {}
    modes = [formatting.plain(outcome) for outcome in standings.modes(table, rows)]
    comma = "; " if any("," in mode for mode in modes) else ", "
    summary = {"Mode": comma.join(modes) if len(modes) <= 4 else f"{len(modes):,} results tie"}
    if not table.is_numeric:
        return summary
    is_partial = bool(table.spans) and not table.known_moments
    variance = table.variance()
    for label, value in (
        ("Mean", table.mean()),
        ("Standard deviation", square_root(variance)),
        ("Variance", variance),
    ):
        summary[label] = (
            f"≈ {formatting.decimal(value, formatting.at_most(6))}" if is_partial else formatting.both(value)
        )
    for label, percentile in (("Median", 50), *((f"{each}th percentile", each) for each in _PERCENTILES)):
        found = standings.quantile_of_rows(table, Fraction(percentile, 100))
        summary[label] = f"{'' if found[1] else '≈ '}{formatting.plain(found[0])}" if found else "not listed"
    lows, highs = [span.low for span in table.spans], [span.high for span in table.spans]
    is_lowest = all(low is not None and low >= rows[0][0] for low in lows)
    is_highest = all(high is not None and high <= rows[-1][0] for high in highs)
    summary["Lowest"] = formatting.plain(rows[0][0]) if is_lowest else "not listed"
    summary["Highest"] = formatting.plain(rows[-1][0]) if is_highest else "not listed"
    return summary
