"""Could these values have come from that roll or distribution?"""

from __future__ import annotations

import numpy as np
from msgspec.structs import replace

from engine.core.formatting import plain
from engine.display import CHART_POINTS, Answer, Chart, Figure, Series, Step
from engine.questions.data import histogram
from engine.questions.data.texts import (
    as_latex,
    axis_label,
    p_text,
    place,
    rounded,
    rounding_doubt,
    significance,
)
from engine.questions.data.verdicts import INDEPENDENT, count_answer, impossible_answer, verdict
from engine.samples.comparing import model_for
from engine.samples.goodness import Classed, Impossible, Kolmogorov, goodness
from engine.samples.histogram import histogram as counted_in_bins
from engine.samples.models import Curve, Masses, Model
from engine.samples.normality import kept_ranks
from engine.samples.sample import Sample
from engine.workbook.data import DataInputs


def answer(sample: Sample, name: str, inputs: DataInputs) -> Answer:
    model = model_for(sample, inputs.model)
    found, claim = goodness(sample, model), model.formula[:60]
    if isinstance(found, Impossible):
        chart = histogram.chart(sample, name, counted_in_bins(sample), [model])
        return impossible_answer(claim, place(sample, found.example), chart)
    if isinstance(found, Kolmogorov):
        assert isinstance(model, Curve)
        return _kolmogorov(sample, name, model, found, inputs.confidence)
    labels = _labels(sample, model, found)
    shown = count_answer(found.test, name, labels, claim, inputs.confidence, model.fitted)
    # The classes allow for rounding, but the fit of a curve does not.
    is_doubtful = isinstance(model, Curve) and model.fitted and found.test.p < significance(inputs.confidence)
    doubt = rounding_doubt(sample) if is_doubtful else ()
    return replace(shown, notes=(*(doubt or _rounding_note(sample, model)), *shown.notes))


def _rounding_note(sample: Sample, model: Model) -> tuple[str, ...]:
    words = f"Some values are equal, so all are taken as rounded to the nearest {plain(sample.grain)}."
    return (words,) * (isinstance(model, Curve) and sample.has_ties)


def _labels(sample: Sample, model: Model, found: Classed) -> list[str]:
    classes, labels = found.test.classes, []
    has_ends = isinstance(model, Masses) and model.is_whole_list
    above = "≥" if isinstance(model, Masses) else ">"
    for part in classes:
        ends = (part[0], part[-1]) if isinstance(model, Masses) else (part[0] - 1, part[-1])
        low, high = (place(sample, found.marks[min(at, len(found.marks) - 1)]) for at in ends)
        if isinstance(model, Masses) and len(part) == 1:
            labels.append(low)
        elif part is classes[0] and not has_ends:
            labels.append(f"≤ {high}")
        else:
            labels.append(f"{above} {low}" if part is classes[-1] and not has_ends else f"{low} to {high}")
    return labels


def _kolmogorov(sample: Sample, name: str, model: Curve, found: Kolmogorov, confidence: str) -> Answer:
    size, distance = len(sample), rounded(found.distance)
    ranks = np.array(kept_ranks(size, CHART_POINTS // 2))
    x = sample.floats[ranks - 1]
    stairs = np.column_stack([ranks - 1, ranks]).ravel() / size
    across = np.union1d(np.linspace(x[0], x[-1], 100), x[:: len(x) // 50 + 1])
    series = (
        Series("The data", "curve", tuple(np.repeat(x, 2).tolist()), tuple(stairs.tolist())),
        Series(model.formula, "curve", tuple(across.tolist()), tuple(model.at_most(across).tolist()), 1),
    )
    return Answer(
        (
            Figure("Kolmogorov-Smirnov test, p", p_text(found.p), (f"D = {distance}",)),
            verdict(found.p, model.formula[:60], confidence),
        ),
        "Numerical: Kolmogorov's distribution for this many values",
        Chart(axis_label(sample, name), "Share at or below", series),
        histogram.table(sample, name, counted_in_bins(sample), confidence),
        working=(
            Step(
                "D is the widest gap between the data's share and the claimed chance at or below a value. "
                f"p is the chance of a gap at least as wide among {size:,} values.",
                rf"D = \max_x \left| F_n(x) - F(x) \right| \approx {as_latex(distance)}",
            ),
            Step(INDEPENDENT),
        ),
        notes=tuple(f"{note} That makes p somewhat too large." for note in _rounding_note(sample, model)),
    )
