"""Each way to describe a distribution in Explore, read into a `Subject`."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from engine.core import formatting, limits
from engine.core.errors import InputError, did_you_mean, in_field
from engine.core.family_forms import FORMS, NORMAL
from engine.core.numbers import Number, ceil, compare, floor, ratio, sharp, simplest, working_bits
from engine.core.results import ValueResult
from engine.core.table import Table
from engine.display import Step
from engine.families.law import ParameterError
from engine.families.normal import Normal
from engine.forms.explore import written_law
from engine.formula.lines import parse_expression
from engine.formula.session import Session
from engine.questions.distributions import tail_fit
from engine.questions.distributions.listed import ListedLaw
from engine.questions.distributions.subject import Subject, from_text, named, read_number
from engine.questions.distributions.typeset import bracketed, rounded, tex, worth
from engine.workbook.explore import MOST_TABLE_ROWS, ExploreInputs, parameter_field, part_field


def read_subject(inputs: ExploreInputs) -> Subject:
    """It is kept while only the question changes, so that a drag does not pay for it again."""
    described = ExploreInputs(
        inputs.family,
        inputs.parameters,
        inputs.tails,
        inputs.table,
        inputs.density,
        inputs.roll,
        inputs.normals,
    )
    return _read(described, working_bits())


@lru_cache(maxsize=4)
def _read(inputs: ExploreInputs, _bits: int) -> Subject:
    own = {
        "table": _table,
        "density": _density,
        "normals": _normals,
        "roll": _roll,
    }
    if inputs.family in own:
        with in_field(inputs.family):
            return own[inputs.family](inputs)
    with in_field("family"):
        if inputs.family not in FORMS:
            raise InputError(
                f"There is no family called {inputs.family}.{did_you_mean(inputs.family, FORMS)}"
            )
        if inputs.tails and inputs.takes_tails:
            return tail_fit.fitted(FORMS[inputs.family], inputs.tails)
        return _family(inputs)


def _family(inputs: ExploreInputs) -> Subject:
    fields = [parameter_field(parameter.name) for parameter in FORMS[inputs.family].parameters]
    try:
        subject = named(inputs.family, tuple(map(read_number, inputs.parameters, fields)))
    except ParameterError as error:
        raise InputError(error.problem, field=parameter_field(error.parameter)) from None
    return replace(subject, text=written_law(inputs))


def _roll(inputs: ExploreInputs) -> Subject:
    return from_text(inputs.roll)


def _table(inputs: ExploreInputs) -> Subject:
    limits.check(len(inputs.table.rows), MOST_TABLE_ROWS, "rows in a table of values", "Try a formula.")
    shares: dict[Number, Number] = {}
    for index, (value_text, share_text) in enumerate(inputs.table.rows):
        if not value_text.strip() and not share_text.strip():
            continue
        value_field, share_field = (part_field("table", f"{part} {index}") for part in ("value", "chance"))
        value, share = read_number(value_text, value_field), read_number(share_text, share_field)
        if any(compare(value, other) == 0 for other in shares):
            raise InputError(f"The value {formatting.plain(value)} is in two rows.", field=value_field)
        if share < 0:
            raise InputError("A probability cannot be negative.", field=share_field)
        shares[value] = share
    if not (total := simplest(sum(shares.values()))):
        raise InputError("Give at least one value a probability above 0.")
    notes: tuple[str, ...] = ()
    if excess := compare(total, 1):
        summed = f"The probabilities sum to {formatting.plain(total)}, not 1"
        gap = f"{formatting.plain((total - 1) * excess)} too {'much' if excess > 0 else 'little'}"
        if not inputs.table.rescaled:
            raise InputError(f"{summed}: that is {gap}. Change one, or tick “Scale to sum to 1”.")
        notes = (f"{summed}, so each is divided by that sum.",)
    return Subject(ListedLaw(Table.of(shares)), "your table", written_law(inputs), notes=notes)


def _density(inputs: ExploreInputs) -> Subject:
    own = inputs.density
    low, high = read_number(own.low, "density low"), read_number(own.high, "density high")
    if low >= high:
        raise InputError(
            f"The range must end above its start, {formatting.plain(low)}.", field="density high"
        )
    with in_field("density height"):
        if not own.height.strip():
            raise InputError("Type a formula in x, such as x^2 * (1 - x).")
        height = parse_expression(own.height)
        subject = from_text(written_law(inputs))
        # The area is what the formula was divided by, wherever the density is above 0.
        x = subject.law.quantile(Fraction(37, 100))
        typed, scaled = Session(()).result(height, values={"x": x}), subject.law.density(x)
    if not isinstance(typed, ValueResult) or isinstance(typed.value, str) or not scaled:
        return subject
    area = ratio(typed.value, scaled)
    step = Step(
        f"Let g(x) be {own.height.strip()}. Dividing by the area under it gives a density.",
        rf"A = \int_{{{tex(low)}}}^{{{tex(high)}}} g(x) \, dx \approx {rounded(area)}, \quad f(x) = g(x) / A",
    )
    shown = formatting.decimal(sharp(area), 6)
    note = f"The area under the formula is {shown}, so it is divided by that."
    return replace(subject, steps=(step,), notes=() if shown == "1" else (note,))


def _normals(inputs: ExploreInputs) -> Subject:
    normals = inputs.normals

    def read(part: str) -> Number:
        value = read_number(getattr(normals, part), field := part_field("normals", part))
        if part.endswith("sd") and value <= 0:
            raise InputError(f"An SD must be positive, not {formatting.plain(value)}.", field=field)
        if part == "count" and (value < 1 or floor(value) != ceil(value)):
            raise InputError("The sample size must be a whole number, 1 or more.", field=field)
        return value

    mean, sd = read("mean"), read("sd")
    if not normals.is_sample:
        other_mean, other_sd = read("second_mean"), read("second_sd")
        sign, verb = ("+", "add") if normals.combination == "sum" else ("-", "subtract")
        centre, variance = mean + (other_mean if sign == "+" else -other_mean), sd * sd + other_sd * other_sd
        words = f"The means {verb}. The variances of independent values always add."
        sums = (
            f"{tex(mean)} {sign} {bracketed(other_mean)}",
            rf"\sqrt{{{bracketed(sd)}^2 + {bracketed(other_sd)}^2}}",
        )
    elif normals.combination == "mean":
        count = read("count")
        centre, variance = mean, ratio(sd * sd, count)
        words = "A sample mean has the same mean. Its SD, the standard error, is smaller by √n."
        sums = "", rf"\frac{{{tex(sd)}}}{{\sqrt{{{tex(count)}}}}}"
    else:
        count = read("count")
        centre, variance = mean * count, sd * sd * count
        words = "A total has n times the mean and n times the variance."
        sums = rf"{tex(count)} \times {bracketed(mean)}", rf"{tex(sd)} \times \sqrt{{{tex(count)}}}"
    law = Normal.with_variance(centre, variance)
    lead = f"= {sums[0]}" if sums[0] else ""
    step = Step(words, rf"\mu {lead} {worth(centre)}, \quad \sigma = {sums[1]} {worth(law.sd())}")
    parameters = (law.mean(), law.sd())
    name = NORMAL.call(tuple(map(formatting.plain, parameters)))
    return Subject(law, name, written_law(inputs), NORMAL, parameters, (step,))
