"""Positions and counts in a pool, as questions for the engine's pool algorithms. None lists the rolls."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from engine.anydice.values import Pool
from engine.core import limits
from engine.core.table import Table
from engine.dice import pools
from engine.dice.readers import Picks, Score, Total
from engine.dice.sources import Dice
from engine.dice.views import Ranks, Whole
from engine.dice.walk import Question

_NO_ENDLESS_DICE = 0
"""How deep to list explosions into extra dice, which AnyDice does not have."""


def ranks_of(positions: Iterable[int], size: int, *, highest_first: bool) -> list[int]:
    """The positions that a pool has, counted from 0 at its highest die."""
    return sorted(each - 1 if highest_first else size - each for each in positions if 1 <= each <= size)


def rank_question(ranks: Sequence[int], size: int) -> Question:
    """For the sum of the dice at some ascending ranks, which may repeat."""
    if not ranks:
        return Ranks(Whole(0, size), 0, 0), Total()
    limits.check(ranks[-1] - ranks[0], limits.ROWS, "dice between two positions")
    counts = Counter(ranks)
    times = tuple(counts[rank] for rank in range(ranks[0], ranks[-1] + 1))
    return Ranks(Whole(0, size), ranks[0], len(times)), Total() if set(times) == {1} else Picks(times)


def score_question(score: Callable[[int], int], size: int) -> Question:
    return Whole(0, size), Score(score)


def sum_of_ranks(parts: Sequence[Pool], skip: int, count: int) -> Table:
    """Of `count` dice, after the highest `skip`, when the pools are thrown together."""
    size = sum(pool.count for pool in parts)
    return answer(parts, (Ranks(Whole(0, size), skip, count), Total()))


def answer(parts: Sequence[Pool], question: Question) -> Table:
    return pools.answer([tuple(Dice(pool.count, pool.die) for pool in parts)], question, _NO_ENDLESS_DICE)


def joint_answer(pool: Pool, questions: Sequence[Question]) -> Table:
    return pools.joint_answer([(Dice(pool.count, pool.die),)], questions, _NO_ENDLESS_DICE)
