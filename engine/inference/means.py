"""z and t: an estimate, its standard error, and the tests and intervals that follow from them."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from engine.core.numbers import Number, magnitude, ratio, sharp, simplest, square_root, working_bits
from engine.families.continuous import ContinuousLaw
from engine.families.normal import STANDARD_NORMAL
from engine.families.student_t import StudentT
from engine.workbook.infer import Side

Ends = tuple[Number | None, Number | None]
"""Of a confidence interval. A one-sided one lacks an end."""


@dataclass(frozen=True)
class Summary:
    size: int
    mean: Number
    variance: Number

    @property
    def sd(self) -> Number:
        return square_root(self.variance)

    @property
    def variance_of_mean(self) -> Number:
        return ratio(self.variance, self.size)


def tail_share(confidence: Number, side: Side) -> Number:
    """The chance that an interval leaves beyond each end that it has."""
    return simplest((1 - confidence) * (Fraction(1, 2) if side == "two-sided" else 1))


def one_sided(ends: Ends, side: Side) -> Ends:
    return None if side == "less" else ends[0], None if side == "greater" else ends[1]


@dataclass(frozen=True)
class Estimate:
    value: Number
    variance: Number
    """The square of its standard error."""
    df: Number | None = None
    """None for z."""

    @property
    def law(self) -> ContinuousLaw:
        return _law(self.df)

    @property
    def error(self) -> Number:
        return square_root(self.variance)

    def statistic(self, null: Number) -> Number:
        return ratio(self.value - null, self.error)

    def p_value(self, null: Number, side: Side) -> Number:
        statistic = self.statistic(null)
        if side == "two-sided":
            return sharp(simplest(2 * self.law.tail(magnitude(statistic), upper=True)))
        return sharp(self.law.tail(statistic, upper=side == "greater"))

    def critical(self, confidence: Number, side: Side) -> Number:
        return _critical(self.df, tail_share(confidence, side), working_bits())

    def interval(self, confidence: Number, side: Side) -> Ends:
        margin = self.critical(confidence, side) * self.error if self.variance else 0
        return one_sided((sharp(self.value - margin), sharp(self.value + margin)), side)


def _law(df: Number | None) -> ContinuousLaw:
    return STANDARD_NORMAL if df is None else StudentT(df)


# The figures, the chart and the working each ask, and for a large sample one search takes a while.
@lru_cache(maxsize=4)
def _critical(df: Number | None, share: Number, _bits: int) -> Number:
    return sharp(_law(df).quantile(1 - share))


def one_mean(sample: Summary, *, known_sd: bool) -> Estimate:
    return Estimate(sample.mean, sample.variance_of_mean, None if known_sd else sample.size - 1)


def two_means(first: Summary, second: Summary, *, known_sd: bool) -> Estimate:
    """With Welch and Satterthwaite's degrees of freedom, unrounded."""
    variance = simplest(first.variance_of_mean + second.variance_of_mean)
    difference = simplest(first.mean - second.mean)
    if known_sd:
        return Estimate(difference, variance)
    below = sum(ratio(each.variance_of_mean**2, each.size - 1) for each in (first, second))
    return Estimate(difference, variance, ratio(variance * variance, below))


def pooled_variance(first: Summary, second: Summary) -> Number:
    squares = (first.size - 1) * first.variance + (second.size - 1) * second.variance
    return ratio(squares, first.size + second.size - 2)


def pooled_means(first: Summary, second: Summary) -> Estimate:
    variance = pooled_variance(first, second) * (Fraction(1, first.size) + Fraction(1, second.size))
    return Estimate(simplest(first.mean - second.mean), simplest(variance), first.size + second.size - 2)
