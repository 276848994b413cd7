"""The working for a continuous law: z-scores for a normal, and the cumulative function for any other."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from engine.core import formatting
from engine.core.distribution import Interval
from engine.core.family_forms.declaring import TwoPieces
from engine.core.numbers import Number, compare
from engine.display import Step
from engine.families.continuous import ContinuousLaw
from engine.families.law import InfiniteDensityError, Law
from engine.questions import latex
from engine.questions.distributions import spreadsheet
from engine.questions.distributions.query import Query, condition
from engine.questions.distributions.subject import is_smooth
from engine.questions.distributions.typeset import decimal_worth, filled, given_percent, rounded, tex, worth

_FAR_TAIL = Fraction(1, 1000)


def asked(query: Query) -> str:
    written = condition(query.inputs, [tex(bound) for bound in query.bounds], (r"\le", r"\ge", "="))
    return "P({})".format(written.replace(" or ", r" \text{ or } "))


def continuous_steps(query: Query, chance: Number) -> Iterator[Step]:
    subject, law = query.subject, query.law
    is_normal = subject.form is not None and subject.form.name == "normal"
    if query.probability is not None:
        yield from _normal_bounds(query) if is_normal else _bounds(query)
        return
    for x in query.bounds if is_normal else ():
        score = filled(subject, r"z = \frac{$x - $mean_}{$sd}", x)
        yield Step(
            f"The z-score of {formatting.plain(x)} counts SDs from the mean.",
            f"{score} {decimal_worth(law.z_score(x))}",
        )
    if not is_smooth(law):
        words = (
            "X is split into its single values and its continuous parts, and their chances in the region add."
        )
        yield Step(words, f"{asked(query)} {latex.equals(chance)} {latex.chance(chance)}")
        return
    if query.inputs.region == "exactly":
        yield from _density(query)
        return
    parts = query.intervals
    if is_normal:
        words = "Φ(z) is the area to the left of z under the standard normal curve."
        yield Step(words, f"{asked(query)} = {phi_terms(law, parts)}")
    else:
        yield from _cumulative(query)
        yield Step(
            "The region's chance is its area.", f"{asked(query)} = {_terms(parts, lambda x: f'F({tex(x)})')}"
        )
    yield _in_numbers(law, parts, chance)
    if subject.form and isinstance(law, ContinuousLaw):
        ends = [each for part in parts if (each := law.clipped(part.low, part.high))]
        if ends and (None, None) not in ends:
            yield spreadsheet.areas_step(subject, ends)


def _in_numbers(law: Law, parts: Sequence[Interval], chance: Number) -> Step:
    """Far out to the right the areas to the left all round to 1, and their difference shows nothing."""
    words, terms = "In numbers:", []
    for part in parts:
        if part.low is None or not 0 < (beyond := law.chance_in(Interval(low=part.low))) < _FAR_TAIL:
            terms.append(_terms([part], lambda x: rounded(law.chance_in(Interval(high=x)))))
            continue
        words = "In numbers, with areas to the right where those to the left are too near 1 to subtract:"
        less = "" if part.high is None else f" - {rounded(law.chance_in(Interval(low=part.high)))}"
        terms.append(rounded(beyond) + less)
    return Step(words, rf"{' + '.join(terms)} \approx {latex.chance(chance)}")


def phi_terms(normal: Law, parts: Sequence[Interval]) -> str:
    return _terms(parts, lambda x: rf"\Phi({rounded(normal.z_score(x))})")


def _terms(parts: Sequence[Interval], below: Callable[[Number], str]) -> str:
    return " + ".join(
        ("1" if part.high is None else below(part.high))
        + ("" if part.low is None else f" - {below(part.low)}")
        for part in parts
    )


def _template(query: Query, x: Number) -> tuple[str, str]:
    form = query.subject.form
    if form is None:
        return r"\int_{-\infty}^{x} f(t) \, dt", ""
    template = form.formulas.cumulative
    if isinstance(template, TwoPieces):
        template = template.below if x < query.subject.parameter(template.parameter) else template.onward
    return template, f" {form.formulas.symbols}".rstrip()


def _cumulative(query: Query) -> Iterator[Step]:
    law, lead = query.law, "F(x) is the area under the density to the left of x."
    for x in dict.fromkeys(query.bounds):
        area, (template, symbols) = law.chance_in(Interval(high=x)), _template(query, x)
        if type(area) is int:
            side = "above" if area else "below"
            yield Step(f"X is never {side} {formatting.plain(x)}.", f"F({tex(x)}) = {area}")
            continue
        if query.subject.form:
            formula = filled(query.subject, template, x)
        else:
            formula = template.replace("{x}", f"{{{tex(x)}}}")
        yield Step(lead + symbols if lead else "Likewise:", f"F({tex(x)}) = {formula} {latex.result(area)}")
        lead = ""


def _density(query: Query) -> Iterator[Step]:
    subject, law, x = query.subject, query.law, query.bounds[0]
    words = "One value has no area, and so no chance. The density is the height of the curve."
    try:
        height = law.density(x)
    except InfiniteDensityError as error:
        yield Step(f"{words} {error.message}")
        return
    # At an end, or at the peak of a triangle that leans on one, the family's formula may divide by 0.
    ends = (law.low, law.high) if isinstance(law, ContinuousLaw) else ()
    if not subject.form or not height or any(end is not None and compare(end, x) == 0 for end in ends):
        yield Step(words, f"f({tex(x)}) {worth(height)}")
        return
    yield Step(
        words, rf"f({tex(x)}) = {filled(subject, subject.form.formulas.point, x)} \approx {rounded(height)}"
    )
    yield spreadsheet.point_step(subject, x)


def _bounds(query: Query) -> Iterator[Step]:
    subject = query.subject
    for area, x in zip(query.levels, query.bounds, strict=True):
        template, symbols = _template(query, x)
        formula = filled(subject, template) if subject.form else template
        yield Step(
            f"An area of {given_percent(area)} lies to the left of this bound.{symbols}",
            rf"F(x) = {formula} = {tex(area)} \quad \Rightarrow \quad x {worth(x)}",
            spreadsheet.inverse(subject, area) if subject.form else "",
        )


def _normal_bounds(query: Query) -> Iterator[Step]:
    for area, x in zip(query.levels, query.bounds, strict=True):
        z = rounded(query.law.z_score(x))
        factor = f"({z})" if "-" in z else z
        words = f"An area of {given_percent(area)} lies to the left of this z-score."
        yield Step(words, rf"z = \Phi^{{-1}}\left({tex(area)}\right) \approx {z}")
        yield Step(
            "The bound is that many SDs from the mean.",
            filled(query.subject, rf"x = $mean + {factor} \times $sd \approx $x", x),
            spreadsheet.inverse(query.subject, area),
        )
