"""A bankroll as a walk on the whole numbers. Place 0 is the start, and each round takes one step."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from engine.core import limits
from engine.core.errors import InputError, LimitError, in_field
from engine.core.lattices import common_step
from engine.core.numbers import Ball, Number, Rational, ratio, simplest
from engine.core.odds import GROUPED
from engine.core.table import Weight
from engine.gambling.amounts import money
from engine.gambling.bet import Bet

MOST_ROUNDS = 1_000_000
MOST_DIGITS = 100
_LARGEST_AMOUNT = 10**15


@dataclass(frozen=True)
class Plan:
    """When play stops. With no bankroll it starts from 0 and cannot be ruined."""

    bankroll: Rational | None = None
    rounds: int | None = None
    target: Rational | None = None

    @staticmethod
    def read(bankroll: str | None, rounds: str | None, target: str | None) -> Plan:
        plan = Plan(amount(bankroll, "bankroll"), count(rounds, "rounds"), amount(target, "target"))
        with in_field("rounds"):
            limits.check(plan.rounds or 0, MOST_ROUNDS, "rounds", "Try fewer, or none for endless play.")
        return plan


def amount(text: str | None, field: str) -> Rational | None:
    if text is None or not text.strip():
        return None
    what = field.replace("_", " ")
    try:
        value = money(text, what)
    except InputError as error:
        message = error.message if what in error.message else f"The {what} cannot be read. {error.message}"
        raise InputError(message, field=field) from None
    if isinstance(value, Ball) or not 0 <= value <= _LARGEST_AMOUNT:
        raise InputError(f"The {what} must be an amount from 0 to 10^15, such as 100 or 2.50.", field=field)
    return value


def count(text: str | None, field: str) -> int | None:
    if text is None or not text.strip():
        return None
    value = amount(re.sub(",", "", text) if GROUPED.fullmatch(text.strip()) else text, field)
    if not isinstance(value, int):
        raise InputError(f"The {field} must be a whole number.", field=field)
    return value


def check_digits(*amounts: Rational) -> None:
    """Even an exact evening is plotted, so its amounts must leave floats some room."""
    if any(max(abs(each.numerator), each.denominator) >= 10**MOST_DIGITS for each in amounts):
        raise LimitError(
            f"An amount exceeds the limit of {MOST_DIGITS} digits for an evening. "
            "Round the stake, payouts and bankroll, or use other units."
        )


@dataclass(frozen=True)
class Walk:
    steps: dict[int, Weight]
    total: Weight
    unit: Rational
    """The money that one place stands for."""
    start: Rational
    low: int | None
    """Any place below this is ruin."""
    high: int | None
    """This place, or any above it, reaches the target."""
    windfall: Weight = 0
    """The weight of prizes that were taken out of `steps`, because any one of them settles the evening."""
    least_windfall: int = 0

    @staticmethod
    def of(bet: Bet, plan: Plan) -> Walk:
        """Only listed outcomes count."""
        nets = bet.net.listed()
        if isinstance(bet.stake, Ball) or any(isinstance(net, Ball) for net in nets):
            raise InputError(
                "An evening needs a stake and payouts that are decimals or fractions. Round them."
            )
        unit, start = Fraction(common_step(list(nets))), plan.bankroll or 0
        check_digits(bet.stake, min(nets), unit, start, plan.target or 0)
        return Walk(
            {int(net / unit): weight for net, weight in sorted(nets.items())},
            sum(nets.values()),
            simplest(unit),
            start,
            None if plan.bankroll is None else math.ceil((bet.stake - start) / unit),
            None if plan.target is None else math.ceil((plan.target - start) / unit),
        )

    @cached_property
    def worst(self) -> int:
        return min(self.steps)

    @cached_property
    def best(self) -> int:
        return max(self.steps)

    @cached_property
    def gap(self) -> int:
        """After any number of rounds, the places that can be reached are multiples of this apart."""
        return math.gcd(*(step - self.worst for step in self.steps)) or 1

    @cached_property
    def chances(self) -> dict[int, Number]:
        return {step: ratio(weight, self.total) for step, weight in self.steps.items()}

    @property
    def is_exact(self) -> bool:
        return not isinstance(self.total, Ball)

    def is_ruin(self, place: int) -> bool:
        return self.low is not None and place < self.low

    def is_target(self, place: int) -> bool:
        return self.high is not None and place >= self.high and not self.is_ruin(place)

    def stops_at(self, place: int) -> bool:
        return self.is_ruin(place) or self.is_target(place)

    def money(self, place: int) -> Rational:
        return simplest(self.start + place * self.unit)

    def most_lost(self, rounds: int) -> int:
        return rounds * max(0, -self.worst)

    def within(self, rounds: int) -> Walk:
        """Without the stops that are out of reach in so many rounds."""
        return replace(
            self,
            low=self.low if self.is_ruin(-self.most_lost(rounds)) else None,
            high=self.high if self.high is not None and self.high <= rounds * max(0, self.best) else None,
        )

    def without_windfalls(self, rounds: int, least: int = 0) -> Walk:
        """A windfall reaches the target from anywhere, or with no target is more than can be lost again."""
        lost = self.most_lost(rounds)
        lowest = -lost if self.low is None else max(self.low, -lost)
        bar = max(least, 2 * lost + 1 if self.high is None else self.high - lowest)
        large = [step for step in self.steps if step >= bar]
        if not large or len(large) == len(self.steps):
            return self
        kept = {step: weight for step, weight in self.steps.items() if step < bar}
        return replace(self, steps=kept, windfall=sum(map(self.steps.get, large)), least_windfall=min(large))
