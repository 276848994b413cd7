"""The dice of a pool as a walk meets them: how many can show each face, and in how many ways."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from engine.core import limits
from engine.core.numbers import Number, log10, ratio
from engine.core.table import Outcome, Table, Weight
from engine.dice.sources import Batch, Chains, Dice, Draw

ENDLESS = -1
"""In place of a number of dice: more than the walk follows."""
LONGEST_RUN = 2_000


@dataclass
class Stream:
    """Some dice of one source. Its own state is one number, which `options` explains."""

    source: int
    count: int
    faces: Table
    left: Weight = field(init=False)
    """The weight of the faces that the walk has yet to pass."""

    def __post_init__(self) -> None:
        self.left = self.faces.total
        self.faces_left = set(self.faces.weights)

    def pass_face(self, face: Outcome) -> None:
        self.faces_left.discard(face)
        self.left = self.left - self.faces.weights[face] if self.faces_left else 0

    def options(self, dice: int, face: Outcome) -> Iterator[tuple[int, Weight, int]]:
        """With `dice` still to place: how many show this face, in how many ways, and the new state."""
        weight = self.faces.weights[face]
        for shown in range(dice + 1) if self.faces_left else (dice,):
            yield shown, math.comb(dice, shown) * weight**shown, dice - shown

    def ways_for_rest(self, dice: int) -> Weight:
        return self.left**dice


class _DrawStream(Stream):
    def options(self, dice: int, face: Outcome) -> Iterator[tuple[int, Weight, int]]:
        copies = self.faces.weights[face]
        for shown in range(max(0, dice - self.left), min(dice, copies) + 1):
            yield shown, math.comb(copies, shown), dice - shown

    def ways_for_rest(self, dice: int) -> Weight:
        return math.comb(self.left, dice)


@dataclass
class RunStream(Stream):
    """The dice that went on exploding, in `count` chains. The state is the chains plus the dice met so far.

    Given those, the number that show the next face is negative binomial. Its weights are true chances.
    """

    goes: Number = 0
    depth: int = 0

    def options(self, dice: int, face: Outcome) -> Iterator[tuple[int, Weight, int]]:
        if dice in (0, ENDLESS):
            yield 0, 1, dice
            return
        chance = ratio(
            self.goes * self.faces.share(self.faces.weights[face]),
            1 - self.goes * self.faces.share(self.left),
        )
        past_peak = int(2 * dice * float(ratio(chance, 1 - chance)))
        _check_run(past_peak)
        term, rest, shown = (1 - chance) ** dice, Fraction(1), 0
        # Past the peak the terms fall faster than a geometric series, so the last one bounds the rest.
        while shown <= past_peak or log10(term) > -0.3 * self.depth:
            _check_run(shown)
            yield shown, term, dice + shown if self.faces_left else 0
            rest -= term  # type: ignore[assignment]
            term, shown = ratio(term * chance * (dice + shown), shown + 1), shown + 1
        yield shown, rest, ENDLESS

    def ways_for_rest(self, dice: int) -> Weight:
        return 1


def _check_run(dice: int) -> None:
    limits.check(dice, LONGEST_RUN, "extra dice in one pool", "Let fewer faces explode.")


def as_streams(source: int, batch: Batch, depth: int) -> Iterator[tuple[Number, Outcome]]:
    """The batch as independent streams. Where first dice differ from extra ones, in several cases."""
    if isinstance(batch, Dice):
        yield 1, lambda: [Stream(source, batch.count, batch.die)]
    elif isinstance(batch, Draw):
        yield 1, lambda: [_DrawStream(source, batch.count, batch.deck)]
    elif batch.chain.first == batch.chain.extra:
        yield 1, lambda: _chain_streams(source, batch, 0, batch.count, depth)
    else:
        goes, count = batch.chain.first.goes, batch.count
        for going in range(count + 1):
            if share := math.comb(count, going) * goes**going * (1 - goes) ** (count - going):
                yield share, lambda going=going: _chain_streams(source, batch, count, going, depth)


def _chain_streams(source: int, batch: Chains, firsts: int, going: int, depth: int) -> list[Stream]:
    first, extra = batch.chain.first, batch.chain.extra
    parts = [(firsts - going, first.stopping), (going, first.going)] if firsts else []
    streams = [
        Stream(source, count, die) for count, die in [*parts, (going, extra.stopping)] if count and die
    ]
    if extra.going and going:
        streams.append(RunStream(source, going, extra.going, extra.goes, depth))
    return streams
