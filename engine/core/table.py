"""A listed distribution: whole-number weights over one denominator."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from flint import fmpz_poly

from engine.core.distribution import Distribution, Interval
from engine.core.errors import InputError
from engine.core.numbers import Ball, Number, Rational, compare, ratio, simplest
from engine.core.spans import Span
from engine.core.texts import text_order

_LONG_BITS = 20_000

Outcome: TypeAlias = Any
"""A number, text or span. On the way to an answer it may be anything hashable, such as a tuple."""
Weight: TypeAlias = Any
"""An `int`, or a `Ball` where the chances are irrational. One table never mixes the two."""


@dataclass(frozen=True, slots=True)
class Lattice:
    """Dense weights: coefficient i of `poly` belongs to the outcome start + i·step."""

    poly: fmpz_poly
    start: Rational
    step: Rational


@dataclass(frozen=True, slots=True)
class Moments:
    mean: Number
    variance: Number


class Table(Distribution):
    """Never changed once made. Every listed weight is above 0."""

    __slots__ = ("_hash", "_spans", "_weights", "known_moments", "lattice", "total")

    def __init__(self, weights: dict[Outcome, Weight] | Lattice, total: Weight | None = None) -> None:
        self.lattice = weights if isinstance(weights, Lattice) else None
        self._weights = None if isinstance(weights, Lattice) else weights
        self.total: Weight = sum(self.weights.values()) if total is None else total
        self.known_moments: Moments | None = None
        """The true moments of a table whose spans hide them, where they could be followed."""
        self._spans: dict[Span, Weight] | None = {} if self.lattice else None
        self._hash: int | None = None

    @staticmethod
    def point(outcome: Outcome) -> Table:
        return Table({outcome: 1}, 1)

    @staticmethod
    def of(shares: Mapping[Outcome, Number]) -> Table:
        """From relative shares of any kind; those of 0 are left out."""
        kept: dict[Outcome, Any] = {outcome: share for outcome, share in shares.items() if share}
        if len(kept) == 1:
            return Table.point(next(iter(kept)))
        if any(isinstance(share, Ball) for share in kept.values()):
            one = Ball.between(1, 1)
            return Table({outcome: share * one for outcome, share in kept.items()})
        scale = math.lcm(*{share.denominator for share in kept.values()})
        weights = {outcome: share.numerator * (scale // share.denominator) for outcome, share in kept.items()}
        return Table(weights).reduced()

    @property
    def weights(self) -> dict[Outcome, Weight]:
        if self._weights is None:
            assert self.lattice is not None
            start, step, poly = self.lattice.start, self.lattice.step, self.lattice.poly
            self._weights = {
                simplest(start + i * step): int(weight) for i in range(poly.length()) if (weight := poly[i])
            }
        return self._weights

    @property
    def spans(self) -> dict[Span, Weight]:
        if self._spans is None:
            self._spans = {key: weight for key, weight in self.weights.items() if type(key) is Span}
        return self._spans

    @property
    def is_exact(self) -> bool:
        """Whether the chances are rational."""
        return not isinstance(self.total, Ball)

    @property
    def is_numeric(self) -> bool:
        return bool(self.lattice) or all(type(key) in (int, Fraction, Ball, Span) for key in self.weights)

    def __len__(self) -> int:
        """The number of outcomes; for dense weights, the number of places they spread over."""
        return self.lattice.poly.length() if self.lattice else len(self.weights)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Table) and self.weights == other.weights)

    def __hash__(self) -> int:
        if self._hash is None:
            # Heavy tables seldom share a total, and may be too long to go through.
            is_heavy = self.is_exact and self.total > 2**16
            self._hash = hash(self.total if is_heavy else frozenset(self.weights.items()))
        return self._hash

    def __repr__(self) -> str:
        return f"Table({self.weights})"

    def share(self, weight: Weight) -> Number:
        return ratio(weight, self.total)

    def chance_of(self, test: Callable[[Outcome], object]) -> Number:
        passing = [weight for outcome, weight in self.weights.items() if test(outcome)]
        return 1 if len(passing) == len(self.weights) else self.share(sum(passing))

    def map(self, function: Callable[[Outcome], Outcome]) -> Table:
        mapped: dict[Outcome, Weight] = {}
        for outcome, weight in self.weights.items():
            image = function(outcome)
            mapped[image] = mapped[image] + weight if image in mapped else weight
        return Table(mapped, self.total).tidied()

    def where(self, test: Callable[[Outcome], object]) -> Table | None:
        """The distribution given that `test` holds; None if it never does."""
        kept = {outcome: weight for outcome, weight in self.weights.items() if test(outcome)}
        return Table(kept) if kept else None

    def reduced(self) -> Table:
        if not self.is_exact:
            return self
        weights = list(self.weights.values())
        # Python's own division and gcd take quadratic time.
        is_long = self.total.bit_length() > _LONG_BITS
        divisor = fmpz_poly(weights).content() if is_long else math.gcd(*weights)
        if divisor == 1:
            return self
        smaller = {outcome: int(weight // divisor) for outcome, weight in self.weights.items()}
        return Table(smaller, int(self.total // divisor)).knowing(self.known_moments)

    def tidied(self) -> Table:
        """With spans of one shape merged, so that they cannot multiply from one operation to the next."""
        if len(self.spans) < 2:
            return self
        merged: dict[tuple[bool, bool], tuple[Span, Weight]] = {}
        for key, weight in self.spans.items():
            shape = (key.low is None, key.high is None)
            hull, so_far = merged.get(shape, (key, 0))
            merged[shape] = (hull.hull(key), so_far + weight)
        return Table(self.listed() | dict(merged.values()), self.total)

    def knowing(self, moments: Moments | None) -> Table:
        self.known_moments = moments
        return self

    def listed(self) -> dict[Outcome, Weight]:
        """The weights of the outcomes that are not spans."""
        if not self.spans:
            return self.weights
        return {key: weight for key, weight in self.weights.items() if type(key) is not Span}

    def unlisted_chance(self) -> Number:
        return self.share(sum(self.spans.values()))

    def ascending(self) -> list[tuple[Outcome, Weight]]:
        """The listed outcomes in order, numbers before text."""
        if self.lattice:
            return list(self.weights.items())
        weights = self.listed()
        texts = sorted((key for key in weights if type(key) is str), key=text_order)
        numbers = sorted(key for key in weights if type(key) is not str) if texts else sorted(weights)
        rows = [(key, weights[key]) for key in numbers]
        if Ball in set(map(type, numbers)):
            rows = _with_equal_numbers_merged(rows)
        return rows + [(key, weights[key]) for key in texts]

    def moments(self) -> Moments | None:
        """The true mean and variance, or None if spans or text hide them."""
        if self.spans or not self.is_numeric:
            return self.known_moments
        return Moments(self.mean(), self.variance())

    def mean(self) -> Number:
        """Over the listed outcomes, unless the true mean is known."""
        if self.known_moments:
            return self.known_moments.mean
        if self.lattice:
            steps = self.share(int(self.lattice.poly.derivative()(1)))
            return simplest(self.lattice.start + self.lattice.step * steps)
        return self._average(lambda value: value)

    def variance(self) -> Number:
        if self.known_moments:
            return self.known_moments.variance
        if self.lattice:
            slope = self.lattice.poly.derivative()
            first, second = int(slope(1)), int(slope.derivative()(1))
            steps = ratio((second + first) * self.total - first * first, self.total * self.total)
            return simplest(steps * self.lattice.step**2)
        mean = self.mean()
        if isinstance(mean, Ball):
            return self._average(lambda value: (value - mean) * (value - mean))
        return simplest(self._average(lambda value: value * value) - mean * mean)

    def _average(self, function: Callable[[Number], Number]) -> Number:
        listed = self._numbers()
        total = sum(listed.values()) if self.spans else self.total
        return ratio(sum(function(value) * weight for value, weight in listed.items()), total)

    def _numbers(self) -> dict[Outcome, Weight]:
        if not self.is_numeric:
            text = next(key for key in self.weights if type(key) not in (int, Fraction, Ball, Span))
            raise InputError(f'This needs numbers, but one result is the text "{text}".')
        return self.listed()

    def chance_in(self, interval: Interval) -> Number:
        """The chance that a listed outcome lies in the interval."""
        self._numbers()
        return self.chance_of(lambda value: type(value) is not Span and interval.holds(value))

    def quantile(self, chance: Number) -> Number:
        """Of a table with no spans. `standings.quantile_of_rows` allows for them."""
        self._numbers()
        rows, below, wanted = self.ascending(), 0, chance * self.total
        if self.is_exact and not isinstance(wanted, Ball):
            wanted = math.ceil(wanted)
        for value, weight in rows[:-1]:
            below += weight
            if below >= wanted:
                return value  # type: ignore[no-any-return]
        return rows[-1][0]  # type: ignore[no-any-return]

    def table(self, depth: int) -> Table:
        return self


def _with_equal_numbers_merged(rows: Iterable[tuple[Number, Weight]]) -> list[tuple[Outcome, Weight]]:
    """One irrational number reached in two ways has two keys; it gets one row."""
    merged: list[tuple[Outcome, Weight]] = []
    for value, weight in rows:
        if merged and compare(merged[-1][0], value) == 0:
            earlier, so_far = merged.pop()
            value, weight = (value if isinstance(earlier, Ball) else earlier), so_far + weight
        merged.append((value, weight))
    return merged
