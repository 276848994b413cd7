"""AnyDice's three kinds of value: a number, a sequence of numbers, and a pool of like dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from engine.core import limits
from engine.core.combine import repeated_sum
from engine.core.table import Table


class Pool:
    """`count` copies of one die. The only ones with no faces are `EMPTY` and `ROLLED_EMPTY`."""

    __slots__ = ("_total", "count", "die")

    def __init__(self, count: int, die: Table) -> None:
        self.count, self.die = count, die
        self._total = die if count <= 1 else None

    @property
    def total(self) -> Table:
        if self._total is None:
            self._total = repeated_sum(self.die, self.count)
        return self._total

    def __eq__(self, other: object) -> bool:
        return type(other) is Pool and self.count == other.count and self.die == other.die

    def __hash__(self) -> int:
        # Heavy tables hash by their total alone, which all the shifts of one die share.
        return hash((self.count, self.die, next(iter(self.die.weights), 0)))


Numbers: TypeAlias = tuple[int, ...]
Value: TypeAlias = int | Numbers | Pool
Variables: TypeAlias = dict[str, Value]
Code: TypeAlias = Callable[[Variables], Value]
"""A compiled expression."""

EMPTY = Pool(0, Table({}, 1))
"""`d{}`, the die with no faces."""
ROLLED_EMPTY = Pool(1, EMPTY.die)
"""What `d` gives for a rolled count when a side is empty. Only `#` and `@` tell it from `EMPTY`."""


def is_empty(value: object) -> bool:
    return value is EMPTY or value is ROLLED_EMPTY


def one_die(table: Table) -> Pool:
    return Pool(1, table)


ZERO = one_die(Table.point(0))


def standard_die(sides: int) -> Table:
    return _small_die(sides) if abs(sides) <= _MOST_SIDES_KEPT else _new_die(sides)


def _new_die(sides: int) -> Table:
    limits.check(abs(sides), limits.ROWS, "sides on a die")
    faces = range(1, sides + 1) if sides > 0 else range(sides, 0) or (0,)
    return Table(dict.fromkeys(faces, 1), len(faces))


_MOST_SIDES_KEPT = 10_000
_small_die = lru_cache(maxsize=64)(_new_die)


def die_of(faces: Numbers) -> Pool:
    """One equally likely face for each element."""
    return one_die(Table(dict(Counter(faces)), len(faces)).reduced()) if faces else EMPTY


def summed(value: Value) -> int | Pool:
    return sum(value) if isinstance(value, tuple) else value


def as_pool(value: Value) -> Pool:
    """A sequence is summed."""
    return value if isinstance(value, Pool) else one_die(Table.point(summed(value)))


def elements(value: Value) -> Numbers:
    """What a value adds to a sequence. Dice give each of their totals once."""
    if isinstance(value, Pool):
        return tuple(sorted(value.total.weights))
    return value if isinstance(value, tuple) else (value,)


def kind_of(value: Value) -> str:
    return "a number" if isinstance(value, int) else "a sequence" if isinstance(value, tuple) else "a die"
