"""How each family is fitted: its form in SciPy, the data that it can take, and where the search starts."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import stats

from engine.core.numbers import to_float
from engine.samples import log_heights
from engine.samples.sample import Floats, Sample


class Measures:
    """What the recipes need to know of a sample."""

    def __init__(self, sample: Sample) -> None:
        self.sample, self.x = sample, sample.floats
        self.least, self.greatest = float(self.x[0]), float(self.x[-1])
        self.mean, self.median = (to_float(value - sample.origin) for value in (sample.mean, sample.median))
        self.sd = to_float(sample.sd or 0) * math.sqrt(1 - 1 / len(sample))
        """With n below the line, as maximum likelihood has it."""

    @cached_property
    def logs(self) -> Floats:
        return np.log(self.x)

    @cached_property
    def mean_distance(self) -> float:
        return float(np.abs(self.x - self.median).mean())

    @property
    def middle_half(self) -> float:
        return float(self.x[3 * len(self.x) // 4] - self.x[len(self.x) // 4]) or self.mean_distance


Need = tuple[Callable[[Measures], object], str]
"""A test that the data must pass, and what it is in words."""
_SPREAD: Need = (lambda m: m.sd > 0, "values that differ")
_POSITIVE: Need = (lambda m: m.least > 0, "values above 0")
_NOT_NEGATIVE: Need = (lambda m: m.least >= 0, "values of 0 or more")
_NOT_ALL_ZERO: Need = (lambda m: m.greatest > 0, "a value above 0")
_WHOLE: Need = (lambda m: m.sample.is_whole and m.greatest - m.least < 1e15, "whole numbers")
_COUNTS = (_WHOLE, _NOT_NEGATIVE)
_FEW_TIES: Need = (
    lambda m: 2 * m.sample.distinct[1].max() < len(m.x),
    "data in which no one value makes up half",
)


@dataclass(frozen=True)
class Recipe:
    law: Any
    arguments: Callable[..., Sequence[float]]
    """From our parameters to SciPy's."""
    start: Callable[[Measures], Sequence[float]]
    needs: tuple[Need, ...]
    start_is_best: bool = False
    """Whether `start` is the maximum itself, when no parameter is held fixed."""
    edges: tuple[int, ...] = ()
    """The parameters that are best where they start, at the end of the data, whatever the others are."""
    places: tuple[int, ...] = ()
    """The parameters that move with the data when it is shifted. A family with none cannot be shifted."""
    log_height: Callable[..., Floats] | None = None
    """Of values and our parameters, where SciPy's logarithm of the density or mass will not do."""


def _as_given(*parameters: float) -> Sequence[float]:
    return parameters


def _shape_and_scale(shape: float, scale: float) -> Sequence[float]:
    return shape, 0, scale


def _beta_start(m: Measures) -> Sequence[float]:
    size = max(m.mean * (1 - m.mean) / m.sd**2 - 1, 0.01)
    return m.mean * size, (1 - m.mean) * size


def _negative_binomial_start(m: Measures) -> Sequence[float]:
    chance = min(m.mean / m.sd**2, 0.999)
    return m.mean * chance / (1 - chance), chance


RECIPES = {
    "normal": Recipe(stats.norm, _as_given, lambda m: (m.mean, m.sd), (_SPREAD,), True, places=(0,)),
    "lognormal": Recipe(
        stats.lognorm,
        lambda mu, sigma: (sigma, 0, np.exp(mu)),
        lambda m: (m.logs.mean(), m.logs.std()),
        (_POSITIVE, _SPREAD),
        True,
    ),
    "exponential": Recipe(
        stats.expon, lambda rate: (0, 1 / rate), lambda m: (1 / m.mean,), (_NOT_NEGATIVE, _NOT_ALL_ZERO), True
    ),
    "gamma": Recipe(
        stats.gamma,
        _shape_and_scale,
        lambda m: ((m.mean / m.sd) ** 2, m.sd * (m.sd / m.mean)),
        (_POSITIVE, _SPREAD),
        log_height=log_heights.gamma,
    ),
    "weibull": Recipe(
        stats.weibull_min,
        _shape_and_scale,
        lambda m: (min(1.28 / m.logs.std(), 20 / (m.logs[-1] - m.logs.mean())), np.exp(m.logs.mean())),
        (_POSITIVE, _SPREAD),
    ),
    "logistic": Recipe(
        stats.logistic, _as_given, lambda m: (m.median, 0.7 * m.mean_distance), (_SPREAD,), places=(0,)
    ),
    "laplace": Recipe(
        stats.laplace,
        _as_given,
        lambda m: (m.median, m.mean_distance),
        (_SPREAD,),
        True,
        places=(0,),
        log_height=log_heights.laplace,
    ),
    "cauchy": Recipe(
        stats.cauchy, _as_given, lambda m: (m.median, m.middle_half / 2), (_FEW_TIES,), places=(0,)
    ),
    "uniform": Recipe(
        stats.uniform,
        lambda a, b: (a, b - a),
        lambda m: (m.least, m.greatest),
        (_SPREAD,),
        edges=(0, 1),
        places=(0, 1),
    ),
    "beta": Recipe(
        stats.beta,
        _as_given,
        _beta_start,
        ((lambda m: m.least > 0 and m.greatest < 1, "values between 0 and 1"), _SPREAD),
        log_height=log_heights.beta,
    ),
    "pareto": Recipe(
        stats.pareto,
        _shape_and_scale,
        lambda m: (1 / (m.logs.mean() - m.logs[0]), m.least),
        (_POSITIVE, _SPREAD),
        True,
        edges=(1,),
    ),
    "student_t": Recipe(stats.t, _as_given, lambda _: (5,), ()),
    "chi_square": Recipe(stats.chi2, _as_given, lambda m: (m.median,), (_POSITIVE,)),
    "f": Recipe(stats.f, _as_given, lambda _: (5, 10), (_POSITIVE, _SPREAD)),
    "poisson": Recipe(
        stats.poisson, _as_given, lambda m: (m.mean,), _COUNTS, True, log_height=log_heights.poisson
    ),
    "geometric": Recipe(stats.geom, _as_given, lambda m: (1 / m.mean,), (_WHOLE, _POSITIVE), True),
    "negative_binomial": Recipe(
        stats.nbinom,
        _as_given,
        _negative_binomial_start,
        (*_COUNTS, _SPREAD, _NOT_ALL_ZERO),
        log_height=log_heights.negative_binomial,
    ),
    "binomial": Recipe(
        stats.binom,
        _as_given,
        lambda m: (m.greatest, m.mean / m.greatest),
        (*_COUNTS, _NOT_ALL_ZERO),
        log_height=log_heights.binomial,
    ),
    "bernoulli": Recipe(
        stats.bernoulli,
        _as_given,
        lambda m: (m.mean,),
        ((lambda m: m.sample.is_whole and m.least >= 0 and m.greatest <= 1, "values of 0 and 1"),),
        True,
    ),
    "uniform_int": Recipe(
        stats.randint, lambda a, b: (a, b + 1), lambda m: (m.least, m.greatest), (_WHOLE,), edges=(0, 1)
    ),
}
"""The families that are not here must have all their parameters typed."""
