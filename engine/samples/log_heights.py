"""Logarithms of densities and masses, where SciPy's lose their digits.

It subtracts log-gammas, whose rounding outweighs the likelihood once a shape is large, as it is for values
such as 10,000,000 ± 1. Each of these is built on a Poisson term that is measured from its own peak.
"""

from __future__ import annotations

import numpy as np
from scipy import special

from engine.samples.sample import Floats

Reals = Floats | float
_STIRLING_FROM = 100


def poisson(count: Reals, mean: Reals) -> Floats:
    """The count need not be whole."""
    k = np.asarray(count, np.float64)
    stirling = -np.log(2 * np.pi * k) / 2 - (1 - (1 / 30 - 1 / (105 * k * k)) / (k * k)) / (12 * k)
    peak = np.where(k < _STIRLING_FROM, special.xlogy(k, k) - k - special.gammaln(k + 1), stirling)
    change = (mean - k) / k
    log_ratio = np.where(np.abs(change) < 0.5, np.log1p(change), np.log(mean) - np.log(k))
    return np.where(k == 0, -mean, peak + k * log_ratio - (mean - k))


def _split(hits: Reals, misses: Reals, chance: Reals) -> Floats:
    """Two Poisson counts, given their sum, are binomial."""
    trials = hits + misses
    return poisson(hits, trials * chance) + poisson(misses, trials * (1 - chance)) - poisson(trials, trials)


def binomial(x: Floats, trials: float, chance: float) -> Floats:
    return _split(x, trials - x, chance)


def negative_binomial(x: Floats, successes: float, chance: float) -> Floats:
    return _split(successes, x, chance) - np.log1p(x / successes)


def gamma(x: Floats, shape: float, scale: float) -> Floats:
    return np.asarray(poisson(shape, x / scale) + np.log(shape) - np.log(x))


def beta(x: Floats, a: float, b: float) -> Floats:
    return np.asarray(_split(a, b, x) + np.log(a * b / (a + b)) - np.log(x) - np.log1p(-x))


def laplace(x: Floats, location: float, scale: float) -> Floats:
    """SciPy takes the logarithm of the density, which is 0 in floats for a far outlier."""
    return np.asarray(-np.abs(x - location) / scale - np.log(2 * scale))
