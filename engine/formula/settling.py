"""Answers from distributions with no last outcome: list more and more, until the answer is settled."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from engine.core import limits
from engine.core.distribution import Distribution
from engine.core.errors import InputError, LimitError
from engine.core.formatting import decimal
from engine.core.numbers import Ball, Number, log10, magnitude, needs_complement, square_root, to_float
from engine.core.spans import Span
from engine.core.standings import quantile_of_rows
from engine.core.table import Table
from engine.core.tails import check_reach, settled_part
from engine.formula.operations import truth

Listing = Callable[[int], Distribution]
"""A distribution, with what is endless in it listed to a given depth."""

FIRST_DEPTH = 48
_DEEP = 3072
_ROWS_LEFT_OUT = -12
_NEGLIGIBLE = -18
_MANY_ROWS = 50_000
"""Past this many rows a table is cut off rather than listed further to make its rows exact."""


@dataclass(frozen=True)
class Estimate:
    value: Number
    omitted: Number = 0
    """Above 0 if the value was cut off."""


def _size(value: Number) -> float:
    return log10(magnitude(value)) if value else float("-inf")


def _deepened(listing: Listing, is_enough: Callable[[Table, int], bool], depth: int = FIRST_DEPTH) -> Table:
    table = listing(depth).table(depth)
    while table.spans and not is_enough(table, depth):
        depth *= 2
        is_closing = all(span.closing for span in table.spans)
        try:
            if depth > (limits.LISTING_DEPTH if is_closing else _DEEP):
                advice = "Try fewer dice or steps." if table.known_moments else "It may never end."
                raise LimitError(
                    f"This does not settle within the limit on how far rolls and calls are followed. {advice}"
                )
            table = listing(depth).table(depth)
        except LimitError:
            if _size(table.unlisted_chance()) > -6:
                raise
            break
    return table


def every_row(listing: Listing) -> Table:
    """For a distribution that has a last outcome, however unlikely. Spans remain only past the limits."""
    return _deepened(listing, lambda table, depth: False)


def rows_are_sure(table: Table) -> bool:
    """Whether no span could add to a listed row."""
    hides_text = any(span.low is None and span.high is None for span in table.spans)
    numbers = [outcome for outcome in table.listed() if type(outcome) is not str] if table.spans else []
    return not hides_text and not any(span.covers(value) for span in table.spans for value in numbers)


def _sure_part(table: Table) -> Table:
    """With only the rows that no span could add to. That may be none of them."""
    if rows_are_sure(table):
        return table
    hull = reduce(Span.hull, table.spans)
    if hull.low is None:
        return Table.point(hull)
    tail = Span(hull.low, None, hull.closing)
    return settled_part(
        table.map(lambda each: tail if type(each) is Span else each).knowing(table.known_moments)
    )


def rows(listing: Listing) -> Table:
    def is_enough(table: Table, depth: int) -> bool:
        check_reach(table, depth)
        is_hopeless = len(table) > _MANY_ROWS or not all(span.closing for span in table.spans)
        if is_hopeless and _size(table.unlisted_chance()) < _ROWS_LEFT_OUT:
            return True
        return _is_drawn_out(table) or _size(_sure_part(table).unlisted_chance()) < _ROWS_LEFT_OUT

    table = _deepened(listing, is_enough)
    sure = _sure_part(table)
    loses_little = _size(sure.unlisted_chance()) < max(_ROWS_LEFT_OUT, _size(table.unlisted_chance()) + 1)
    return sure if loses_little else table


def _is_drawn_out(table: Table) -> bool:
    """A slow loop has its exact mean at once, while all but a trillionth of its rows would take minutes."""
    known = table.known_moments
    return bool(known and len(table) > 3_000 and known.variance * 16 > max(known.mean * known.mean, 600**2))


def chance(listing: Listing) -> Estimate:
    def is_enough(table: Table, depth: int) -> bool:
        for outcome in table.weights:
            truth(outcome, "P")
        unsure, yes = _size(table.unlisted_chance()), _size(table.share(table.weights.get(1, 0)))
        is_negligible = unsure < yes + _NEGLIGIBLE
        if table.is_exact and all(span.closing for span in table.spans):
            return is_negligible and depth >= _DEEP
        return is_negligible or (depth >= 384 and unsure < _NEGLIGIBLE and table.is_exact)

    # A chance often needs only the first few explosions, and then a short list is much quicker.
    table = _deepened(listing, is_enough, FIRST_DEPTH // 4)
    sure = table.chance_of(lambda outcome: truth(outcome, "P") == 1)
    if not table.spans:
        return Estimate(1 - table.share(table.weights.get(0, 0)) if needs_complement(sure) else sure)
    unsure = table.unlisted_chance()
    if not sure and table.is_exact and all(span.closing for span in table.spans):
        raise LimitError(
            f"This chance is below {decimal(2 * unsure, 1)}, "
            "past the limit on how far endless rolls are followed."
        )
    is_only_rounded = not table.is_exact and _size(unsure) < _size(sure) + _NEGLIGIBLE
    return Estimate(Ball.between(sure, sure + unsure), 0 if is_only_rounded else unsure)


def moment(listing: Listing, name: str) -> Estimate:
    """`name` is mean, variance or sd."""

    def of(law: Distribution) -> Number:
        if name == "mean":
            return law.mean()
        return law.variance() if name == "variance" else square_root(law.variance())

    first = listing(FIRST_DEPTH)
    if not isinstance(first, Table) or not first.spans or first.known_moments:
        return Estimate(of(first))
    seen: list[Number] = []

    def is_enough(table: Table, depth: int) -> bool:
        if _size(table.unlisted_chance()) < -6:
            seen.append(of(table))
        is_steady = len(seen) > 1 and _size(seen[-1] - seen[-2]) < max(_size(seen[-1]), -3) - 13
        is_growing = len(seen) > 2 and _size(seen[-1] - seen[-2]) >= _size(seen[-2] - seen[-3])
        if (is_growing or len(seen) > 5) and not is_steady:
            raise InputError(
                f"The {name} does not settle as more results are counted: it may be infinite or not exist."
            )
        return is_steady

    table = _deepened(listing, is_enough)
    if not table.spans:
        return Estimate(of(table))
    if len(seen) < 2:
        raise LimitError(
            f"The {name} does not settle within the limit on how far rolls and calls are followed."
        )
    # No bound, since the unlisted tail could hold anything: this only sets how many digits to show.
    value, change = seen[-1], magnitude(seen[-1] - seen[-2]) + table.unlisted_chance()
    return Estimate(Ball.between(value - change, value + change), table.unlisted_chance())


def quantile(listing: Listing, share: Number) -> Estimate:
    if not 0 <= share <= 1:
        raise InputError("A quantile needs a probability between 0 and 1.")
    first = listing(FIRST_DEPTH)
    if not isinstance(first, Table) or not first.spans:
        return Estimate(first.quantile(share))

    if share in (0, 1) and any((span.high if share else span.low) is None for span in first.spans):
        end, advice = ("highest", "below 1") if share else ("lowest", "above 0")
        raise InputError(f"This has no {end} result, so its quantile needs a probability {advice}.")
    if not first.is_numeric:
        raise InputError("A quantile needs numbers, but this can give text.")

    def is_enough(table: Table, depth: int) -> bool:
        if to_float(share) > 0.06:  # By Cantelli's bound, such a quantile lies in the bulk.
            check_reach(table, depth)
        found = quantile_of_rows(table, share)
        return found is not None and (found[1] or (depth >= 384 and _is_tiny(table)))

    table = _deepened(listing, is_enough)
    found = quantile_of_rows(table, share)
    if found is None:
        raise LimitError("This quantile lies past the limit on how far endless rolls are followed.")
    return Estimate(found[0], 0 if found[1] else table.unlisted_chance())


def _is_tiny(table: Table) -> bool:
    return not all(span.closing for span in table.spans) and _size(table.unlisted_chance()) < _NEGLIGIBLE
