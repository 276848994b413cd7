"""Simulate and Roll, for any tab that has a `Play`."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.questions.simulation import deck, dice, distributions, gambling
from engine.questions.simulation.play import Play
from engine.sampling.sampler import within_reach
from engine.simulating import MOST_TRIALS, OneRoll, Rolled, Simulated, Simulation
from engine.workbook import Sheet
from engine.workbook.deck import DeckSheet
from engine.workbook.dice import DiceSheet
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.gambling import GamblingSheet

MOST_RESULTS = 1_000_000
_PLAYS: dict[type, Callable[[Any, int], Play]] = {
    DiceSheet: dice.play,
    DeckSheet: deck.play,
    DistributionsSheet: distributions.play,
    GamblingSheet: gambling.play,
}
"""For each tab, what makes a `Play` from its sheet and a seed."""
_FIRST_TRIALS = 20
_GROWTH = 1.35
_SHORTEST_FRAME = 0.035
"""Seconds. Without a pause the first thousands of trials, where the points move most, would flash by."""
_LONGEST_FRAME = 0.1


def simulate(job: Simulation) -> Iterator[Simulated]:
    """Where the reports fall depends on the clock, but the trials depend only on the seed."""
    if not 1 <= job.trials <= MOST_TRIALS:
        raise InputError(f"Ask for 1 to {MOST_TRIALS:,} trials.")
    play, done, frame = _play(job.sheet, job.seed), 0, _LONGEST_FRAME
    with play.blame(), within_reach():
        while done < job.trials:
            started, goal = time.monotonic(), min(job.trials, max(_FIRST_TRIALS, math.ceil(done * _GROWTH)))
            while True:
                play.trial()
                done += 1
                if done == goal or time.monotonic() - started > frame:
                    break
            played = time.monotonic()
            answer = play.answer(done, job.exact)
            if play.different_results > MOST_RESULTS:
                note = f"It stopped at the limit of {MOST_RESULTS:,} different results."
                yield Simulated(done, replace(answer, notes=(*answer.notes, note)))
                return
            frame = max(_LONGEST_FRAME, 3 * (time.monotonic() - played))
            yield Simulated(done, answer)
            if job.exact and done < job.trials:
                time.sleep(max(0, started + _SHORTEST_FRAME - time.monotonic()))


def roll(job: OneRoll) -> Rolled:
    play = _play(job.sheet, job.seed)
    with play.blame(), within_reach():
        return play.roll()


def _play(sheet: Sheet, seed: int) -> Play:
    if type(sheet) not in _PLAYS or seed < 0:
        raise InputError("A seed cannot be below 0." if seed < 0 else "This cannot be simulated.")
    with within_reach():
        return _PLAYS[type(sheet)](sheet, seed)
