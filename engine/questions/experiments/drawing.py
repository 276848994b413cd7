"""Seeded draws from a named family. They come from the simulator, not from the exact maths."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.random import Generator

from engine.core import formatting, limits
from engine.core.errors import InputError, did_you_mean, in_field
from engine.core.numbers import Number, to_float
from engine.core.odds import odds_as_fraction
from engine.families.catalog import FAMILIES
from engine.families.law import Law, ParameterError
from engine.forms.numbers import whole_number
from engine.formula.session import number
from engine.samples.sample import Floats
from engine.sampling import families as sampling
from engine.workbook.experiments import LARGEST_SEED, parameter_field

LARGEST_DRAWN = 1e100
_MOST_RAMP_PULLS = 10_000_000


def whole(value: int | str, field: str, name: str, least: int, most: int) -> int:
    with in_field(field):
        return whole_number(str(value), name, least, most)


def rounded(value: float, digits: int = 4, *, spread: float = 0) -> str:
    """A simulated figure, with more digits where it is large beside the `spread` of its kind."""
    more = math.floor(math.log10(abs(value) / spread)) if 0 < spread < abs(value) else 0
    return formatting.decimal(Fraction(float(value)), min(15, formatting.at_most(digits) + more))


def generator(seed: int) -> Generator:
    return np.random.default_rng(whole(seed, "seed", "Seed", 0, LARGEST_SEED))


@dataclass(frozen=True)
class Population:
    family: str
    parameters: tuple[Number, ...]
    law: Law

    @property
    def name(self) -> str:
        return FAMILIES[self.family].form.call(tuple(map(formatting.plain, self.parameters)))

    def draw(self, seed: int, samples: int, size: int) -> Floats:
        """A sample in each row. A larger size keeps the values of a smaller one, and adds to them."""
        bulk, family = generator(seed), sampling.FAMILIES[self.family]
        pairs = zip(family.parameters, map(to_float, self.parameters), strict=True)
        numbers = [round(value) if kind == "w" else value for kind, value in pairs]
        if self.family == "pity":
            with in_field("family"):
                pulls, advice = (
                    samples * size * _ramp_pulls(*numbers),
                    "Try a steeper rise, or fewer or smaller samples.",
                )
                limits.check(pulls, _MOST_RAMP_PULLS, "pulls on the ramp to simulate", advice)
        try:
            drawn = np.array([family.draw(bulk, *numbers) for _ in range(samples * size)], np.float64)
        except (ValueError, OverflowError, ZeroDivisionError):
            raise InputError(f"{self.name} is too extreme to draw from.", field="family") from None
        largest = np.abs(drawn).max()
        must_differ = self.law.continuous or largest > 2**52
        if not largest < LARGEST_DRAWN or (
            must_differ and np.ptp(drawn) < max(1 / LARGEST_DRAWN, largest * 1e-10)
        ):
            raise InputError(f"The values of {self.name} are too large or too close to draw.", field="family")
        return drawn.reshape(size, samples).T


def _ramp_pulls(rate: float, ramp_from: float, step: float, cap: float) -> float:
    """About how many pulls one value takes on the ramp, where the simulator plays them one by one."""
    if not step or cap <= ramp_from:
        return 0
    length = min(cap - ramp_from, math.sqrt(math.pi / 2 / step), 1 / rate if rate else math.inf)
    return math.pow(1 - rate, ramp_from - 1) * length


def population(name: str, texts: tuple[str, ...]) -> Population:
    if name not in FAMILIES:
        raise InputError(f"There is no family called {name}.{did_you_mean(name, FAMILIES)}", field="family")
    family, numbers = FAMILIES[name], []
    for parameter, text in zip(family.parameters, (*texts, *[""] * len(family.parameters)), strict=False):
        with in_field(parameter_field(parameter.name)):
            if not text.strip():
                raise InputError("Type a number here.")
            numbers.append(number(odds_as_fraction(text)))
    try:
        with in_field("family"):
            law = family.make(*numbers)
    except ParameterError as error:
        raise InputError(error.problem, field=parameter_field(error.parameter)) from None
    found = Population(name, tuple(numbers), law)
    if law.has_variance and not law.variance():
        raise InputError(
            f"{found.name} always has the same value, so its samples are all alike.", field="family"
        )
    return found
