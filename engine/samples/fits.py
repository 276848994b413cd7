"""Maximum-likelihood fits, and their ranking by AIC."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from scipy import optimize, special

from engine.core.errors import InputError
from engine.core.family_forms import FORMS, FamilyForm
from engine.core.formatting import decimal, plain
from engine.core.numbers import Number, to_float
from engine.samples.fit_recipes import RECIPES, Measures
from engine.samples.models import Curve, Model, scipy_curve, scipy_masses
from engine.samples.normality import kept_ranks
from engine.samples.sample import Floats, Sample

MOST_SEARCHED = 4_000
"""Past this many different values, a search sees runs of neighbours as their mean."""
_FARTHEST = 14
"""In logarithms. A search that ends farther than this from its start was running off to infinity."""
_MOST_TRIALS = 10**6
_USUAL_DIGITS = 6
_UNRANKED = ("student_t", "chi_square", "f")
"""They are for test statistics, and have no location or scale to fit."""
Held = Sequence[Number | None]
"""For each parameter, its value, or None to have it fitted."""


class NoFitError(InputError):
    def __init__(self, form: FamilyForm, reason: str) -> None:
        super().__init__(f"{form.title} cannot be fitted: {reason}.", field="family")
        self.reason = reason


@dataclass(frozen=True, eq=False)
class Fit:
    sample: Sample
    form: FamilyForm
    parameters: tuple[float, ...]
    """Those that are places are measured from the sample's origin."""
    held: Held

    @property
    def fitted(self) -> int:
        return sum(value is None for value in self.held)

    @cached_property
    def texts(self) -> tuple[str, ...]:
        places, origin = RECIPES[self.form.name].places, self.sample.origin
        # A family with no place holds the position of the data in all of its parameters.
        digits = _USUAL_DIGITS if places or self.sample.digits == _USUAL_DIGITS else self.sample.digits + 2
        # A float's last bit must not round a mean of 50.15125 down here, where the summary rounds it up.
        values = (
            Fraction(f"{value:.15g}" if self.sample.digits < 15 else value) for value in self.parameters
        )
        return tuple(
            plain(held)
            if held is not None
            else decimal(value + origin, self.sample.digits)
            if at in places
            else decimal(value, digits)
            for at, (value, held) in enumerate(zip(values, self.held, strict=True))
        )

    @cached_property
    def log_likelihood(self) -> float:
        return _log_likelihood(self.form, self.parameters, *self.sample.distinct)

    @property
    def aic(self) -> float:
        return 2 * self.fitted - 2 * self.log_likelihood

    @cached_property
    def model(self) -> Model:
        recipe, make = RECIPES[self.form.name], scipy_curve if self.form.continuous else scipy_masses
        law = recipe.law(*recipe.arguments(*self.parameters))
        model = make(self.form.call(self.texts), self.fitted, law)
        if isinstance(model, Curve) and (log_height := recipe.log_height):

            def density(x: Floats) -> Floats:
                with np.errstate(all="ignore"):
                    logs = log_height(x, *self.parameters)
                    # Only at an end of its range, or beyond, is there no logarithm.
                    return np.where(np.isfinite(logs), np.exp(logs), law.pdf(x))

            return replace(model, density=density)
        return model


def _log_likelihood(form: FamilyForm, parameters: Sequence[float], values: Floats, counts: Floats) -> float:
    recipe = RECIPES[form.name]
    with np.errstate(all="ignore"):
        numbers = list(map(np.float64, parameters))
        if recipe.log_height:
            logs = recipe.log_height(values, *numbers)
        else:
            log_height = recipe.law.logpdf if form.continuous else recipe.law.logpmf
            logs = log_height(values, *recipe.arguments(*numbers))
        total = float((logs * counts).sum())
    return total if math.isfinite(total) else -math.inf


@lru_cache(maxsize=1)
def _fits_of(_sample: Sample) -> dict[tuple[str, Held], Fit]:
    return {}


def fit(sample: Sample, family: str, held: tuple[Number | None, ...] = ()) -> Fit:
    form, known = FORMS[family], _fits_of(sample)
    held += (None,) * (len(form.parameters) - len(held))
    if (family, held) not in known:
        if len(known) > 100:
            known.clear()
        with np.errstate(all="ignore"):
            known[family, held] = Fit(sample, form, tuple(map(float, _best(sample, form, held))), held)
    return known[family, held]


def _best(sample: Sample, form: FamilyForm, held: Held) -> Sequence[float]:
    recipe = RECIPES[form.name]
    if sample.origin and not recipe.places:
        raise NoFitError(form, "the values differ only past their ninth digit")
    given = {
        at: to_float(value - sample.origin * (at in recipe.places))
        for at, value in enumerate(held)
        if value is not None
    }
    if len(given) == len(held):
        return list(given.values())
    measures = Measures(sample)
    for passes, words in recipe.needs:
        if not passes(measures):
            raise NoFitError(form, f"it needs {words}")
    start = [given.get(at, value) for at, value in enumerate(recipe.start(measures))]
    if not all(map(math.isfinite, start)):
        raise NoFitError(form, "the values are too large or too small")
    if recipe.start_is_best and not given:
        return start
    if form.name == "negative_binomial" and not given and measures.sd**2 <= measures.mean:
        raise NoFitError(form, "it needs a variance above the mean")
    values, counts = _searched(sample) if form.continuous else sample.distinct

    def score(parameters: Sequence[float]) -> float:
        return _log_likelihood(form, parameters, values, counts) / len(sample)

    if form.name == "binomial":
        start = _best_binomial(measures, given, score)
    if score(start) == -math.inf:
        raise NoFitError(form, "some of the values are impossible under it")
    free = [at for at in range(len(held)) if at not in given and at not in recipe.edges]
    if form.name == "binomial" or not free:
        return start
    return _search(form, start, free, start[-1] if recipe.places else 1, score)


@lru_cache(maxsize=1)
def _searched(sample: Sample) -> tuple[Floats, Floats]:
    if len(sample.distinct[0]) <= MOST_SEARCHED:
        return sample.distinct
    starts = np.array(kept_ranks(len(sample), MOST_SEARCHED)) - 1
    counts = np.diff(starts, append=len(sample)).astype(np.float64)
    return np.add.reduceat(sample.floats, starts) / counts, counts


def _best_binomial(m: Measures, given: dict[int, float], score: Callable[..., float]) -> list[float]:
    """The likelihood rises with the number of trials and then falls, so halving finds its top."""

    def with_trials(trials: float) -> list[float]:
        return [trials, given.get(1, min(1, m.mean / trials) if trials else 0)]

    if 0 in given:
        return with_trials(given[0])
    if not given and m.sd**2 >= m.mean:
        raise NoFitError(FORMS["binomial"], "it needs a variance below the mean, or the number of trials")

    def is_past_the_top(trials: int) -> bool:
        return score(with_trials(trials + 1)) <= score(with_trials(trials))

    low = high = int(m.greatest)
    while not is_past_the_top(high):
        low, high = high, 2 * high
        if high > _MOST_TRIALS:
            raise NoFitError(FORMS["binomial"], f"it would need over {_MOST_TRIALS:,} trials")
    return with_trials(low + bisect_left(range(low, high), True, key=is_past_the_top))


def _search(
    form: FamilyForm, start: list[float], free: list[int], scale: float, score: Callable[..., float]
) -> list[float]:
    def moved(steps: Any) -> list[float]:
        parameters = list(start)
        for at, step in zip(free, steps, strict=True):
            domain = form.parameters[at].domain
            if domain == "real":
                parameters[at] += scale * np.sinh(step)
            elif domain.startswith("chance"):
                parameters[at] = special.expit(special.logit(start[at]) + step)
            else:
                parameters[at] *= np.exp(step)
        return parameters

    def loss(steps: Floats) -> float:
        return -score(moved(steps))

    simplex = np.vstack([np.zeros(len(free)), 0.2 * np.eye(len(free))])
    options: Any = {"initial_simplex": simplex, "xatol": 1e-8, "fatol": 1e-6, "maxfev": 1_000}
    found = optimize.minimize(loss, np.zeros(len(free)), method="Nelder-Mead", options=options)
    if not found.success or np.abs(found.x).max() > _FARTHEST:
        raise NoFitError(form, "its likelihood has no highest point on this data")
    return moved(found.x)


@lru_cache(maxsize=2)
def ranking(sample: Sample, *, continuous: bool) -> tuple[list[Fit], dict[str, str]]:
    """The fits from best to worst, and why each other family has none.

    A density changes with the unit of measure and a mass does not, so the two are never ranked together.
    """
    fits, left_out = [], {}
    for family in RECIPES:
        if FORMS[family].continuous == continuous and family not in _UNRANKED:
            try:
                if (found := fit(sample, family)).log_likelihood == -math.inf:
                    raise NoFitError(found.form, "its likelihood is too small for a float")
                fits.append(found)
            except NoFitError as error:
                left_out[FORMS[family].title] = error.reason
    return sorted(fits, key=lambda found: found.aic), left_out
