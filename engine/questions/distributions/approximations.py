"""The normal and the Poisson that stand in for a law, and how far off each is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from engine.core import formatting
from engine.core.distribution import Interval
from engine.core.errors import InputError
from engine.core.numbers import Ball, Number, ceil, floor, magnitude, ratio, simplest, working_bits
from engine.display import Figure, Step
from engine.families.catalog import FAMILIES
from engine.families.discrete import DiscreteLaw
from engine.families.law import Law
from engine.families.normal import Normal
from engine.questions import latex
from engine.questions.distributions.continuous_working import asked, phi_terms
from engine.questions.distributions.grids import moments_of
from engine.questions.distributions.listed import ListedLaw
from engine.questions.distributions.plot import Layer
from engine.questions.distributions.query import Query, chance_of
from engine.questions.distributions.typeset import tex, worth

_FEWEST_EXPECTED = 5


@dataclass(frozen=True)
class Approximation:
    layer: Layer
    figure: Figure
    steps: tuple[Step, ...]
    note: str = ""


def approximations(query: Query, exact: Number, first_colour: int) -> Iterator[Approximation]:
    inputs = query.inputs
    if inputs.normal_approximation and not inputs.is_normal:
        yield _normal(query, exact, first_colour)
        first_colour += 1
    if inputs.poisson_approximation and inputs.takes_poisson:
        yield _poisson(query, exact, first_colour)


@lru_cache(maxsize=4)
def _stand_in(law: Law, family: str, _bits: int) -> Law:
    if family == "poisson":
        return FAMILIES["poisson"].make(law.mean())
    if isinstance(sd := moments_of(law)[-1], str) or not sd:
        problem = sd if isinstance(sd, str) else "0"
        raise InputError(
            f"A normal approximation needs an SD above 0 (here: {problem}).", field="approximation"
        )
    return Normal.with_variance(law.mean(), law.variance())


def _normal(query: Query, exact: Number, colour: int) -> Approximation:
    law = query.law
    normal = _stand_in(law, "normal", working_bits())
    spacing = law.spacing if isinstance(law, ListedLaw) else int(isinstance(law, DiscreteLaw))
    is_corrected = bool(spacing) and query.inputs.continuity_correction
    parts = _corrected(query, spacing) if is_corrected else query.intervals
    chance = chance_of(normal, parts)
    moments = rf"\mu {worth(normal.mean())}, \quad \sigma {worth(normal.sd())}"
    steps = [Step("The normal approximation Y has the same mean and SD as X.", moments)]
    if is_corrected and parts:
        half = formatting.plain(ratio(spacing, 2))
        words = f"Continuity correction: each value stands for {half} on either side of it."
        steps.append(Step(words, rf"{asked(query)} \approx {' + '.join(map(_of_y, parts))}"))
    if parts:
        line = rf"{phi_terms(normal, parts)} {latex.equals(chance)} {latex.chance(chance)}"
        steps.append(Step("As areas under the standard normal curve:", line))
    name = "Normal" + (", corrected" if is_corrected else ", uncorrected" if spacing else "")
    note = ""
    if query.inputs.family == "binomial":
        fewer = min(law.mean(), query.subject.parameters[0] - law.mean())
        if fewer < _FEWEST_EXPECTED:
            note = (
                f"The normal approximation wants np and n(1 − p) of {_FEWEST_EXPECTED} or more; "
                f"here one is {formatting.decimal(fewer, 3)}."
            )
    layer = Layer("Normal approximation", normal, parts, colour, follows_bars=True)
    return Approximation(layer, _figure(name, chance, exact, colour), tuple(steps), note)


def _corrected(query: Query, spacing: Number) -> list[Interval]:
    """Each end goes to halfway between the last value that counts and the first that does not."""
    origin = query.law.values[0] if isinstance(query.law, ListedLaw) else 0

    def edge(end: Number | None, *, before_it: bool) -> Number | None:
        if end is None:
            return None
        steps = ratio(end - origin, spacing)
        halves = 2 * ceil(steps) - 1 if before_it else 2 * floor(steps) + 1
        return simplest(origin + ratio(halves * spacing, 2))

    ends = [
        (edge(part.low, before_it=part.with_low), edge(part.high, before_it=not part.with_high))
        for part in query.intervals
    ]
    return [Interval(low, high) for low, high in ends if low is None or high is None or low < high]


def _of_y(part: Interval) -> str:
    if part.high is None:
        return "1" if part.low is None else f"P(Y > {tex(part.low)})"
    return f"P({'' if part.low is None else f'{tex(part.low)} < '}Y < {tex(part.high)})"


def _poisson(query: Query, exact: Number, colour: int) -> Approximation:
    poisson = _stand_in(query.law, "poisson", working_bits())
    chance = chance_of(poisson, query.intervals)
    step = Step(
        "The Poisson approximation has the same mean as X. It suits many trials that each seldom count.",
        rf"\lambda {worth(poisson.mean())}, \quad {asked(query)} \approx "
        rf"\sum_{{k}} \frac{{e^{{-\lambda}} \lambda^k}}{{k!}} \approx {latex.chance(chance)}",
    )
    layer = Layer("Poisson approximation", poisson, query.intervals, colour)
    return Approximation(layer, _figure("Poisson", chance, exact, colour), (step,))


def _figure(name: str, chance: Number, exact: Number, colour: int) -> Figure:
    return Figure(name, formatting.percent(chance), tuple(_errors(chance - exact, exact)), colour)


def _errors(error: Number, exact: Number) -> Sequence[str]:
    if not error or (isinstance(error, Ball) and error.arb.contains(0)):
        return ["no error to 15 digits"]
    size = magnitude(error) * 100
    points = f"error {'+' if error > 0 else '−'}{formatting.decimal(size, usual=3)} points"
    if not exact:
        return [points]
    return [points, f"relative error {formatting.decimal(ratio(size, exact), usual=2)}%"]
