"""A data set, held exactly: whole numbers that share one power of ten."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import mul

import numpy as np
from numpy.typing import NDArray

from engine.core.distribution import Interval
from engine.core.numbers import Number, Rational, ceil, floor, log10, simplest, square_root

Floats = NDArray[np.float64]
_FLOAT_BITS = 53
_LOOKED_AT = 5_000
_COARSE = 2


@dataclass(frozen=True, eq=False)
class Sample:
    steps: list[int]
    """Ascending, and never empty. Each value is its entry times `unit`."""
    unit: Fraction

    def __len__(self) -> int:
        return len(self.steps)

    def value(self, rank: int) -> Rational:
        """The rank-th smallest value, counting from 1."""
        return simplest(self.steps[rank - 1] * self.unit)

    @property
    def least(self) -> Rational:
        return self.value(1)

    @property
    def greatest(self) -> Rational:
        return self.value(len(self))

    @cached_property
    def total(self) -> Rational:
        return simplest(sum(self.steps) * self.unit)

    @property
    def mean(self) -> Rational:
        return simplest(Fraction(self.total) / len(self))

    @cached_property
    def squared_deviations(self) -> Rational:
        """The sum of (x − mean)². In exact arithmetic the one-pass formula loses nothing."""
        return simplest(sum(map(mul, self.steps, self.steps)) * self.unit**2 - self.total * self.mean)

    @property
    def variance(self) -> Rational | None:
        """With n − 1 below the line; None for a single value."""
        return simplest(Fraction(self.squared_deviations) / (len(self) - 1)) if len(self) > 1 else None

    @property
    def sd(self) -> Number | None:
        return None if self.variance is None else square_root(self.variance)

    def quantile(self, share: Fraction) -> Rational:
        """Interpolated between ranks, as a spreadsheet's QUARTILE.INC is."""
        below, part = divmod(share * (len(self) - 1), 1)
        low = self.value(below + 1)
        return simplest(low + part * (self.value(below + 2) - low)) if part else low

    @property
    def median(self) -> Rational:
        return self.quantile(Fraction(1, 2))

    def count_in(self, interval: Interval) -> int:
        first, after = 0, len(self)
        if interval.low is not None:
            low = interval.low / self.unit
            first = bisect_left(self.steps, ceil(low) if interval.with_low else floor(low) + 1)
        if interval.high is not None:
            high = interval.high / self.unit
            after = bisect_right(self.steps, floor(high) if interval.with_high else ceil(high) - 1)
        return max(0, after - first)

    @cached_property
    def is_whole(self) -> bool:
        return self.unit.denominator == 1 or not any(step % self.unit.denominator for step in self.steps)

    @cached_property
    def digits(self) -> int:
        """Enough significant digits to tell the values apart, even where they share a long start."""
        size, spread = max(-self.least, self.greatest), self.greatest - self.least
        return max(6, math.ceil(log10(Fraction(size) / (spread or self.unit))) + 4) if size else 6

    @cached_property
    def grain(self) -> Fraction:
        """The step to which the values seem to have been rounded."""
        middle = len(self) // 2
        some = self.steps[:: len(self) // _LOOKED_AT + 1] + self.steps[middle : middle + _LOOKED_AT]
        return (math.gcd(*(step - self.steps[0] for step in some)) or 1) * self.unit

    @property
    def has_ties(self) -> bool:
        return len(self.distinct[0]) < len(self)

    @property
    def is_coarse(self) -> bool:
        """Whether a test could find the steps of its rounding. Their effect grows as n (step / SD)²."""
        return self.has_ties and len(self) * self.grain**2 > _COARSE * (self.variance or 0)

    @cached_property
    def origin(self) -> Rational:
        """What `floats` are measured from: 0, unless the values share a start that would blur them."""
        spread = self.greatest - self.least
        return self.least if 0 < spread * 10**9 < max(self.least, -self.least) else 0

    @cached_property
    def floats(self) -> Floats:
        """Each is the float nearest to its value less the origin, so equal numbers give equal floats."""
        steps = [step - self.steps[0] for step in self.steps] if self.origin else self.steps
        top, bottom = self.unit.as_integer_ratio()
        if max(-steps[0] * top, steps[-1] * top, top, bottom).bit_length() <= _FLOAT_BITS:
            return np.array(steps, np.int64) * float(top) / float(bottom)
        return np.array([step * top / bottom for step in steps])

    @cached_property
    def distinct(self) -> tuple[Floats, Floats]:
        """The different `floats`, and how many times each was seen."""
        values, counts = np.unique(self.floats, return_counts=True)
        return values, counts.astype(np.float64)
