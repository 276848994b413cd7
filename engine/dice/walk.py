"""The general pool algorithm: go through the faces, not the dice, and merge equal states."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from engine.core import limits
from engine.core.combine import mixture
from engine.core.outcomes import RATIONAL, Unsettled
from engine.core.spans import UNKNOWN, Span
from engine.core.table import Outcome, Table, Weight
from engine.dice.cards import face_order
from engine.dice.readers import LargestSet, Reader, Score, Total
from engine.dice.sources import Source
from engine.dice.streams import ENDLESS, RunStream, Stream, as_streams
from engine.dice.views import State, View

Question = tuple[View, Reader]


@dataclass(frozen=True)
class _Settled:
    """The state of a question whose answer no further die can change, or that can no longer be followed."""

    state: State
    is_lower_bound: bool = False


_LOST = _Settled(None)


def walk(sources: Sequence[Source], questions: Sequence[Question], depth: int) -> Table:
    """The joint distribution of the answers, as tuples."""
    choices = [list(as_streams(i, batch, depth)) for i, source in enumerate(sources) for batch in source]
    limits.check(math.prod(map(len, choices)), limits.TERMS, "ways for the first dice to explode")
    return mixture(
        (
            math.prod(share for share, _ in case),
            _Walk([s for _, make in case for s in make()], questions).run(),
        )
        for case in product(*choices)
    )


class _Walk:
    def __init__(self, streams: list[Stream], questions: Sequence[Question]) -> None:
        self._streams = [stream for stream in streams if stream.count]
        self._questions = questions
        self._work = 0
        faces = {face for stream in self._streams for face in stream.faces.weights}
        has_runs = any(isinstance(stream, RunStream) for stream in self._streams)
        self._growing = [has_runs and _only_grows(question, faces) for question in questions]

    def run(self) -> Table:
        events = [(face, i) for i, stream in enumerate(self._streams) for face in stream.faces.weights]
        events.sort(key=lambda event: face_order(event[0]), reverse=True)
        start = tuple((view.start(), reader.start) for view, reader in self._questions)
        states: dict[State, dict[tuple[int, ...], Weight]] = {
            start: {tuple(s.count for s in self._streams): 1}
        }
        finished: dict[State, Weight] = {}
        for position, (face, index) in enumerate(events):
            upcoming = events[position + 1][0] if position + 1 < len(events) else face
            states = self._meet(states, index, face, upcoming)
            for state in [state for state in states if all(type(own) is _Settled for own in state)]:
                finished[state] = finished.get(state, 0) + self._completed(states.pop(state))
        answers: dict[Outcome, Weight] = {}
        for state, weight in (*finished.items(), *((s, self._completed(rest)) for s, rest in states.items())):
            answer = tuple(map(_answer, self._questions, state))
            answers[answer] = answers.get(answer, 0) + weight
        return Table.of(answers)

    def _completed(self, rests: dict[tuple[int, ...], Weight]) -> Weight:
        return sum(
            weight
            * math.prod(stream.ways_for_rest(dice) for stream, dice in zip(self._streams, rest, strict=True))
            for rest, weight in rests.items()
        )

    def _meet(
        self, states: dict[State, dict[tuple[int, ...], Weight]], index: int, face: Outcome, upcoming: Outcome
    ) -> dict[State, dict[tuple[int, ...], Weight]]:
        """The states after every possible number of one stream's dice has shown one face."""
        stream = self._streams[index]
        stream.pass_face(face)
        options = cache(lambda dice: list(stream.options(dice, face)))
        steps = [
            cache(_Step(question, stream, face, upcoming, grows))
            for question, grows in zip(self._questions, self._growing, strict=True)
        ]
        after: dict[State, dict[tuple[int, ...], Weight]] = {}
        for state, rests in states.items():
            targets: dict[tuple[int, bool], dict[tuple[int, ...], Weight]] = {}
            for rest, weight in rests.items():
                head, dice, tail = rest[:index], rest[index], rest[index + 1 :]
                self._work += len(choices := options(dice))
                for shown, ways, remaining in choices:
                    overflows = remaining == ENDLESS and dice != ENDLESS
                    target = targets.get((shown, overflows))
                    if target is None:
                        moved = tuple(
                            [step(own, shown, overflows) for step, own in zip(steps, state, strict=True)]
                        )
                        target = targets[shown, overflows] = after.setdefault(moved, {})
                    key = (*head, remaining, *tail)
                    target[key] = target.get(key, 0) + weight * ways
            limits.check(self._work, limits.PAIRS, "steps through a pool")
            limits.check(len(after), limits.CASES, "cases to go through")
        return after


class _Step:
    """How one question moves on when some dice show one face."""

    def __init__(
        self, question: Question, stream: Stream, face: Outcome, upcoming: Outcome, grows: bool
    ) -> None:
        self._view, self._reader = question
        self._stream, self._face, self._grows = stream, face, grows
        self._ceiling = self._view.ceiling(upcoming)

    def __call__(self, state: State, shown: int, overflows: bool) -> State:
        if type(state) is _Settled:
            return state
        try:
            state = self._fed(state, self._face, shown) if shown else state
            if self._view.is_done(state[0]):
                return _Settled(state)
            if overflows and any(
                self._fed(state, f, 1) != state for f in (self._face, *self._stream.faces_left)
            ):
                return _Settled(state, is_lower_bound=True) if self._grows else _LOST
        except Unsettled:
            return _LOST
        return state[0], self._reader.forget(state[1], self._ceiling)

    def _fed(self, state: State, face: Outcome, count: int) -> State:
        # Only an endless upper tail has a sure place in the order of faces.
        if type(face) is Span and not face.is_upper_tail:
            raise Unsettled
        own, dice = self._view.step(state[0], self._stream.source, face, count)
        read = state[1]
        for through, copies in dice:
            read = self._reader.read(read, through, copies)
        return own, read


def _only_grows(question: Question, faces: set[Outcome]) -> bool:
    """Whether the answer for the dice read so far is a lower bound, whatever lower dice follow."""
    view, reader = question
    if not view.only_gains() or not isinstance(reader, Total | Score | LargestSet):
        return False
    return isinstance(reader, LargestSet) or all(
        type(s) in RATIONAL and s >= 0 for s in map(reader.key, faces)
    )


def _answer(question: Question, state: State) -> Outcome:
    if state is _LOST:
        return UNKNOWN
    view, reader = question
    own, read = state.state if type(state) is _Settled else state
    try:
        for face, count in view.flush(own):
            read = reader.read(read, face, count)
    except Unsettled:
        return UNKNOWN
    answer = reader.finish(read)
    return answer + Span(0, None) if type(state) is _Settled and state.is_lower_bound else answer
