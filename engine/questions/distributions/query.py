"""The Explore view's fields, read into a distribution and the region of it that is asked about."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from engine.core import formatting
from engine.core.distribution import Interval
from engine.core.errors import InputError, in_field
from engine.core.numbers import Ball, Number, compare, log10, magnitude, ratio, sharp, simplest
from engine.families.discrete import DiscreteLaw
from engine.families.law import Law
from engine.forms.explore import operand
from engine.formula import syntax as s
from engine.questions.distributions.listed import ListedLaw
from engine.questions.distributions.sources import read_subject
from engine.questions.distributions.stretch import quantile
from engine.questions.distributions.subject import Subject, is_smooth, last_output, read_number, read_share
from engine.workbook.explore import BOUND_FIELDS, ExploreInputs

_BOUND_DIGITS = 6


@dataclass(frozen=True)
class Query:
    inputs: ExploreInputs
    subject: Subject
    bounds: tuple[Number, ...]
    probability: Number | None = None
    """What the bounds were worked out from, if they were."""

    @property
    def law(self) -> Law:
        return self.subject.law

    @property
    def intervals(self) -> list[Interval]:
        return intervals_of(self.inputs, self.bounds)

    @property
    def bound_texts(self) -> list[str]:
        """With enough digits to place each bound on the curve, however narrow that is."""
        return [self._bound_text(bound, _BOUND_DIGITS) for bound in self.bounds]

    @property
    def found_bound_texts(self) -> list[str]:
        """As an answer, in the digits that the user chose."""
        return [self._bound_text(bound, formatting.digits_shown(_BOUND_DIGITS)) for bound in self.bounds]

    def _bound_text(self, bound: Number, digits: int) -> str:
        if not isinstance(bound, Ball) or not self.law.continuous or not bound:
            return formatting.plain(bound)
        spread = quantile(self.law, Fraction(4, 5)) - quantile(self.law, Fraction(1, 4))
        extra = int(log10(magnitude(bound)) - log10(magnitude(spread))) if spread else 0
        return formatting.decimal(bound, min(15, digits + max(0, extra)))

    @property
    def label(self) -> str:
        return f"P({condition(self.inputs, self.bound_texts)})"

    @property
    def levels(self) -> list[Number]:
        """For bounds that come from a probability, the chance that is wanted to the left of each."""
        p = self.probability
        assert p is not None
        levels: dict[str, list[Number]] = {
            "left": [p],
            "right": [1 - p],
            "between": [ratio(1 - p, 2), ratio(1 + p, 2)],
            "outside": [ratio(p, 2), ratio(2 - p, 2)],
        }
        return levels[self.inputs.region]

    @property
    def formula(self) -> str:
        """The same question in the formula language."""
        inputs, (definition, name) = self.inputs, _defined(self.subject.text)
        if self.probability is not None and self.law.continuous:
            p = operand(inputs.probability or "")
            levels = {
                "left": [p],
                "right": [f"1 - {p}"],
                "between": [f"(1 - {p}) / 2", f"(1 + {p}) / 2"],
                "outside": [f"{p} / 2", f"1 - {p} / 2"],
            }[inputs.region]
            return "\n".join([definition, *(f"quantile({name}, {level})" for level in levels)])
        typed = list(map(operand, inputs.bounds)) if self.probability is None else self.bound_texts
        return f"{definition}\nP({condition(inputs, typed, ('<=', '>=', '=='), name)})"


def _defined(text: str) -> tuple[str, str]:
    """The text with its last line given a name that it does not use, and that name."""
    lines, last = last_output(text)
    taken = {line.name for line in lines if isinstance(line, s.Definition | s.Function)}
    taken |= {line.label for line in lines[:-1] if isinstance(line, s.Output)}
    name = next(name for n in range(len(taken) + 1) if (name := f"X{n + 1 if n else ''}") not in taken)
    before = text[: text.rfind("\n", 0, last.expression.place[0]) + 1] if len(lines) > 1 else ""
    return f"{before}{name} = {last.text}", name


def condition(
    inputs: ExploreInputs, bounds: Sequence[str], signs: Sequence[str] = "≤≥=", name: str = "X"
) -> str:
    """`signs` spell at most, at least and equals."""
    below, second_below = (signs[0] if closed else "<" for closed in inputs.inclusive)
    above, second_above = (signs[1] if closed else ">" for closed in inputs.inclusive)
    return {
        "left": f"{name} {below} {bounds[0]}",
        "right": f"{name} {above} {bounds[0]}",
        "between": f"{bounds[0]} {below} {name} {second_below} {bounds[-1]}",
        "outside": f"{name} {below} {bounds[0]} or {name} {second_above} {bounds[-1]}",
        "exactly": f"{name} {signs[2]} {bounds[0]}",
    }[inputs.region]


def intervals_of(inputs: ExploreInputs, bounds: Sequence[Number]) -> list[Interval]:
    """The region, as stretches that do not overlap."""
    first, second = bounds[0], bounds[-1]
    with_first, with_second = inputs.inclusive
    match inputs.region:
        case "left":
            return [Interval(high=first, with_high=with_first)]
        case "right":
            return [Interval(low=first, with_low=with_first)]
        case "between":
            return [Interval(first, second, with_first, with_second)]
        case "exactly":
            return [Interval(first, first)]
    if compare(first, second) == 0 and (with_first or with_second):
        return [Interval()]
    return [Interval(high=first, with_high=with_first), Interval(low=second, with_low=with_second)]


def chance_of(law: Law, parts: Sequence[Interval]) -> Number:
    if len(parts) == 2:
        # Two rounded tails that leave nothing out would only add up to nearly 1.
        gap = Interval(parts[0].high, parts[1].low, not parts[0].with_high, not parts[1].with_low)
        if isinstance(law, DiscreteLaw):
            low, high = law.whole_range(gap)
            if high is not None and high < low:
                return 1
        elif not law.chance_in(gap):
            return 1
    total = simplest(sum(map(law.chance_in, parts)))
    # More digits would not narrow what an endless list leaves open.
    return total if isinstance(law, ListedLaw) and law.listing.spans else sharp(total)


def typed_bounds(inputs: ExploreInputs) -> tuple[Number, ...]:
    bounds = tuple(map(read_number, inputs.bounds[: inputs.bound_count], BOUND_FIELDS))
    if bounds[0] > bounds[-1]:
        message = f"The second bound must be at least the first, {formatting.plain(bounds[0])}."
        raise InputError(message, field=BOUND_FIELDS[1])
    return bounds


def read_query(inputs: ExploreInputs) -> Query:
    subject = read_subject(inputs)
    if not inputs.finds_bounds:
        return Query(inputs, subject, typed_bounds(inputs))
    asked = Query(inputs, subject, (), read_share(inputs.probability or "", "probability"))
    with in_field("probability"):
        return Query(inputs, subject, tuple(map(sharp, _bounds_for(asked))), asked.probability)


def _bounds_for(query: Query) -> tuple[Number, ...]:
    """The tightest bounds that hold at least the probability. Outside is what the rest leaves over."""
    law, levels, region = query.law, query.levels, query.inputs.region
    if law.continuous:
        if not is_smooth(law):
            raise InputError("X mixes single values with a density. Use quantile(X, p) in the Formula view.")
        return tuple(map(law.quantile, levels))

    def moved(x: Number, direction: int, *, needed: bool = True) -> Number:
        if not needed:
            return x
        return law.neighbour(x, direction) if isinstance(law, ListedLaw) else x + direction

    def last_start(below: Number) -> Number:
        """The greatest value that leaves at most this chance below it."""
        x = law.quantile(below)
        return moved(x, 1, needed=compare(law.chance_in(Interval(high=x)), below) == 0)

    # A bound moves by one value where it is itself not to count.
    with_first, with_second = query.inputs.inclusive
    if region == "left":
        return (moved(law.quantile(levels[0]), 1, needed=not with_first),)
    if region == "right":
        return (moved(last_start(levels[0]), -1, needed=not with_first),)
    low, high, is_outside = last_start(levels[0]), law.quantile(levels[1]), region == "outside"
    return moved(low, -1, needed=with_first == is_outside), moved(high, 1, needed=with_second == is_outside)
