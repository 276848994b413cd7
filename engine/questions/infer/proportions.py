"""Tests and intervals for one proportion or two: the normal approximation beside the exact answer."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, partial

from engine.core import formatting
from engine.core.distribution import Interval
from engine.core.errors import InputError
from engine.core.numbers import Number, Rational, sharp
from engine.core.results import Accuracy
from engine.display import Chart, Figure, Grid, Step
from engine.inference import proportions as maths
from engine.inference.means import Ends, Estimate
from engine.inference.proportions import Count, ExactTest
from engine.pictures import Illustrated
from engine.questions.infer import proportions_working as working
from engine.questions.infer import sources
from engine.questions.infer.asking import (
    Question,
    digits_of_ends,
    digits_to_part,
    level_text,
    p_text,
    read_confidence,
    read_side,
    typed_count,
    typed_number,
)
from engine.questions.infer.tails import count_chart, curve_chart
from engine.questions.showing import accuracy_text
from engine.samples.reading import Reading
from engine.workbook.data import DataSet
from engine.workbook.infer import ProportionInputs

_ENOUGH = 10
"""The normal approximation wants this many successes, and as many failures."""
_WALD = "Normal approximation (Wald)"


def answer(inputs: ProportionInputs, values: DataSet) -> Illustrated:
    read = sources.readings(values, inputs.columns, inputs.design) if inputs.source == "data" else ()
    counts = _from_data(inputs, read) if read else _from_fields(inputs)
    names = [each.name for each in read] or ["Sample 1", "Sample 2"][: len(counts)]
    subject = ("the proportion", "p") if len(counts) == 1 else ("the difference of proportions", "p₁ − p₂")
    seen = maths.estimate(counts)
    written = partial(_percent, digits=digits_of_ends(min(11, digits_to_part(seen.value, seen.error))) - 1)
    question = Question(*subject, _null(inputs), read_side(inputs), read_confidence(inputs), written)
    study = _Study(counts, question, inputs.method == "exact")
    rows = tuple(
        (name, f"{each.successes:,}", f"{each.trials:,}", formatting.percent(each.share))
        for name, each in zip(names, counts, strict=True)
    )
    steps = study.working_of_test() if study.is_test else []
    drawn = "a random sample of independent trials" if len(counts) == 1 else "independent random samples"
    return Illustrated(
        study.figures(" − ".join(names) if read else "Estimate"),
        study.accuracy,
        study.chart(),
        study.table(),
        Grid(("", "Successes", "Trials", "Share"), rows, (0,)),
        (*steps, *working.intervals(counts, question)),
        (*study.warnings(), *sources.reading_notes(read)),
        assumptions=f"{study.method}. It assumes {drawn}.",
    )


def _percent(share: Number, digits: int) -> str:
    if share < 0:
        return f"-{_percent(-share, digits)}"
    if share > 1 or (isinstance(share, Rational) and 10**6 % share.denominator == 0):
        return f"{formatting.decimal(share * 100, 6 if share <= 1 else 4)}%"
    return formatting.percent(share, digits)


def _null(inputs: ProportionInputs) -> Rational | None:
    if inputs.goal != "test" or inputs.design == "two":
        return 0 if inputs.goal == "test" else None
    if not 0 < (null := typed_number(inputs.null, "null")) < 1:
        raise InputError(
            "A claimed proportion lies above 0 and below 1. Write it as 35% or 0.35.", field="null"
        )
    return null


def _from_fields(inputs: ProportionInputs) -> tuple[Count, ...]:
    counts = []
    for prefix in ("", "second_")[: 1 + (inputs.design == "two")]:
        successes, trials = (
            typed_count(getattr(inputs, prefix + name), prefix + name, least)
            for name, least in (("successes", 0), ("trials", 1))
        )
        if successes > trials:
            problem = f"There cannot be more successes than the {trials:,} trials."
            raise InputError(problem, field=f"{prefix}successes")
        counts.append(Count(successes, trials))
    return tuple(counts)


def _from_data(inputs: ProportionInputs, read: tuple[Reading, ...]) -> tuple[Count, ...]:
    bound, sign = typed_number(inputs.bound, "bound"), inputs.relation
    is_closed = "=" in sign
    wanted = Interval(None if "<" in sign else bound, None if ">" in sign else bound, is_closed, is_closed)
    return tuple(Count(each.sample.count_in(wanted), len(each.sample)) for each in read)


@dataclass(frozen=True)
class _Study:
    counts: tuple[Count, ...]
    question: Question
    prefers_exact: bool

    @property
    def is_test(self) -> bool:
        return self.question.null is not None

    @property
    def is_single(self) -> bool:
        return len(self.counts) == 1

    @cached_property
    def chance_under_null(self) -> Rational:
        return self.question.null or 0 if self.is_single else maths.pooled(*self.counts).share

    @cached_property
    def approximation(self) -> Estimate:
        return maths.estimate(self.counts, self.chance_under_null)

    @cached_property
    def exact(self) -> ExactTest:
        if self.is_single:
            return maths.binomial_test(self.counts[0], self.chance_under_null, self.question.side)
        return maths.fisher_test(self.counts[0], self.counts[1], self.question.side)

    @cached_property
    def p_values(self) -> dict[str, Number]:
        """The approximate one, then the exact. z has no value if every trial ended the same way."""
        exact = {"Exact binomial test" if self.is_single else "Fisher's exact test": self.exact.p_value}
        if not self.approximation.variance:
            return exact
        return {
            "Normal approximation (z)": self.approximation.p_value(
                self.question.null or 0, self.question.side
            )
        } | exact

    @cached_property
    def intervals(self) -> dict[str, Ends]:
        """From the roughest to the most careful."""
        asked = self.question.confidence, self.question.side
        found = {_WALD: maths.estimate(self.counts).interval(*asked)}
        if not self.is_single:
            return found | {"Newcombe (from Wilson)": maths.newcombe(self.counts[0], self.counts[1], *asked)}
        count = self.counts[0]
        return found | {
            "Wilson": maths.wilson(count, *asked),
            "Exact (Clopper-Pearson)": maths.clopper_pearson(count, *asked),
        }

    @property
    def method(self) -> str:
        if self.is_test:
            return list(self.p_values)[-1 if self.prefers_exact else 0]
        # With a standard error of 0, Wald's interval is a point, and would call the other outcome impossible.
        rough = 0 if maths.estimate(self.counts).variance else 1
        return list(self.intervals)[-1 if self.prefers_exact else rough]

    @property
    def p_value(self) -> Number:
        return self.p_values[self.method]

    @property
    def accuracy(self) -> str:
        if "exact" not in self.method.lower():
            return "An approximation, itself worked out to 15 digits or more"
        if self.is_test and isinstance(self.p_value, Rational):
            return "The p-value is exact; the rest is rounded"
        return accuracy_text(Accuracy.ROUNDED)

    def figures(self, name: str) -> tuple[Figure, ...]:
        question, estimated = (
            self.question,
            Figure(name, self.question.written(maths.estimate(self.counts).value)),
        )
        if not self.is_test:
            others = (
                Figure(method, question.ends_text(ends))
                for method, ends in self.intervals.items()
                if method != self.method
            )
            return (question.interval_figure(self.intervals[self.method]), estimated, *others)
        figures = [question.p_figure(self.p_value)]
        if self.approximation.variance:
            z = sharp(self.approximation.statistic(question.null or 0))
            figures.append(Figure("z", formatting.decimal(z, usual=5)))
        figures += [Figure(method, p_text(p)) for method, p in self.p_values.items() if method != self.method]
        method, ends = list(self.intervals.items())[-1 if self.prefers_exact else 1]
        short = method.split()[0].replace("Exact", "exact")
        return (
            *figures,
            estimated,
            question.interval_figure(ends, f"{short} "),
            question.verdict(self.p_value),
        )

    def chart(self) -> Chart:
        if not self.is_test:
            return curve_chart(maths.estimate(self.counts), self.question)
        if self.prefers_exact or not self.approximation.variance:
            what = "Successes" if self.is_single else "Successes in sample 1"
            return count_chart(self.exact, self.counts[0].successes, what)
        return curve_chart(self.approximation, self.question)

    def table(self) -> Grid:
        level = level_text(self.question.confidence)
        rows = [(name, "p-value", p_text(p)) for name, p in self.p_values.items()] if self.is_test else []
        rows += [
            (name, f"{level} interval", self.question.ends_text(e)) for name, e in self.intervals.items()
        ]
        marked = tuple(at for at, row in enumerate(rows) if row[0] == self.method)
        return Grid(("Method", "Gives", "Result"), tuple(rows), (0, 1), marked)

    def working_of_test(self) -> list[Step]:
        steps = working.tests(self.counts, self.question, self.approximation, self.exact)
        return [*steps, Step(f"{self.method}: {self.question.meaning(self.p_value)}")]

    def warnings(self) -> list[str]:
        notes = []
        if self.is_test:
            chance = self.chance_under_null
            fewest = min(min(chance, 1 - chance) * each.trials for each in self.counts)
            found, better = f"H₀ expects as few as {formatting.decimal(fewest, 3)}", "the exact test"
        else:
            fewest = min(min(each.successes, each.failures) for each in self.counts)
            found, better = (
                f"there are as few as {fewest}",
                "Wilson's interval" if self.is_single else "Newcombe's",
            )
        if fewest < _ENOUGH:
            notes.append(
                f"The normal approximation is unreliable here: it wants {_ENOUGH} successes and {_ENOUGH} "
                f"failures in each sample, but {found}. Trust {better}."
            )
        elif self.is_test and len({self.question.rejects(p) for p in self.p_values.values()}) > 1:
            notes.append(
                "The approximation and the exact test disagree at this level, so the result is borderline."
            )
        return notes
