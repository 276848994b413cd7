"""A report for a person to read."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from engine.cli.listing import listing_of, shown
from engine.core import formatting
from engine.core.numbers import Ball, Number, square_root
from engine.core.results import Accuracy, PointsResult, Report, TableResult, ValueResult
from engine.questions.showing import chance_figure, chance_text

_LONGEST_FRACTION = 60
_WIDEST_COLUMN = 64
"""A longer cell pushes along its own line, and no other."""


def as_text(report: Report, *, exact: bool = False) -> str:
    notes, blocks = list(report.notes), list[str]()
    for _, alike in groupby(report.results, type):
        values = []
        for result in alike:
            if isinstance(result, TableResult):
                blocks.append(_table(result, notes, exact=exact))
            elif isinstance(result, PointsResult):
                blocks.append(_points(result))
            else:
                values.append(_value(result, exact=exact))
        blocks.append(_aligned(values, right=False))
    blocks.append("\n".join(f"Note: {note}" for note in notes))
    return "\n\n".join(filter(None, blocks))


def _fraction(value: Number, *, exact: bool) -> str:
    if exact and not isinstance(value, Ball):
        return formatting.exact(value)
    return formatting.short_fraction(value, _LONGEST_FRACTION)


def _number(value: Number, *, exact: bool) -> str:
    fraction = _fraction(value, exact=exact)
    if not fraction:
        about = "" if isinstance(value, Ball) else "≈ "
        return about + formatting.sure_decimal(value).removesuffix(".0")
    return formatting.both(value) if fraction == formatting.short_fraction(value) else fraction


def _accuracy(accuracy: Accuracy, omitted: Number) -> str:
    return f"{accuracy}; a chance of {formatting.decimal(omitted, 2)} is left out" if omitted else accuracy


def _value(result: ValueResult, *, exact: bool) -> list[str]:
    value = shown(result.value)
    if isinstance(value, str):
        readings = value
    elif result.kind == "chance":
        figure = chance_figure("", value)
        precise = _fraction(value, exact=exact)
        also = (precise, formatting.one_in(value)) if precise else figure.also
        readings = "   ".join((figure.text, *also))
    else:
        readings = _number(value, exact=exact)
    return [result.name, readings, f"({_accuracy(result.accuracy, result.omitted)})"]


def _points(result: PointsResult) -> str:
    rows = [[formatting.decimal(shown(x)), formatting.decimal(shown(y), 12)] for x, y in result.points]
    return f"{result.name}   ({result.accuracy})\n{_aligned([list(result.headings), *rows])}"


def _table(result: TableResult, notes: list[str], *, exact: bool) -> str:
    listing = listing_of(result, exact=exact)
    notes += listing.notes
    rows = [["Result", "Chance", "Odds", "Fraction"]]
    for outcome, chance in listing.rows:
        name = outcome if isinstance(outcome, str) else _fraction(outcome, exact=exact)
        name = name or formatting.plain(outcome)
        rows.append([name, chance_text(chance), formatting.one_in(chance), _fraction(chance, exact=exact)])
    # The fractions of a table that was cut off would look surer than they are.
    is_unsure = listing.accuracy is Accuracy.CUT_OFF and not result.is_cut_as_asked
    if (is_unsure and not exact) or not any(row[-1] for row in rows[1:]):
        rows = [row[:-1] for row in rows]
    lines = [f"{result.name}   ({_accuracy(listing.accuracy, listing.omitted)})", _aligned(rows)]
    if listing.mean is not None:
        sd = formatting.decimal(shown(square_root(result.table.variance())))
        lines.append(f"mean {_number(listing.mean, exact=exact)}   sd {sd}")
    elif listing.listed_mean is not None:
        lines.append(f"mean of the rows listed {formatting.decimal(listing.listed_mean)}")
    return "\n".join(lines)


def _aligned(rows: Sequence[Sequence[str]], *, right: bool = True) -> str:
    widths = [
        max((len(cell) for cell in cells if len(cell) <= _WIDEST_COLUMN), default=0)
        for cells in zip(*rows, strict=True)
    ]
    pad = str.rjust if right else str.ljust
    return "\n".join("   ".join(map(pad, row, widths)).rstrip() for row in rows)
