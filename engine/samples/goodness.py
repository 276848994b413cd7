"""Whether a sample could have come from a model."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy import stats

from engine.samples.count_tests import LEAST_EXPECTED, CountTest, count_test
from engine.samples.models import Curve, Masses, Model
from engine.samples.sample import Floats, Sample

_MOST_SLOW_POINTS = 1_000
_MOST_CLASSES = 100


@dataclass(frozen=True)
class Impossible:
    """Some values can never happen under the model, which settles the question."""

    example: float


@dataclass(frozen=True)
class Kolmogorov:
    distance: float
    p: float


@dataclass(frozen=True)
class Classed:
    test: CountTest
    marks: Floats
    """For masses, each outcome. For a curve, the edges between the classes."""


def goodness(sample: Sample, model: Model) -> Impossible | Kolmogorov | Classed:
    values, counts = sample.distinct
    if (example := next(iter(model.impossible(values)), None)) is not None:
        return Impossible(float(example))
    if isinstance(model, Masses):
        places = np.minimum(np.searchsorted(model.values, values), len(model.values) - 1)
        seen = np.bincount(places, counts, len(model.values)).astype(np.float64)
        # Tails that are left off cannot matter to a pooled class, but could to an exact test.
        may_be_exact = model.is_whole_list or bool(np.isin(values, model.values).all())
        return Classed(count_test(seen, model.chances, model.fitted, may_be_exact=may_be_exact), model.values)
    # Rounding makes steps in the sample that Kolmogorov's test would hold against any curve.
    is_fine = len(values) >= 0.9 * len(sample) or len(sample) < 3 * LEAST_EXPECTED
    if not model.fitted and is_fine and not (model.is_slow and len(values) > _MOST_SLOW_POINTS):
        return _kolmogorov(sample, model)
    return _in_classes(sample, model)


def _kolmogorov(sample: Sample, model: Curve) -> Kolmogorov:
    values, counts = sample.distinct
    after = np.cumsum(counts) / len(sample)
    if sample.has_ties:
        # Each value stands for all that round to it.
        to_start, to_end = (model.at_most(values + side * float(sample.grain) / 2) for side in (-1, 1))
    else:
        to_start = to_end = model.at_most(values)
    distance = float(max((after - to_end).max(), (to_start - after + counts / len(sample)).max()))
    return Kolmogorov(distance, float(stats.kstwo.sf(distance, len(sample))))


def _in_classes(sample: Sample, model: Curve) -> Classed:
    """Classes of about equal chance, by Moore's rule, with their edges halfway between rounded values."""
    size, least, grain = len(sample), sample.floats[0], float(sample.grain)
    count = max(2, min(round(2 * size**0.4), size // (LEAST_EXPECTED + 1), _MOST_CLASSES))
    edges = model.quantile(np.arange(1, count) / count)
    if sample.has_ties:
        edges = np.unique(least + (np.floor((edges - least) / grain) + 0.5) * grain)
    chances = np.diff(model.at_most(edges), prepend=0, append=1)
    seen = np.diff(np.searchsorted(sample.floats, edges, "right"), prepend=0, append=size).astype(np.float64)
    return Classed(count_test(seen, chances, model.fitted, may_be_exact=False), edges)
