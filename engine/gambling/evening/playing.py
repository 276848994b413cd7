"""Chooses how to work out an evening of so many rounds: exactly while that is affordable, then in floats."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from engine.core.errors import LimitError
from engine.core.numbers import GOOD_BITS, Number
from engine.gambling.evening import counting, floating, unstopped
from engine.gambling.evening.ending import Ending, Watch
from engine.gambling.evening.walk import Walk, check_digits

_EXACT_WHILE_TYPING = 1_200_000
_EXACT_AT_MOST = 30_000_000
_QUICK_FLOATS = 3e8
_MOST_FLOATS = 1.5e10
_LEAST_WINDFALL = 2_000
"""In places. A smaller prize is cheap to follow, so it keeps its bars and rows."""


def play(walk: Walk, rounds: int, watch: Watch | None = None) -> tuple[Walk, Ending]:
    """The whole ending, and the walk that it is of, which may have had its windfalls set aside."""
    check_digits(walk.best * walk.unit)
    if walk.stops_at(0) or not rounds:
        return walk, counting.count(replace(walk, steps={0: 1}, total=1), 0)
    whole = walk.within(rounds)
    lumped = whole.without_windfalls(rounds, _LEAST_WINDFALL)
    for each in (whole, lumped):
        if counting.cost(each, rounds) <= _EXACT_WHILE_TYPING:
            return each, counting.count(each, rounds, watch)
    for each, most in ((whole, _QUICK_FLOATS), (lumped, _MOST_FLOATS)):
        if floating.cost(each, rounds) <= most:
            return each, floating.follow(each, rounds, watch)
    if counting.cost(lumped, rounds) <= _EXACT_AT_MOST:
        return lumped, counting.count(lumped, rounds, watch)
    raise _too_much()


class RuinAndAhead(NamedTuple):
    ruin: Number
    ahead: Number


def ruin_and_ahead(walk: Walk, rounds: int) -> RuinAndAhead:
    """These need less than the whole ending, so they stay exact for longer and reach further."""
    if walk.stops_at(0) or not rounds:
        return RuinAndAhead(int(walk.is_ruin(0)), 0)
    if walk.high is not None and walk.high > walk.most_lost(rounds):
        # Whoever gets that far ends ahead whether they stop or not.
        walk = replace(walk, high=None)
    walk = walk.within(rounds).without_windfalls(rounds)
    if counting.cost(walk, rounds, listing=False) <= _EXACT_AT_MOST:
        ending = counting.count(walk, rounds, listing=False)
        return RuinAndAhead(ending.ruin, ending.ahead)
    in_floats, as_power = floating.cost(walk, rounds), unstopped.cost(walk, rounds)
    if as_power <= min(in_floats, _MOST_FLOATS):
        ahead = unstopped.chance_ahead(walk, rounds)
        if ahead.sure_bits >= GOOD_BITS:
            return RuinAndAhead(0, ahead)
    if in_floats > _MOST_FLOATS:
        raise _too_much()
    ending = floating.follow(walk, rounds)
    return RuinAndAhead(ending.ruin, ending.ahead)


def _too_much() -> LimitError:
    return LimitError(
        "This exceeds the limit on an evening's work: the bankroll can take too many values. "
        "Try fewer rounds, a nearer target or rounder payouts.",
        field="rounds",
    )
