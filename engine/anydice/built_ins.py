"""AnyDice's function library."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.anydice import picking
from engine.anydice.operators import total
from engine.anydice.rounding import fit_to_repeat
from engine.anydice.state import Mark, State
from engine.anydice.values import EMPTY, ZERO, Numbers, Pool, Value, is_empty, one_die
from engine.core import limits
from engine.dice.explosions import Link

COUNT, CONTAINS = "count ? in ?", "? contains ?"


class BuiltIn(NamedTuple):
    kinds: str
    """As for the user's functions. N and S are like n and s, but take dice whole, without expanding them."""
    run: Callable[..., Value]


def _absolute(state: State, value: int | Pool) -> Value:
    return abs(value) if isinstance(value, int) else one_die(total(state, value).map(abs))


def _count(state: State, wanted: Numbers, among: Numbers | Pool) -> Value:
    if isinstance(among, tuple):
        return sum(map(among.count, wanted))
    state.marks |= Mark.COUNT
    return one_die(picking.answer([among], picking.score_question(Counter(wanted).__getitem__, among.count)))


def _contains(state: State, among: Numbers | Pool, wanted: int) -> Value:
    if isinstance(among, tuple):
        return int(wanted in among)
    state.marks |= Mark.RANKS
    hits = Pool(among.count, among.die.map(lambda face: int(face == wanted)).reduced())
    return one_die(picking.sum_of_ranks([hits], 0, 1))


def _explode(state: State, dice: Pool) -> Value:
    if is_empty(dice):
        return EMPTY
    state.marks |= Mark.EXPLODE_DEPTH
    rolls = state.explode_depth + 1
    die = chain = fit_to_repeat(state, total(state, dice), rolls)
    top = max(die.weights)
    limits.check(rolls, limits.CALL_DEPTH, "explosions in a row", 'Lower "explode depth".')
    limits.check_table(rolls * len(die), rolls * die.total.bit_length())
    link = Link.of(die, lambda face: face == top)
    for _ in range(state.explode_depth):
        chain = link.then(chain)
    return one_die(chain.reduced())


def _keep(end: str, state: State, count: int, *parts: Pool) -> Value:
    parts = tuple(pool for pool in parts if not is_empty(pool))
    if not parts and end == "middle":
        return EMPTY
    size = sum(pool.count for pool in parts)
    count = min(count, size)
    if count <= 0:
        return ZERO
    state.marks |= Mark.RANKS
    skip = {"highest": 0, "middle": (size - count) // 2, "lowest": size - count}[end]
    return one_die(picking.sum_of_ranks(parts, skip, count))


def _extreme(end: str, state: State, a: int | Pool, b: int | Pool) -> Value:
    if isinstance(a, int) and isinstance(b, int):
        return max(a, b) if end == "highest" else min(a, b)
    return _keep(end, state, 1, one_die(total(state, a)), one_die(total(state, b)))


def _maximum(_: State, dice: Pool) -> Value:
    return dice.count * int(max(dice.die.weights, default=0))


def _reverse(state: State, values: Numbers | Pool) -> Value:
    # Each roll's sequence would be summed, and no order changes that.
    return (values[::-1] or 0) if isinstance(values, tuple) else one_die(total(state, values))


def _sort(state: State, values: Numbers | Pool) -> Value:
    if isinstance(values, Pool):
        return one_die(total(state, values))
    return tuple(sorted(values, reverse=state.highest_first))


BUILT_INS = {
    "absolute ?": BuiltIn("N", _absolute),
    CONTAINS: BuiltIn("Sn", _contains),
    COUNT: BuiltIn("sS", _count),
    "explode ?": BuiltIn("d", _explode),
    "middle ? of ?": BuiltIn("nd", partial(_keep, "middle")),
    "maximum of ?": BuiltIn("d", _maximum),
    "reverse ?": BuiltIn("S", _reverse),
    "sort ?": BuiltIn("S", _sort),
    **{f"{end} of ? and ?": BuiltIn("NN", partial(_extreme, end)) for end in ("highest", "lowest")},
    **{
        f"{end} ? of {' and '.join('?' * pools)}": BuiltIn("n" + "d" * pools, partial(_keep, end))
        for end in ("highest", "lowest")
        for pools in (1, 2, 3)
    },
}
