"""The chance of a losing streak."""

from __future__ import annotations

import math

from engine.core import formatting
from engine.core.errors import InputError
from engine.core.numbers import Number, log10, simplest, to_float
from engine.display import Answer, Chart, Figure, Grid, Marker, Series, Step
from engine.gambling.evening.streaks import streak_chance
from engine.gambling.evening.walk import MOST_ROUNDS, count
from engine.questions import latex
from engine.questions.gambling.evening.setting import (
    Setting,
    brief_figure,
    chance_figure,
    rough_text,
    rounds_text,
)
from engine.questions.gambling.evening.working import chance_line

_MOST_BARS = 40
_FAINTEST_BAR = 1e-3


def length_and_rounds(setting: Setting) -> tuple[int, int]:
    if not (length := count(setting.inputs.streak, "streak")) or length > MOST_ROUNDS:
        raise InputError(f"Give a streak of 1 to {MOST_ROUNDS:,} losses.", field="streak")
    if not setting.plan.rounds:
        raise InputError("Give the number of rounds, 1 or more.", field="rounds")
    return length, setting.plan.rounds


def streak_label(length: int, rounds: int) -> str:
    return f"{length:,} or more losses in a row within {rounds_text(rounds)}"


def answer(setting: Setting) -> Answer:
    length, rounds = length_and_rounds(setting)
    nets = setting.bet.net
    losing = [weight for net, weight in nets.listed().items() if net < 0]
    loss = 1 if len(losing) == len(nets) else nets.share(sum(losing))
    chances = {each: streak_chance(loss, each, rounds) for each in _lengths(loss, length, rounds)}
    chance, next_ones = chances[length], streak_chance(loss, length, length)
    figures = [
        chance_figure(streak_label(length, rounds), chance),
        brief_figure("Losing one round", loss),
        brief_figure(f"Losing the next {length:,}", next_ones),
    ]
    if loss and loss != 1:
        figures.append(
            Figure("Mean rounds until such a streak", rough_text((1 - next_ones) / ((1 - loss) * next_ones)))
        )
    rows = tuple((f"{k:,}", formatting.percent(each), formatting.one_in(each)) for k, each in chances.items())
    return Answer(
        figures=tuple(figures),
        accuracy=setting.accuracy(chance),
        chart=_chart(chances, length),
        table=Grid(("Losses in a row", "Chance", "Odds"), rows, marked=(list(chances).index(length),)),
        working=_working(loss, length, rounds, chance),
        assumptions="Every round is played. A loss is a net result below 0, so a push ends a streak.",
    )


def _lengths(loss: Number, length: int, rounds: int) -> list[int]:
    """Evenly spaced, through the chosen length, and on until streaks are rare."""
    longest = rounds
    if loss != 1:
        starts = 1 + rounds * to_float(simplest(1 - loss))
        longest = math.ceil(math.log10(starts / _FAINTEST_BAR) / max(1e-12, -log10(loss))) if loss else 1
    longest = max(length, min(longest, rounds))
    stride = math.ceil(longest / _MOST_BARS)
    return list(range(length % stride or stride, longest + 1, stride))


def _chart(chances: dict[int, Number], length: int) -> Chart:
    x, y = tuple(map(float, chances)), tuple(map(to_float, chances.values()))
    bars = Series(
        "Streak",
        "bars",
        x,
        y,
        width=x[1] - x[0] if x[1:] else 1,
        shaded=tuple(height * (at == length) for at, height in zip(x, y, strict=True)),
        readings=tuple(f"{k:,} or more in a row: {formatting.percent(each)}" for k, each in chances.items()),
        log_y=tuple(log10(each) if each else math.nan for each in chances.values()),
    )
    marker = Marker(length, f"{length:,} in a row", "streak")
    return Chart("At least this many losses in a row", "Chance", (bars,), whole_x=True, markers=(marker,))


def _working(loss: Number, length: int, rounds: int, chance: Number) -> tuple[Step, ...]:
    q, p = rf"\left({latex.number(loss)}\right)^{{{length}}}", latex.number(simplest(1 - loss))
    return (
        Step(
            f"Let R(n) be the chance of the streak within n rounds. It is 0 before round {length:,}, and "
            "then the chance of losing them all.",
            f"R({length}) = {q}",
        ),
        Step(
            f"A first streak ends at a later round if there was none before, then a round that was not "
            f"lost, then {length:,} that were.",
            rf"R(n) = R(n-1) + \left(1 - R(n-{length + 1})\right) \cdot {p} \cdot {q}",
        ),
        Step("De Moivre's sum solves that recurrence.", chance_line(f"R({rounds})", chance)),
    )
