"""Laws on the whole numbers."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable

from engine.core import limits
from engine.core.distribution import Interval
from engine.core.errors import InputError
from engine.core.numbers import Number, ceil, compare, floor
from engine.core.table import Table
from engine.families.law import Law, check_chance

EXACT_BITS = 200_000
"""A chance whose fraction would be longer than this is given as a ball."""
QUICK_BITS = 400


class DiscreteLaw(Law):
    """Every whole number from `first` to `last` is possible, and no other."""

    first: int
    last: int | None

    @abstractmethod
    def _chance_from(self, low: int, high: int | None) -> Number:
        """For possible values that leave at least one other out."""

    @abstractmethod
    def _listed(self, depth: int) -> Table:
        """The table of a law with at least two values."""

    def whole_range(self, interval: Interval) -> tuple[int, int | None]:
        """The first and last possible value in the interval; the last is the lower if there are none."""
        low, high = self.first, self.last
        if interval.low is not None:
            low = max(low, ceil(interval.low) if interval.with_low else floor(interval.low) + 1)
        if interval.high is not None:
            end = floor(interval.high) if interval.with_high else ceil(interval.high) - 1
            high = end if high is None else min(high, end)
        return low, high

    def chance_in(self, interval: Interval) -> Number:
        low, high = self.whole_range(interval)
        if high is not None and high < low:
            return 0
        if (low, high) == (self.first, self.last):
            return 1
        return self._with_its_complement(self._chance_from(low, high), interval)

    def density(self, x: Number) -> Number:
        return self.chance_in(Interval(x, x))

    def quick_mass(self, k: int) -> Number:
        """The chance of a possible value, as a fraction only where that is short: for drawing many."""
        return self.density(k)

    def table(self, depth: int) -> Table:
        return Table.point(self.first) if self.first == self.last else self._listed(depth)

    def quantile(self, chance: Number) -> int:
        check_chance(chance)
        if chance <= 0 or self.first == self.last:
            return self.first
        if chance >= 1:
            if self.last is None:
                raise InputError("This distribution has no highest value. Use a probability below 1.")
            return self.last
        # Each half is tested on its own tail, where the digits are.
        if 2 * chance <= 1:
            return self._least(lambda k: self._compare(Interval(high=k), chance) >= 0, chance)
        return self._least(lambda k: self._compare(Interval(low=k + 1), 1 - chance) <= 0, chance)

    def _compare(self, interval: Interval, chance: Number) -> int:
        return compare(self.chance_in(interval), chance)

    def _near_quantile(self, chance: Number) -> int:
        """Where the search starts. A poor guess costs time, never the answer."""
        return floor(self.mean())

    def _least(self, reaches: Callable[[int], bool], chance: Number) -> int:
        """Strides that double from a guess until they pass the answer, then bisection."""
        short = enough = max(self.first, self._near_quantile(chance))
        stride = 1
        if reaches(enough):
            while reaches(short := enough - stride):
                enough, stride = short, stride * 2
        else:
            while not reaches(enough := short + stride):
                short, stride = enough, stride * 2
        while enough - short > 1:
            middle = (short + enough) // 2
            short, enough = (short, middle) if reaches(middle) else (middle, enough)
        return enough


def check_rows(rows: float) -> None:
    advice = "Ask for a chance, a mean or a quantile of it, which need no table."
    limits.check(rows, limits.ROWS, "different results", advice)
