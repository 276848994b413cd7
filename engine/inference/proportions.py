"""Tests and intervals for one proportion and for the difference of two: approximate, and exact."""

from __future__ import annotations

import math
from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from engine.core.distribution import Interval
from engine.core.numbers import Number, Rational, sharp, simplest, square_root, with_enough_precision
from engine.families.beta import Beta
from engine.families.binomial import Binomial
from engine.families.discrete import DiscreteLaw
from engine.families.hypergeometric import Hypergeometric
from engine.families.normal import STANDARD_NORMAL
from engine.inference.means import Ends, Estimate, one_sided, tail_share
from engine.workbook.infer import Side

# Equal chances that are known only as balls could never be told apart.
_AS_LIKELY = 1 + Fraction(1, 10**20)


@dataclass(frozen=True)
class Count:
    successes: int
    trials: int

    @property
    def share(self) -> Fraction:
        return Fraction(self.successes, self.trials)

    @property
    def failures(self) -> int:
        return self.trials - self.successes

    def variance_at(self, chance: Rational) -> Fraction:
        return Fraction(chance * (1 - chance)) / self.trials


def pooled(first: Count, second: Count) -> Count:
    return Count(first.successes + second.successes, first.trials + second.trials)


def estimate(counts: tuple[Count, ...], chance: Rational | None = None) -> Estimate:
    """The share, or the first less the second, with its variance at `chance` or else at what was seen."""
    value = counts[0].share - sum(count.share for count in counts[1:])
    variance = sum(count.variance_at(count.share if chance is None else chance) for count in counts)
    return Estimate(simplest(value), simplest(variance))


def _wilson(count: Count, share: Number) -> tuple[Number, Number]:
    z, n = STANDARD_NORMAL.quantile(1 - share), count.trials
    centre = count.successes + z * z * Fraction(1, 2)
    margin = z * square_root(count.share * count.failures + z * z * Fraction(1, 4))
    return (
        (centre - margin) / (n + z * z) if count.successes else 0,
        (centre + margin) / (n + z * z) if count.failures else 1,
    )


def wilson(count: Count, confidence: Number, side: Side) -> Ends:
    low, high = _wilson(count, tail_share(confidence, side))
    return one_sided((sharp(low), sharp(high)), side)


def newcombe(first: Count, second: Count, confidence: Number, side: Side) -> Ends:
    """For a difference: the margins of the two Wilson intervals, added in quadrature."""
    (low1, high1), (low2, high2) = (_wilson(each, tail_share(confidence, side)) for each in (first, second))
    one, two = first.share, second.share
    low = one - two - square_root((one - low1) ** 2 + (high2 - two) ** 2)
    high = one - two + square_root((high1 - one) ** 2 + (two - low2) ** 2)
    return one_sided((sharp(simplest(low)), sharp(simplest(high))), side)


@lru_cache(maxsize=4)
def clopper_pearson(count: Count, confidence: Number, side: Side) -> Ends:
    share, hits, misses = tail_share(confidence, side), count.successes, count.failures

    def end(a: int, b: int, level: Number) -> Number:
        # At its own precision: with the digits that an extreme p-value can call for, it takes minutes.
        return with_enough_precision(lambda: sharp(Beta(a, b).quantile(level)))

    return (
        None if side == "less" else end(hits, misses + 1, share) if hits else 0,
        None if side == "greater" else end(hits + 1, misses, 1 - share) if misses else 1,
    )


@dataclass(frozen=True)
class ExactTest:
    """The counts up to `below` and from `above` are as extreme as the one seen."""

    law: DiscreteLaw
    below: int | None
    above: int | None

    def holds(self, count: int) -> bool:
        is_low = self.below is not None and count <= self.below
        return is_low or (self.above is not None and count >= self.above)

    @property
    def p_value(self) -> Number:
        if self.below is not None and self.above is not None and self.above <= self.below + 1:
            return 1
        low = 0 if self.below is None else self.law.chance_in(Interval(high=self.below))
        high = 0 if self.above is None else self.law.chance_in(Interval(low=self.above))
        return sharp(simplest(low + high))


def binomial_test(count: Count, null: Rational, side: Side) -> ExactTest:
    mode = math.floor((count.trials + 1) * null)
    return _exact_test(Binomial(count.trials, null), mode, count.successes, side)


def fisher_test(first: Count, second: Count, side: Side) -> ExactTest:
    both = pooled(first, second)
    mode = (first.trials + 1) * (both.successes + 1) // (both.trials + 2)
    return _exact_test(Hypergeometric(both.trials, both.successes, first.trials), mode, first.successes, side)


def _exact_test(law: DiscreteLaw, mode: int, seen: int, side: Side) -> ExactTest:
    """Two-sided, it takes every count that is no likelier than the one seen."""
    if side != "two-sided":
        return ExactTest(law, seen, None) if side == "less" else ExactTest(law, None, seen)
    assert law.last is not None
    if seen == mode:
        return ExactTest(law, seen, seen + 1)
    height = law.quick_mass(seen) * _AS_LIKELY
    outward = range(mode, law.last + 1) if seen < mode else range(mode, law.first - 1, -1)
    at = bisect_left(outward, True, key=lambda count: law.quick_mass(count) <= height)
    other = outward[at] if at < len(outward) else None
    return ExactTest(law, seen, other) if seen < mode else ExactTest(law, other, seen)
