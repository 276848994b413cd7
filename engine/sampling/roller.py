"""The source of chance, and the state of the trial being played."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from random import Random

import numpy as np

from engine.core.errors import InputError, LimitError
from engine.sampling.trays import Tray
from engine.sampling.values import Face, Heap, Value, written

STEPS = 1_000_000
"""The dice, cards, terms and retries of one trial."""
CALL_STEPS = 5
_MOST_HEAPED = 10**15
_FEW = 100
_FLOAT_SAFE = 2**32


class Roller:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.bulk = np.random.default_rng(seed)
        self.named: dict[str, Value] = {}
        """The named rolls that this trial has made so far."""
        self.steps = 0
        self.trays: list[Tray] | None = None
        """Where dice are put on show, if anyone is watching."""

    def start_trial(self) -> None:
        self.named, self.steps = {}, 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > STEPS:
            raise LimitError(
                f"One trial exceeds the limit of {STEPS:,} steps. It has too many dice, a loop that "
                "does not end, or a given that is almost never met."
            )

    def show(self, label: str, dice: Value) -> Tray | None:
        if self.trays is None:
            return None
        self.trays.append(Tray(label, dice))
        return self.trays[-1]


class Die:
    """Faces that are equally likely, unless they have weights."""

    def __init__(self, roller: Roller, faces: Sequence[Face], weights: Sequence[Face] | None = None) -> None:
        self._roller, self._faces, self._weights = roller, faces, weights
        self._size = faces.stop - faces.start if isinstance(faces, range) else len(faces)
        self._uniform = roller.random.random
        if weights:
            everything = sum(weights)
            self._shares = [float(weight / everything) for weight in weights]
            self._edges = list(accumulate(self._shares))[:-1]

    @cached_property
    def _is_text(self) -> bool:
        return not isinstance(self._faces, range) and str in map(type, self._faces)

    @cached_property
    def top(self) -> Face:
        if self._is_text:
            raise InputError("This die has no top face to explode on. Give a condition, as in !>=5.")
        return self._faces[-1] if isinstance(self._faces, range) else max(self._faces)

    def one(self) -> Face:
        if self._weights:
            return self._faces[bisect_right(self._edges, self._uniform())]
        if self._size > _FLOAT_SAFE:
            return self._faces[self._roller.random.randrange(self._size)]
        return self._faces[int(self._uniform() * self._size)]

    def roll(self, count: int) -> Value:
        if max(_FEW, self._size) < count <= _MOST_HEAPED and not self._is_text:
            return self._heap(count)
        self._roller.spend(count)
        if self._weights or self._size > _FLOAT_SAFE:
            return tuple([self.one() for _ in range(count)])
        faces, uniform, size = self._faces, self._uniform, self._size
        return tuple([faces[int(uniform() * size)] for _ in range(count)])

    def _heap(self, count: int) -> Heap:
        """How many dice show each face is multinomial, and every order of them is equally likely."""
        faces, bulk = self._faces, self._roller.bulk
        self._roller.spend(self._size)
        showing = bulk.multinomial(
            count, self._shares if self._weights else np.full(self._size, 1 / self._size)
        )

        def lay_out() -> tuple[Face, ...]:
            self._roller.spend(count)
            places = bulk.permutation(np.repeat(np.arange(self._size), showing))
            return tuple([faces[place] for place in places.tolist()])

        return Heap(sum([face * times for face, times in zip(faces, showing.tolist(), strict=True)]), lay_out)

    def draw(self, count: int) -> tuple[Face, ...]:
        """Without replacement, where weights are copies."""
        if self._weights and any(weight != int(weight) for weight in self._weights):
            raise InputError("The weights of a deck are copies, so they must be whole numbers.")
        ends = list(accumulate(map(int, self._weights or ())))
        cards = ends[-1] if ends else self._size
        if count > cards:
            raise InputError(f"The deck has {written(cards)} cards, so draw {written(cards)} or fewer.")
        self._roller.spend(count)
        places = self._roller.random.sample(range(cards), count)
        return tuple([self._faces[bisect_right(ends, place) if ends else place] for place in places])
