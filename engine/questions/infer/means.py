"""z and t tests and intervals: for one mean, for two, and for pairs."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from engine.core import formatting
from engine.core.errors import InputError, in_field
from engine.core.numbers import Number, sharp
from engine.core.results import Accuracy
from engine.display import Figure, Grid, Step
from engine.formula.session import number
from engine.inference.means import Estimate, Summary, one_mean, pooled_means, pooled_variance, two_means
from engine.pictures import Illustrated
from engine.questions.infer import sources, steps
from engine.questions.infer.asking import (
    Question,
    digits_of_ends,
    digits_to_part,
    p_text,
    read_confidence,
    read_side,
    typed_count,
    typed_number,
)
from engine.questions.infer.steps import gives, tex
from engine.questions.infer.tails import curve_chart, letter
from engine.questions.showing import accuracy_text
from engine.samples.reading import Reading
from engine.workbook.data import DataSet
from engine.workbook.infer import MeanInputs

_SUBJECTS = {
    "one": ("the mean", "μ"),
    "two": ("the difference of the means", "μ₁ − μ₂"),
    "paired": ("the mean difference", "μ"),
}
_TYPED = {
    "one": {"Sample": ("size", "mean", "sd")},
    "two": {"Sample 1": ("size", "mean", "sd"), "Sample 2": ("second_size", "second_mean", "second_sd")},
    "paired": {"Differences": ("pairs", "mean_difference", "sd_of_differences")},
}
_SIGMAS = ("sigma", "second_sigma")
_LARGE = 30
_AWAITS_CLAIM = "For a p-value, type the value to test beside “Claim, H₀”."


def answer(inputs: MeanInputs, values: DataSet) -> Illustrated:
    read = sources.readings(values, inputs.columns, inputs.design) if inputs.source == "data" else ()
    names = [each.name for each in read] or list(_TYPED[inputs.design])
    samples = _from_data(inputs, read) if read else _from_fields(inputs)
    estimate, method = _estimate(inputs, samples)
    field = "null" if inputs.design == "one" else "null_difference"
    awaits_claim = inputs.goal == "test" and not getattr(inputs, field).strip()
    if awaits_claim:
        inputs = replace(inputs, goal="interval")
    null = typed_number(getattr(inputs, field), field) if inputs.goal == "test" else None
    ends = digits_of_ends(digits_to_part(estimate.value, estimate.error))
    written = partial(formatting.decimal, digits=ends)
    question = Question(*_SUBJECTS[inputs.design], null, read_side(inputs), read_confidence(inputs), written)
    interval = question.interval_figure(estimate.interval(question.confidence, question.side))
    critical = estimate.critical(question.confidence, question.side)
    estimated = Figure(
        " − ".join(f"Mean of {name}" for name in names) if read else "Estimate", written(estimate.value)
    )
    error = Figure("Standard error", formatting.decimal(estimate.error))
    df = [] if estimate.df is None else [Figure("df", formatting.decimal(estimate.df))]
    working = _error_steps(inputs, samples, estimate)
    if null is None:
        margin = Figure("Margin", f"± {formatting.decimal(critical * estimate.error)}")
        figures = listed = [interval, estimated, margin, error, *df]
    else:
        p = estimate.p_value(null, question.side)
        statistic = Figure(letter(estimate), formatting.decimal(sharp(estimate.statistic(null)), usual=5))
        figures = [question.p_figure(p), statistic, *df, estimated, interval, question.verdict(p)]
        listed = [estimated, error, statistic, *df, Figure("p-value", p_text(p)), interval]
        working.insert(0, Step(f"Test {question.hypotheses}."))
        working += [*steps.p_value_steps(estimate, question), Step(question.meaning(p))]
    working += [
        steps.critical_step(estimate, question),
        steps.interval_step(estimate, question, f"Go that many standard errors out. {question.coverage}"),
    ]
    rows = (*((each.label, each.text) for each in listed), ("Critical value", formatting.decimal(critical)))
    return Illustrated(
        tuple(figures),
        accuracy_text(Accuracy.ROUNDED),
        curve_chart(estimate, question),
        Grid(("", method), rows, (0,)),
        _samples_grid(names, samples, "Known SD" if inputs.method == "z" else "SD"),
        tuple(working),
        (*[_AWAITS_CLAIM] * awaits_claim, *sources.reading_notes(read)),
        assumptions=_assumptions(inputs, method, samples),
    )


def _variance(text: str, field: str) -> Number:
    """An SD may be typed as sqrt(2)."""
    if "sqrt" in text.lower():
        with in_field(field):
            sd = number(text)
    else:
        sd = typed_number(text, field)
    if sd <= 0:
        raise InputError("A standard deviation must be above 0.", field=field)
    return sd * sd


def _from_fields(inputs: MeanInputs) -> list[Summary]:
    samples, is_known = [], inputs.method == "z"
    for (size, mean, sd), sigma in zip(_TYPED[inputs.design].values(), _SIGMAS, strict=False):
        spread = sigma if is_known else sd
        samples.append(
            Summary(
                typed_count(getattr(inputs, size), size, 1 if is_known else 2),
                typed_number(getattr(inputs, mean), mean),
                _variance(getattr(inputs, spread), spread),
            )
        )
    return samples


def _from_data(inputs: MeanInputs, read: tuple[Reading, ...]) -> list[Summary]:
    samples = []
    for each, sigma in zip(read, _SIGMAS, strict=False):
        variance = _variance(getattr(inputs, sigma), sigma) if inputs.method == "z" else each.sample.variance
        if variance is None:
            raise InputError(f"“{each.name}” has only one value, and t needs two or more.", field="columns")
        samples.append(Summary(len(each.sample), each.sample.mean, variance))
    if not any(sample.variance for sample in samples):
        raise InputError(
            "The values do not vary, so their standard error is 0 and t has no value.", field="columns"
        )
    return samples


def _estimate(inputs: MeanInputs, samples: list[Summary]) -> tuple[Estimate, str]:
    is_known = inputs.method == "z"
    if inputs.design != "two":
        estimate = one_mean(samples[0], known_sd=is_known)
        return estimate, f"{'Paired' if inputs.design == 'paired' else 'One-sample'} {letter(estimate)}"
    if inputs.method == "pooled":
        return pooled_means(*samples), "Pooled t"
    return two_means(*samples, known_sd=is_known), "Two-sample z" if is_known else "Welch's t"


def _assumptions(inputs: MeanInputs, method: str, samples: list[Summary]) -> str:
    drawn = {
        "one": "a random sample",
        "two": "independent random samples",
        "paired": "a random sample of pairs",
    }
    taken = [drawn[inputs.design]]
    if method == "Pooled t":
        taken.append("equal SDs in the two populations")
    if min(sample.size for sample in samples) < _LARGE:
        taken.append(
            f"roughly normal {'differences' if inputs.design == 'paired' else 'values'}, as n is small"
        )
    return f"{method}. It assumes {' and '.join(taken)}."


def _samples_grid(names: list[str], samples: list[Summary], spread: str) -> Grid:
    rows = tuple(
        (name, f"{each.size:,}", formatting.decimal(each.mean, 10), formatting.decimal(each.sd, 10))
        for name, each in zip(names, samples, strict=True)
    )
    return Grid(("", "n", "Mean", spread), rows, (0,))


def _error_steps(inputs: MeanInputs, samples: list[Summary], estimate: Estimate) -> list[Step]:
    s, error = r"\sigma" if inputs.method == "z" else "s", gives(estimate.error)
    first, second = samples[0], samples[-1]
    if inputs.design != "two":
        lead = "Treat the differences as one sample. " if inputs.design == "paired" else ""
        df = "" if estimate.df is None else rf", \quad df = n - 1 = {estimate.df}"
        numbers = rf"\frac{{{tex(first.sd)}}}{{\sqrt{{{first.size}}}}}"
        formula = rf"SE = \frac{{{s}}}{{\sqrt{{n}}}} = {numbers} {error}{df}"
        return [Step(f"{lead}Find the standard error of the mean.", formula)]
    digits = digits_to_part(first.mean, estimate.error) + 1
    difference = (
        rf"\bar x_1 - \bar x_2 = {steps.minus(first.mean, second.mean, digits)} {gives(estimate.value)}"
    )
    found = [Step("Take the second mean from the first.", difference)]
    if inputs.method == "pooled":
        pooled = pooled_variance(first, second)
        squares = " + ".join(rf"{each.size - 1} \times {tex(each.variance)}" for each in samples)
        sizes = rf"\frac{{1}}{{{first.size}}} + \frac{{1}}{{{second.size}}}"
        return [
            *found,
            Step(
                f"Pool the variances, over n₁ + n₂ − 2 = {estimate.df} degrees of freedom.",
                rf"s_p^2 = \frac{{{squares}}}{{{estimate.df}}} {gives(pooled)}",
            ),
            Step("Find the standard error.", rf"SE = \sqrt{{{tex(pooled)} \left({sizes}\right)}} {error}"),
        ]
    parts = " + ".join(rf"\frac{{{tex(each.variance)}}}{{{each.size}}}" for each in samples)
    general = rf"\sqrt{{\frac{{{s}_1^2}}{{n_1}} + \frac{{{s}_2^2}}{{n_2}}}}"
    found.append(
        Step("The variances of independent means add.", rf"SE = {general} = \sqrt{{{parts}}} {error}")
    )
    if estimate.df is not None:
        below = " + ".join(f"({tex(each.variance_of_mean)})^2 / {each.size - 1}" for each in samples)
        formula = rf"df = \frac{{({tex(estimate.variance)})^2}}{{{below}}} {gives(estimate.df)}"
        found.append(Step("Welch's degrees of freedom allow for unequal SDs.", formula))
    return found
