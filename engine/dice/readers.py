"""Questions about a pool, as small machines that read its dice from the highest face down."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from engine.core.errors import InputError
from engine.core.numbers import simplest
from engine.core.outcomes import Failed, Unsettled, number
from engine.core.spans import Span
from engine.core.table import Outcome
from engine.core.texts import ACE
from engine.dice import cards
from engine.dice.views import ANY_FACE, State, in_order


class Reader(ABC):
    """One face may be read in several goes, but never after a lower one."""

    start: State = None

    @abstractmethod
    def read(self, state: State, face: Outcome, count: int) -> State: ...

    def forget(self, state: State, ceiling: Outcome) -> State:
        """Drop what cannot matter when no face above `ceiling` is still to come, so that states merge."""
        return state

    def finish(self, state: State) -> Outcome:
        return state

    def key(self, face: Outcome) -> Outcome:
        """Faces with equal keys are the same to this reader."""
        return face


@dataclass(frozen=True)
class Total(Reader):
    """The sum of the dice. One die is its face, even if that is text."""

    def read(self, state: State, face: Outcome, count: int) -> State:
        if type(face) is str or type(state) is str or type(state) is Failed:
            return face if state is None and count == 1 else TEXT_HAS_NO_SUM
        return face * count if state is None else state + face * count

    def finish(self, state: State) -> Outcome:
        return 0 if state is None else simplest(state)


TEXT_HAS_NO_SUM = Failed(
    "Several dice with text faces have no sum. "
    'Count a face, as in count(3 coins == "H"), or pick one die with [1].'
)


@dataclass(frozen=True)
class Score(Reader):
    """The sum of a score that each face earns: a count of successes, or of a symbol."""

    score: Callable[[Outcome], Outcome]
    start = 0

    def read(self, state: State, face: Outcome, count: int) -> State:
        return state + self.score(face) * count

    def key(self, face: Outcome) -> Outcome:
        return self.score(face)


@dataclass(frozen=True)
class Picks(Reader):
    """A sum in which the die at each rank counts some number of times. The state is (dice read, sum)."""

    times: tuple[int, ...]
    start = (0, 0)

    def read(self, state: State, face: Outcome, count: int) -> State:
        seen, total = state
        return seen + count, total + face * sum(self.times[seen : seen + count])

    def finish(self, state: State) -> Outcome:
        return state[1]


@dataclass(frozen=True)
class Single(Reader):
    """The one die of a view that keeps only the die at some rank."""

    rank: int

    def read(self, state: State, face: Outcome, count: int) -> State:
        return face

    def finish(self, state: State) -> Outcome:
        missing = Failed(
            f"nth asks for die {self.rank} from the top, but the pool can have fewer dice than that."
        )
        return missing if state is None else state


@dataclass(frozen=True)
class Hand(Reader):
    """The faces themselves, highest first."""

    start = ()

    def read(self, state: State, face: Outcome, count: int) -> State:
        return in_order((*state, (face, count)))

    def finish(self, state: State) -> Outcome:
        return tuple(face for face, count in state for _ in range(count))


class _OfSets(Reader):
    """Reads how many dice show each face. The state is (result so far, face being read, its dice)."""

    start = (0, None, 0)

    @abstractmethod
    def with_set(self, result: int, size: int) -> int: ...

    def read(self, state: State, face: Outcome, count: int) -> State:
        result, current, size = state
        if type(face) is Span and (count > 1 or current == face):
            raise Unsettled
        return (result, face, size + count) if current == face else (self.finish(state), face, count)

    def forget(self, state: State, ceiling: Outcome) -> State:
        return state if ceiling is ANY_FACE or ceiling == state[1] else (self.finish(state), None, 0)

    def finish(self, state: State) -> Outcome:
        return self.with_set(state[0], state[2]) if state[2] else state[0]


@dataclass(frozen=True)
class LargestSet(_OfSets):
    def with_set(self, result: int, size: int) -> int:
        return max(result, size)


@dataclass(frozen=True)
class Sets(_OfSets):
    size: int

    def with_set(self, result: int, size: int) -> int:
        return result + (size >= self.size)


@dataclass(frozen=True)
class LongestStraight(Reader):
    """The state is (longest, the run being read, its lowest face)."""

    start = (0, 0, None)

    def read(self, state: State, face: Outcome, count: int) -> State:
        longest, run, last = state
        if last == number(face, "A straight"):
            return state
        run = run + 1 if last == face + 1 else 1
        return max(longest, run), run, face

    def forget(self, state: State, ceiling: Outcome) -> State:
        may_go_on = ceiling is ANY_FACE or type(ceiling) is str or state[2] is None or ceiling >= state[2] - 1
        return state if may_go_on else (state[0], 0, None)

    def finish(self, state: State) -> Outcome:
        return state[0]


@dataclass(frozen=True)
class Poker(Reader):
    """The state is (sizes of earlier ranks, rank being read, its cards, the one suit, a run's top ranks).

    The last two are False once a flush or a straight is ruled out.
    """

    start = ((), None, 0, None, ())

    def read(self, state: State, face: Outcome, count: int) -> State:
        sizes, current, size, suit, tops = state
        rank = cards.rank(face)
        suit = cards.suit(face) if suit in (None, cards.suit(face)) else False
        if sum(sizes) + size + count > 5:
            raise InputError("poker needs a hand of 5 or 3 cards.")
        if rank == current:
            return sizes, rank, size + count, suit, False
        after_ace = bool(tops) and current == ACE and rank <= 5
        follows = tops is not False and count == 1 and (current in (None, rank + 1) or after_ace)
        return (
            tuple(sorted((*sizes, size))) if size else sizes,
            rank,
            count,
            suit,
            follows and (*tops, rank)[:2],
        )

    def finish(self, state: State) -> Outcome:
        finished, lowest, size, suit, tops = state
        sizes = sorted((*finished, size), reverse=True)
        if sum(sizes) not in (3, 5):
            return Failed("poker needs a hand of 5 or 3 cards.")
        ace_is_low = bool(tops) and tops[0] - tops[1] > 1
        straight = bool(tops) and (not ace_is_low or lowest == 2)
        if straight and suit:
            return "royal flush" if sum(sizes) == 5 and lowest == 10 else "straight flush"
        by_sets = {(4, 1): "four of a kind", (3, 2): "full house"}.get(tuple(sizes))
        if by_sets or sizes == [5] or sizes == [3]:
            return by_sets or ("four of a kind" if sizes == [5] else "three of a kind")
        if suit or straight:
            return "flush" if suit else "straight"
        if sizes[0] == 3:
            return "three of a kind"
        return "two pair" if sizes[:2] == [2, 2] else "pair" if sizes[0] == 2 else "high card"
