"""Laws with a density."""

from __future__ import annotations

from abc import abstractmethod

from engine.core.distribution import Interval
from engine.core.errors import InputError
from engine.core.numbers import Number, compare, simplest, to_float
from engine.core.table import Table
from engine.families.law import Law, check_chance

End = Number | None
"""An end of a stretch of the line; None where it has none."""

NOT_A_DIE = (
    "A continuous distribution has no list of outcomes, so it cannot be used like a die. "
    "Compare it with a number, as in P(X > 30), or ask for E(X), sd(X) or quantile(X, 90%)."
)


class ContinuousLaw(Law):
    """All its chance lies from `low` to `high`. The methods with an underscore are asked only in there."""

    continuous = True
    low: End = None
    high: End = None
    centre: End = None
    """The point that it is symmetric about, if that is known."""

    def _tail(self, x: Number, *, upper: bool) -> Number:
        """With all its digits, however small it is. A law gives either this or `_chance_from`."""
        raise NotImplementedError

    def tail(self, x: Number, *, upper: bool) -> Number:
        """The chance below x, or above it."""
        return self.chance_in(Interval(low=x) if upper else Interval(high=x))

    @abstractmethod
    def _density(self, x: Number) -> Number: ...

    @abstractmethod
    def cut(self, share: Number, *, upper: bool) -> Number:
        """The x that has this share of the chance, strictly between 0 and 1, below it or above it."""

    @abstractmethod
    def _partial_moment(self, order: int, low: End, high: End) -> Number:
        """The integral of x^order times the density. An end is None where it is the law's own."""

    def clipped(self, low: End, high: End) -> tuple[End, End] | None:
        """The ends, with None for one that cuts nothing off; None if no chance lies between them."""
        for start, end in ((low, high), (low, self.high), (self.low, high)):
            if start is not None and end is not None and start >= end:
                return None
        return (
            None if low is None or (self.low is not None and low <= self.low) else low,
            None if high is None or (self.high is not None and high >= self.high) else high,
        )

    def chance_in(self, interval: Interval) -> Number:
        ends = self.clipped(interval.low, interval.high)
        if ends is None or ends == (None, None):
            return int(ends is not None)
        return self._with_its_complement(simplest(self._chance_from(*ends)), interval)

    def _chance_from(self, low: End, high: End) -> Number:
        """From the tail that the range leans to, so that small chances keep their digits."""
        if low is None:
            assert high is not None
            return self._tail(high, upper=False)
        above = self._tail(low, upper=True)
        if high is None:
            return above
        if to_float(above) < 0.75:
            return above - self._tail(high, upper=True)
        return self._tail(high, upper=False) - self._tail(low, upper=False)

    def partial_moment(self, order: int, low: End = None, high: End = None) -> Number:
        """E(X^order), counting only the values from `low` to `high`."""
        if order == 0:
            return self.chance_in(Interval(low, high))
        ends = self.clipped(low, high)
        return 0 if ends is None else simplest(self._partial_moment(order, *ends))

    def mean(self) -> Number:
        return self.partial_moment(1)

    def variance(self) -> Number:
        square, mean = self.partial_moment(2), self.mean()
        return simplest(square - mean * mean)

    def density(self, x: Number) -> Number:
        is_outside = (self.low is not None and x < self.low) or (self.high is not None and x > self.high)
        return 0 if is_outside else simplest(self._density(x))

    def quantile(self, chance: Number) -> Number:
        check_chance(chance)
        if compare(chance, 0) and compare(chance, 1):
            upper = to_float(chance) > 0.5
            return simplest(self.cut(1 - chance if upper else chance, upper=upper))
        end = self.high if chance > 0 else self.low
        if end is None:
            side, advice = ("highest", "below 1") if chance > 0 else ("lowest", "above 0")
            raise InputError(f"This distribution has no {side} value. Use a probability {advice}.")
        return end

    def table(self, depth: int) -> Table:
        raise InputError(NOT_A_DIE)
