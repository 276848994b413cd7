"""How long it takes to reach a total or the top of a ladder, by generating functions."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from flint import arb_poly, fmpq, fmpq_poly

from engine.core import limits
from engine.core.errors import LimitError
from engine.core.lattices import common_step
from engine.core.numbers import (
    Ball,
    Number,
    Rational,
    from_fmpq,
    sharp,
    simplest,
    size_in_bits,
    to_arb,
    to_fmpq,
)

LARGEST_TOTAL = 5_000
"""In steps of the largest amount that divides every gain."""
FINEST_COSTS = 400
"""The most that a ladder's costs add up to, in steps of the largest amount that divides them all."""
LONGEST_WAIT = 10**15
# Past about this many bits in a polynomial, chances are balls instead of fractions.
_EXACT_BITS = 150_000
# One fraction that settles a tie is worth far more work than each of a plot's hundred.
_TIE_BITS = 30_000_000
Poly = Any
"""An `fmpq_poly`, or an `arb_poly` where fractions would grow too long."""


class Wait:
    """A number of steps, each worth `unit` tries or that much cost."""

    unit: Rational
    mean: Rational
    variance: Rational
    fewest: int
    most: int | None
    """None if there is no number of steps that is sure to be enough."""

    def __init__(self) -> None:
        self._known: dict[int, Number] = {}

    def within(self, steps: int) -> Number:
        """The chance of being done after that many steps or fewer."""
        if steps < self.fewest or (self.most is not None and steps >= self.most):
            return int(steps >= self.fewest)
        limits.check(steps, LONGEST_WAIT, "tries", "Try fewer tries or larger chances.")
        if steps not in self._known:
            self._known[steps] = sharp(self._within(steps))
        return self._known[steps]

    def steps_for(self, chance: Rational) -> int | None:
        """The fewest steps that give at least this chance; None if no number does."""
        if chance == 1:
            return self.most
        reach = 1 << int(self.mean / self.unit).bit_length()
        while self._falls_short(reach, chance):
            reach *= 2
        too_few = 0
        while reach := reach // 2:
            too_few += reach if self._falls_short(too_few + reach, chance) else 0
        return too_few + 1 if self._falls_short(too_few, chance) else 0

    def _falls_short(self, steps: int, chance: Rational) -> bool:
        return self.within(steps) < chance

    def _within(self, steps: int) -> Number:
        raise NotImplementedError


def _number(value: Any) -> Number:
    return from_fmpq(value) if isinstance(value, fmpq) else Ball(value)


def _up_to(poly: Poly, power: int) -> Poly:
    return poly if power >= poly.degree() else poly.truncate(power + 1)


class _Series:
    """The power series of 1 / denominator. Bostan and Mori's halving finds one far coefficient alone."""

    def __init__(self, denominator: Poly, farthest: int = LONGEST_WAIT) -> None:
        self._farthest = farthest
        self._poly = type(denominator)
        self._denominator = denominator
        self._mirrors: list[tuple[Poly, Poly]] = []

    def coefficient(self, n: int) -> Any:
        numerator, denominator = self._poly([1]), self._denominator
        for depth in range(n.bit_length()):
            mirror, denominator = self._halved(depth)
            product = _up_to(numerator, n) * _up_to(mirror, n)
            numerator, n = self._poly(product.coeffs()[n % 2 :: 2]), n // 2
        return numerator[0] / denominator[0]

    def _halved(self, depth: int) -> tuple[Poly, Poly]:
        """D(−x), and the next denominator: D(x)·D(−x), which has only even powers."""
        if depth == len(self._mirrors):
            last = self._mirrors[-1][1] if depth else self._denominator
            last = _up_to(last, self._farthest >> depth)
            mirror = self._poly([-each if power % 2 else each for power, each in enumerate(last.coeffs())])
            self._mirrors.append((mirror, self._poly((last * mirror).coeffs()[::2])))
        return self._mirrors[depth]


class TotalWait(Wait):
    """Tries until their gains add up to a goal. No gain is below 0, and some gain is above 0."""

    def __init__(self, gains: Mapping[Rational, Rational], goal: Rational, cost: Rational = 1) -> None:
        super().__init__()
        grain = (
            common_step([gain for gain in gains if gain < goal]) if any(0 < g < goal for g in gains) else goal
        )
        self._goal = size = math.ceil(Fraction(goal) / grain)
        limits.check(size, LARGEST_TOTAL, "steps to the total", "Scale the total and the roll down.")
        chances = [fmpq(0)] * (size + 1)
        for gain, chance in gains.items():
            chances[size if gain >= goal else gain // grain] += to_fmpq(chance)
        one_try = fmpq_poly(chances)
        least = next(gain for gain, chance in enumerate(chances) if chance)
        self.unit, self.fewest = cost, -(-size // one_try.degree())
        self.most = -(-size // least) if least else None
        self._bits = int(one_try.denom()).bit_length()
        self._after: dict[tuple[int, bool], Poly] = {(1, True): one_try, (1, False): arb_poly(one_try)}
        self._find_moments(one_try)

    def _find_moments(self, one_try: Poly) -> None:
        """The coefficients of 1 / (1 − G) are the mean tries made from each running total.

        Those of its square add up to the mean of n(n + 1)/2.
        """
        last, running = self._goal - 1, fmpq_poly([1, -1])
        mean = from_fmpq(_Series((1 - one_try) * running, last).coefficient(last))
        triangular = from_fmpq(_Series((1 - one_try) ** 2 * running, last).coefficient(last))
        self.mean = simplest(mean * self.unit)
        self.variance = simplest((2 * triangular - mean - mean * mean) * self.unit**2)

    def _falls_short(self, steps: int, chance: Rational) -> bool:
        """A symmetric roll can hit 1/2 exactly, which no number of digits would show."""
        found = self.within(steps)
        is_tied = isinstance(found, Ball) and found.arb.overlaps(to_arb(chance))
        if is_tied and steps * self._bits * self._goal <= _TIE_BITS:
            self._known[steps] = _number(self._totals(steps, is_exact=True)[self._goal])
        return super()._falls_short(steps, chance)

    def _within(self, steps: int) -> Number:
        is_exact = steps * self._bits * self._goal <= _EXACT_BITS
        return _number(self._totals(steps, is_exact)[self._goal])

    def _totals(self, tries: int, is_exact: bool) -> Poly:
        """The chance of each running total, with all that reach the goal gathered at the goal."""
        if (tries, is_exact) not in self._after:
            part = tries & -tries if tries & (tries - 1) else tries // 2
            both = self._totals(part, is_exact) * self._totals(tries - part, is_exact)
            done = type(both)([both.right_shift(self._goal)(1)])
            self._after[tries, is_exact] = both.truncate(self._goal) + done.left_shift(self._goal)
        return self._after[tries, is_exact]


@dataclass(frozen=True)
class Rung:
    """A try at the next level: its chance (above 0), its cost, and the level that a failure leads to."""

    chance: Rational
    cost: Rational
    falls_to: int


class LadderWait(Wait):
    """The cost of climbing from level 0 to the top."""

    def __init__(self, rungs: Sequence[Rung]) -> None:
        super().__init__()
        self._rungs = rungs
        self.unit = common_step([rung.cost for rung in rungs])
        self._steps = [rung.cost // self.unit for rung in rungs]
        self.fewest = sum(self._steps)
        self.rung_means: list[Rational] = []
        """The mean cost from first reaching each level to first reaching the next."""
        means, variances = [Fraction(0)], [Fraction(0)]
        for rung in rungs:
            p, q = Fraction(rung.chance), 1 - rung.chance
            back, back_variance = means[-1] - means[rung.falls_to], variances[-1] - variances[rung.falls_to]
            mean = (rung.cost + q * back) / p
            self.rung_means.append(simplest(mean))
            means.append(means[-1] + mean)
            variances.append(variances[-1] + q * back_variance / p + q * (back + mean) ** 2)
        self.mean, self.variance = simplest(means[-1]), simplest(variances[-1])
        self.most = None if self.variance else self.fewest
        self._bits = max(size_in_bits(rung.chance) for rung in rungs)
        self._series: dict[bool, _Series] = {}

    @property
    def has_chances(self) -> bool:
        """Whether `within` can be asked. The mean and variance are always known."""
        return self.fewest <= FINEST_COSTS

    def _within(self, steps: int) -> Number:
        if not self.has_chances:
            raise LimitError(f"The costs pass the limit of {FINEST_COSTS} steps. Try rounder costs.")
        is_exact = steps * self._bits * (self.fewest + 10) <= _EXACT_BITS
        if is_exact not in self._series:
            running = self._denominator() * fmpq_poly([1, -1])
            self._series[is_exact] = _Series(running if is_exact else arb_poly(running))
        clean_run = to_fmpq(math.prod(rung.chance for rung in self._rungs))
        return _number(self._series[is_exact].coefficient(steps - self.fewest) * clean_run)

    def _denominator(self) -> Poly:
        """The generating function of the cost to each level is that of a clean run over a polynomial."""
        below = [fmpq_poly([1])]
        for level, rung in enumerate(self._rungs):
            loop = (1 - rung.chance) * math.prod(each.chance for each in self._rungs[rung.falls_to : level])
            cost = sum(self._steps[rung.falls_to : level + 1])
            below.append(below[-1] - (below[rung.falls_to] * to_fmpq(loop)).left_shift(cost))
        return below[-1]
