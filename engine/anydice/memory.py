"""The results of earlier calls, within a bound on the memory that they and their arguments hold."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from engine.anydice.values import Pool, Value
from engine.core import limits

MOST_BYTES = 256_000_000
# What CPython takes, about, beside the digits of the numbers.
_ENTRY, _POINTER, _NUMBER, _ROW, _POOL = 400, 8, 32, 160, 600


class Known(NamedTuple):
    value: Value
    marks: int
    height: int
    """How many calls deep it went."""


class Memory:
    """When it is full it starts again, which only costs time."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Known] = {}
        self.get = self._known.get
        self._counted: dict[int, Value] = {}
        """By identity, since many calls can share one long value, which takes its room once."""
        self._bytes = 0

    def clear(self) -> None:
        self._known.clear()
        self._counted.clear()
        self._bytes = 0

    def keep(self, key: Hashable, known: Known, inputs: Iterable[Value | None]) -> None:
        """`inputs` are the values in the key."""
        values = [known.value, *inputs]
        size, new = _ENTRY + (_POINTER + _NUMBER) * len(values), {}
        for value in values:
            is_small = value is None or (type(value) is int and value.bit_length() < 64)
            if not is_small and id(value) not in self._counted:
                assert value is not None
                new[id(value)] = value
                size += _ROW + _bytes_of(value)
        if size > MOST_BYTES:
            return
        if self._bytes + size > MOST_BYTES:
            self.clear()
            return
        self._known[key] = known
        self._counted |= new
        self._bytes += size


def _bytes_of(value: Value) -> int:
    if not isinstance(value, Pool):
        numbers = value if isinstance(value, tuple) else (value,)
        return len(numbers) * (_POINTER + _NUMBER) + sum(map(int.bit_length, numbers)) // 7
    faces, count, bits = value.die.weights, value.count, int(value.die.total.bit_length())
    low, high = int(min(faces, default=0)), int(max(faces, default=0))
    face_bits = (max(-low, high) * count).bit_length()
    # A pool keeps its total once that is asked for, which may be after this. Dense weights are held twice.
    totals: int = min((high - low) * count + 1, len(faces) ** min(count, 32)) if count > 1 else 0
    if totals > limits.ROWS or totals * count * (bits - 1) > limits.TABLE_BITS:
        totals = 0
    return (
        _POOL
        + len(faces) * (_ROW + (2 * bits + face_bits) // 7)
        + totals * (_ROW + (2 * count * bits + face_bits) // 7)
    )
