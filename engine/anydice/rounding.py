"""The way out for programs whose fractions double in length at each step, which only floats could follow."""

from __future__ import annotations

from engine.anydice.state import Mark, State
from engine.anydice.values import Pool, Value
from engine.core.table import Table

PLACES = 300
_SCALE = 10**PLACES
_ALWAYS_KEPT_BITS = 200_000
"""About 60,000 digits."""
_MOST_BITS, _MOST_TABLE_BITS = 700_000, 100_000_000
"""About 200,000 digits, in a table of 30,000,000: for weights that are long, but are not snowballing."""
_SHORT_BITS = 16 * _SCALE.bit_length()
"""A value that has been rounded once is likely to be again, so it does not climb back past this."""


def lightened(state: State, value: Value, *sources: object) -> Value:
    """The value itself, unless its weights are too long. It was made from the sources."""
    if not isinstance(value, Pool):
        return value
    bits = value.die.total.bit_length()
    if bits <= _most_bits(state):
        return value
    longest = max((each.die.total.bit_length() for each in sources if isinstance(each, Pool)), default=0)
    snowballs = state.has_rounded or _SHORT_BITS < longest < 0.8 * bits
    if not snowballs and bits <= _MOST_BITS and bits * len(value.die) <= _MOST_TABLE_BITS:
        return value
    return Pool(value.count, _noted_and_rounded(state, value.die))


def fit_to_repeat(state: State, die: Table, times: int) -> Table:
    """The die itself, unless its weights are long, and so many rolls would make them too long."""
    bits = die.total.bit_length()
    return _noted_and_rounded(state, die) if bits > _SHORT_BITS and bits * times > _most_bits(state) else die


def _most_bits(state: State) -> int:
    return _SHORT_BITS if state.has_rounded else _ALWAYS_KEPT_BITS


def _noted_and_rounded(state: State, die: Table) -> Table:
    state.marks |= Mark.ROUNDED
    state.has_rounded = True
    return rounded(die)


def rounded(table: Table) -> Table:
    """Upward, so that no chance becomes 0."""
    return Table({face: -(-weight * _SCALE // table.total) for face, weight in table.weights.items()})
