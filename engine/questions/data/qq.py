"""The Q-Q plot, with its line, band and table, and the tests of normality."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from engine.core.formatting import at_most, decimal
from engine.display import CHART_POINTS, TABLE_ROWS, Answer, Chart, Figure, Grid, Series, Step
from engine.questions.data import summary
from engine.questions.data.histogram import model_name
from engine.questions.data.texts import (
    as_latex,
    axis_label,
    level_text,
    no_evidence,
    p_text,
    place,
    rounded,
    rounding_doubt,
    significance,
)
from engine.samples import normality
from engine.samples.comparing import model_for
from engine.samples.models import Curve, Model
from engine.samples.qq import qq
from engine.samples.sample import Floats, Sample
from engine.workbook.data import POSITIONS, DataInputs


def answer(sample: Sample, name: str, inputs: DataInputs) -> Answer:
    model, rule = model_for(sample, inputs.model), POSITIONS[inputs.positions]
    found = qq(sample, model, inputs.positions, int(inputs.confidence) / 100, min(CHART_POINTS, TABLE_ROWS))
    is_normal = isinstance(model, Curve) and model.normal is not None
    x = _across(model, found.quantiles)
    x_texts = [rounded(round(at, 12), 5, keep_zeros=True) if is_normal else place(sample, at) for at in x]
    values = [decimal(sample.value(rank), sample.digits) for rank in found.ranks]
    ranks, heading = [f"{rank:,}" for rank in found.ranks], "z" if is_normal else "Quantile"
    readings = tuple(
        f"Rank {rank}: {value} at {heading.lower()} {at}"
        for rank, value, at in zip(ranks, values, x_texts, strict=True)
    )
    points = Series(
        "Values", "points", x, _floats(sample.floats[np.array(found.ranks) - 1]), readings=readings
    )
    line = Series(model_name(model), "curve", (x[0], x[-1]), _floats(found.quantiles[[0, -1]]), colour=1)
    band = Series(
        "",
        "band",
        _across(model, found.band.quantiles),
        _floats(found.band.high),
        colour=1,
        floor=_floats(found.band.low),
    )
    x_label = "Normal z-score" if is_normal else axis_label(sample, f"Quantile of {model.formula}")
    positions = [rounded(at, 5 + len(str(len(sample))) * (at > 0.99)) for at in found.positions.tolist()]
    tests, notes = _normality(sample, inputs.confidence) if is_normal else ((), ())
    if tests and model.fitted < 2:
        notes += (
            "These tests are of any normal distribution. Test holds the data to the numbers you typed.",
        )
    return Answer(
        (*tests, *summary.figures(sample)),
        "Numerical: the quantiles and the band"
        + ", Shapiro-Wilk (Royston) and Anderson-Darling (D'Agostino and Stephens)" * bool(tests),
        Chart(f"{x_label} at {rule.formula}", axis_label(sample, name), (band, line, points), chance_y=False),
        Grid(
            ("Rank i", name, rule.formula, heading),
            tuple(zip(ranks, values, positions, x_texts, strict=True)),
            caption=normality.thinning_note(len(ranks), len(sample)) if len(ranks) < len(sample) else "",
        ),
        working=(
            *_working(model, inputs, len(sample), x_texts[0], is_normal=is_normal),
            *(_test_steps(sample) if is_normal else ()),
        ),
        notes=(
            *notes,
            f"Shaded: where each value falls {inputs.confidence}% of the time, if the line holds.",
        ),
    )


def _floats(values: Floats) -> tuple[float, ...]:
    return tuple(values.tolist())


def _across(model: Model, quantiles: Floats) -> tuple[float, ...]:
    """Every normal distribution shares one axis, that of z-scores."""
    mean, sd = (model.normal if isinstance(model, Curve) else None) or (0, 1)
    return _floats((quantiles - mean) / sd)


def _normality(sample: Sample, confidence: str) -> tuple[tuple[Figure, ...], tuple[str, ...]]:
    figures, found = [], {}
    reasons = normality.why_no_shapiro_wilk(sample), normality.why_no_anderson_darling(sample)
    if not reasons[0]:
        shapiro = normality.shapiro_wilk(sample)
        figures.append(
            Figure("Shapiro-Wilk p", p_text(float(shapiro.p)), (f"W = {decimal(shapiro.w, at_most(4))}",))
        )
        found["Shapiro-Wilk"] = shapiro.p
    if not reasons[1]:
        statistic, p = normality.anderson_darling(sample)
        text = p_text(p, normality.ANDERSON_DARLING_LEAST_P)
        figures.append(Figure("Anderson-Darling p", text, (f"A² = {rounded(statistic)}",)))
        found["Anderson-Darling"] = Fraction(p)
    level, notes = f"at the {level_text(confidence)}", tuple(filter(None, reasons))
    if against := [test for test, p in found.items() if p < significance(confidence)]:
        size_doubt = ("With this many values, even a harmless departure shows.",) * (len(sample) > 1_000)
        notes += rounding_doubt(sample) or size_doubt
        others = [f"{test} does not" for test in found if test not in against]
        finds = f"{' and '.join(against)} {'find' if against[1:] else 'finds'} it {level}"
        figures.append(Figure("", "", (finds, *others), claim="Evidence against a normal population"))
    elif found:
        figures.append(no_evidence("a normal population", confidence))
    return tuple(figures), notes


def _test_steps(sample: Sample) -> Iterator[Step]:
    if not normality.why_no_shapiro_wilk(sample):
        shapiro = normality.shapiro_wilk(sample)
        yield Step(
            "Shapiro-Wilk's W measures how straight the plot is, with weights a that follow the z-scores. "
            f"1 is straight. The chance that {len(sample):,} normal values give a W this low or lower is "
            f"p: {p_text(float(shapiro.p))}.",
            r"W = \frac{(\sum a_i x_{(i)})^2}{\sum (x_i - \bar{x})^2} \approx "
            + decimal(shapiro.w, at_most(4)),
        )
    if not normality.why_no_anderson_darling(sample):
        statistic, p = normality.anderson_darling(sample)
        yield Step(
            "Anderson-Darling's A² weighs the tails more. Here u is the normal chance below each sorted "
            "value, by the sample's mean and SD. The chance that normal values give an A² this high or "
            f"higher is p: {p_text(p, normality.ANDERSON_DARLING_LEAST_P)}.",
            r"A^2 = {-n} - \sum \frac{2i - 1}{n} \ln (u_i (1 - u_{n+1-i})) \approx "
            + as_latex(rounded(statistic)),
        )


def _working(model: Model, inputs: DataInputs, size: int, first: str, *, is_normal: bool) -> tuple[Step, ...]:
    rule = POSITIONS[inputs.positions]
    top, bottom = f"{1 - rule.offset:.12g}", f"{size + 1 - 2 * rule.offset:.12g}"
    symbol = r"z_1 = \Phi^{-1}" if is_normal else "q_1 = F^{-1}"
    what = "z-score" if is_normal else "quantile"
    careful = " With parameters fitted to these same values, they stray less." * bool(model.fitted)
    return (
        Step(
            f"Sort the values. The one of rank i gets the {what} that has {rule.formula} of the distribution "
            f"below it ({rule.name}'s positions). For the least value:",
            rf"{symbol}\left(\frac{{{top}}}{{{bottom}}}\right) \approx {as_latex(first)}",
            f"=NORM.S.INV({top}/{bottom})" if is_normal else f"quantile({model.formula}, {top}/{bottom})",
        ),
        Step(
            f"A sample from {model.formula} lies near the line. A bow shows a different skew, and an S shows "
            "heavier or lighter tails.",
            r"x = \mu + \sigma z" if is_normal else "x = q",
        ),
        Step(
            f"The band holds each value by itself {inputs.confidence}% of the time, so a few of many may lie "
            f"outside it.{careful} It rests on the chance below the value of rank i:",
            rf"F(x_{{(i)}}) \sim \mathrm{{Beta}}(i, {size + 1} - i)",
        ),
    )
