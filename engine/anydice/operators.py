"""AnyDice's operators, on every kind of value."""

from __future__ import annotations

import operator
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import accumulate, repeat
from typing import Any

from engine.anydice import picking
from engine.anydice.rounding import fit_to_repeat, lightened
from engine.anydice.state import Mark, State
from engine.anydice.values import (
    EMPTY,
    ROLLED_EMPTY,
    ZERO,
    Pool,
    Value,
    as_pool,
    die_of,
    is_empty,
    one_die,
    standard_die,
    summed,
)
from engine.core import limits
from engine.core.combine import add, mixture, pairwise, random_sum, rescaled
from engine.core.errors import InputError
from engine.core.formatting import exact
from engine.core.table import Table

SITE_BITS = 63
"""The site's numbers overflow past this."""

TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


def on_numbers(state: State, sign: str) -> Callable[[int, int], int]:
    """The operator for two numbers: any but `d`, `@` and the comparisons."""

    def times(a: int, b: int) -> int:
        product = a * b
        if product.bit_length() > SITE_BITS:
            state.marks |= Mark.HUGE_NUMBER
            limits.check_number(product.bit_length())
        return product

    def power(base: int, exponent: int) -> int:
        if exponent < 0:
            raise InputError("A number cannot have a negative power, because AnyDice has no fractions.")
        if abs(base) > 1:
            limits.check_number(exponent * (base.bit_length() - 1))
        return times(base**exponent, 1)

    return _PLAIN.get(sign) or (times if sign == "*" else power)


def _divided(a: int, b: int) -> int:
    return 0 if not b else a // b if (a < 0) == (b < 0) else -(-a // b)


_PLAIN: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "/": _divided,
    "&": lambda a, b: 1 if a and b else 0,
    "|": lambda a, b: 1 if a or b else 0,
}


def total(state: State, value: Value) -> Table:
    pool = as_pool(value)
    if pool.count > 1:
        state.marks |= Mark.SUM
    return pool.total


def arithmetic(state: State, sign: str, left: Value, right: Value) -> Value:
    a, b = summed(left), summed(right)
    if isinstance(a, int) and isinstance(b, int):
        operation = on_numbers(state, sign)
        has_sequence = tuple in (type(left), type(right))
        return (_truncating(operation) if sign == "^" and has_sequence else operation)(a, b)
    if is_empty(a) or is_empty(b):
        if sign not in "+-|" or (is_empty(a) and is_empty(b)):
            return EMPTY
        if tuple in (type(left), type(right)):
            state.marks |= Mark.EMPTY_DIE_AND_SEQUENCE
        # As on the site, d{} | d4 is d4 itself, and not 1.
        sign = "+" if sign == "|" else sign
        a, b = (ZERO if is_empty(side) else side for side in (a, b))
    x, y = total(state, a), total(state, b)
    if sign in "+-":
        if len(x) > 1 and len(y) > 1:
            state.marks |= Mark.SUM
        return one_die(add(x, y if sign == "+" else rescaled(y, -1, 0)))
    state.marks |= Mark.PAIRS
    if sign in "&|":
        x, y = (side.map(lambda outcome: 1 if outcome else 0) for side in (x, y))
    operation = on_numbers(state, sign)
    return one_die(pairwise(_truncating(operation) if sign == "^" else operation, x, y).reduced())


def _truncating(power: Callable[[int, int], int]) -> Callable[[int, int], int]:
    """With dice or a sequence, a negative power is cut to a whole number."""

    def truncated(base: int, exponent: int) -> int:
        if exponent >= 0 or abs(base) == 1:
            return power(base, abs(exponent))
        if base == 0:
            raise InputError("This can raise 0 to a negative power, which has no value.")
        return 0

    return truncated


def compare(state: State, sign: str, left: Value, right: Value) -> Value:
    test = TESTS[sign]
    if isinstance(left, Pool) or isinstance(right, Pool):
        if is_empty(left) or is_empty(right):
            return EMPTY
        state.marks |= Mark.PAIRS
        if sign == "<=" and isinstance(right, tuple):
            state.marks |= Mark.DIE_AT_MOST_SEQUENCE
        return lightened(
            state, one_die(_compared(test, total(state, left), total(state, right))), left, right
        )
    if type(left) is type(right):
        return int(test(left, right))
    if isinstance(left, tuple):
        return sum(map(test, left, repeat(right)))
    assert isinstance(right, tuple)
    return sum(map(test, repeat(left), right))


def _compared(test: Callable[[int, int], bool], a: Table, b: Table) -> Table:
    """Running totals of one side spare going through the pairs."""
    faces = sorted(b.weights)
    below = [0, *accumulate(map(b.weights.__getitem__, faces))]
    higher = level = 0
    for face, weight in a.weights.items():
        under = below[bisect_left(faces, face)]
        higher += weight * under
        level += weight * (below[bisect_right(faces, face)] - under)
    ways = a.total * b.total
    passing = higher * test(1, 0) + level * test(0, 0) + (ways - higher - level) * test(0, 1)
    return Table.of({0: ways - passing, 1: passing})


def unary(state: State, sign: str, value: Value) -> Value:
    if sign == "+":
        return value
    if sign == "#":
        return (
            value.count
            if isinstance(value, Pool)
            else len(value if isinstance(value, tuple) else exact(abs(value)))
        )
    value = summed(value)
    if isinstance(value, int):
        return -value if sign == "-" else int(not value)
    if is_empty(value):
        return EMPTY
    if sign == "-":
        return Pool(value.count, rescaled(value.die, -1, 0))
    return one_die(total(state, value).map(lambda outcome: int(not outcome)).reduced())


def roll(state: State, left: Value, right: Value) -> Pool:
    """`left d right`."""
    count = summed(left)
    if isinstance(right, int):
        dice = one_die(standard_die(right))
    else:
        dice = die_of(right) if isinstance(right, tuple) else right
    if is_empty(count) or is_empty(dice):
        if right == 0:
            state.marks |= Mark.EMPTY_COUNT_OF_D0
        return ROLLED_EMPTY if isinstance(count, Pool) else EMPTY
    if isinstance(count, Pool):
        state.marks |= Mark.RANDOM_COUNT
        counts = total(state, count)
        die = fit_to_repeat(state, total(state, dice), max(map(abs, counts.weights)))
        return one_die(_random_sum(counts, die))
    if count in (0, 1):
        return dice if count else ZERO
    die = fit_to_repeat(state, total(state, dice), abs(count))
    return Pool(abs(count), die if count > 0 else rescaled(die, -1, 0))


def _random_sum(counts: Table, die: Table) -> Table:
    """A negative count takes its dice away."""
    added, taken = counts.where(lambda count: count >= 0), counts.where(lambda count: count < 0)
    parts = [(added.total, random_sum(added, die))] if added else []
    if taken:
        parts.append((taken.total, rescaled(random_sum(taken.map(abs), die), -1, 0)))
    return mixture(parts)


def pick(state: State, positions: Value, value: Value) -> Value:
    """`positions @ value`."""
    if isinstance(positions, Pool):
        raise InputError(
            "The position before @ must be a number or a sequence, not a die. "
            "To roll for it, pass the die to a function with a parameter such as P:n."
        )
    wanted = (positions,) if isinstance(positions, int) else positions
    if is_empty(value):
        return EMPTY if value is EMPTY or 1 in wanted else ZERO
    if isinstance(value, Pool):
        state.marks |= Mark.RANKS
        ranks = picking.ranks_of(wanted, value.count, highest_first=state.highest_first)
        return one_die(picking.answer([value], picking.rank_question(ranks, value.count)))
    if isinstance(value, int):
        digits = [int(digit) * (-1 if value < 0 else 1) for digit in exact(abs(value))]
        value = tuple(digits if state.highest_first else reversed(digits))
    size = len(value)
    return sum([value[position - 1] for position in wanted if 0 < position <= size])


def binary(state: State, sign: str, left: Value, right: Value) -> Value:
    if sign in TESTS:
        return compare(state, sign, left, right)
    if sign == "d":
        return lightened(state, roll(state, left, right), left, right)
    value = pick(state, left, right) if sign == "@" else arithmetic(state, sign, left, right)
    return lightened(state, value, left, right)
