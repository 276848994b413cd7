"""The means of larger and larger samples, closing on the normal where the central limit theorem applies."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from engine.core import formatting
from engine.core.errors import InputError
from engine.core.numbers import Number, ratio, sharp, square_root, to_float
from engine.display import Figure, Grid, Step
from engine.families.normal import Normal
from engine.pictures import Illustrated, SmallPlot, SmallPlots
from engine.questions import latex
from engine.questions.experiments.drawing import LARGEST_DRAWN, Population, population, rounded, whole
from engine.questions.experiments.histograms import Bins, histogram
from engine.questions.showing import number_figure
from engine.samples.sample import Floats
from engine.workbook.experiments import FEWEST_MEANS, LARGEST_SAMPLE, MOST_MEANS, MeansInputs

_BINS = 36
_KOLMOGOROV_99 = 1.63
"""Over the root of their number, the gap that truly normal values pass one time in a hundred."""
_MOST_NOISE = 0.06
_FEWEST_STEPS = 2
"""Means of whole numbers look like no curve until their SD spans this many of their steps."""


def answer(inputs: MeansInputs) -> Illustrated:
    source = population(inputs.family, inputs.parameters)
    size = whole(inputs.size, "size", "Sample size", 1, LARGEST_SAMPLE)
    count = whole(inputs.count, "count", "Samples", FEWEST_MEANS, MOST_MEANS)
    if source.law.has_variance and not 1 / LARGEST_DRAWN < to_float(source.law.sd()) < LARGEST_DRAWN:
        raise InputError(f"The SD of {source.name} is too large or too small to draw.", field="family")
    values = source.draw(inputs.seed, count, size)
    sizes = sorted({round(size ** (power / 3)) for power in range(4)})
    stages = [_Means(source, each, np.sort(values[:, :each].mean(axis=1))) for each in sizes]
    accuracy = f"Simulated, with seed {inputs.seed}"
    return (_closing if source.law.has_variance else _not_closing)(source, stages, accuracy)


@dataclass(frozen=True)
class _Means:
    source: Population
    size: int
    means: Floats
    """Ascending."""

    @cached_property
    def normal(self) -> Normal:
        law = self.source.law
        return Normal.with_variance(law.mean(), ratio(law.variance(), self.size))

    @cached_property
    def gap(self) -> float:
        """The largest difference between the cumulative share of the means and that of the normal."""
        normal = NormalDist(to_float(self.normal.mean()), to_float(self.normal.sd()))
        # Means of whole numbers are compared halfway between their possible values.
        half = 0 if self.source.law.continuous else 0.5 / self.size
        means, count = self.means.tolist(), len(self.means)
        return max(
            max((rank + 1) / count - normal.cdf(mean + half), normal.cdf(mean - half) - rank / count)
            for rank, mean in enumerate(means)
        )

    @property
    def middle_half(self) -> float:
        return float(np.ptp(np.quantile(self.means, (0.25, 0.75))))

    def plot(self) -> SmallPlot:
        law, count = self.source.law, len(self.means)
        if law.has_variance:
            centre, reach = to_float(law.mean()), 4 * to_float(self.normal.sd())
            low, high = centre - reach, centre + reach
        else:
            low, high = np.quantile(self.means, (0.25, 0.75)) + np.array([-3, 3]) * self.middle_half
        bins = Bins.over(float(low), float(high), _BINS, 0 if law.continuous else 1 / self.size)
        bins = bins.meeting_start_of(law)
        curve = self.normal if law.has_variance else law if self.source.family == "cauchy" else None
        counts = bins.tally(self.means)
        outside = count - round(sum(counts))
        line = bins.expected(curve, count) if curve else ()
        return histogram(
            f"n = {self.size}", f"{outside:,} off the axis" if outside else "", bins, counts, line
        )


def _verdict(source: Population, first: _Means, last: _Means) -> tuple[str, str]:
    if source.family == "normal":
        return "Normal at every n", "means of normal values are exactly normal"
    if not source.law.continuous and to_float(last.normal.sd()) * last.size < _FEWEST_STEPS:
        return "Not yet normal", f"the means of {last.size} still fall on only a few values"
    noise = _KOLMOGOROV_99 / math.sqrt(len(last.means))
    if last.gap <= noise:
        claim = "Close to normal" if noise < _MOST_NOISE else "Too few samples to tell"
        return claim, f"the gap is within the {_percent(noise)} that chance alone can leave"
    if last.gap < first.gap:
        falls = f"from {_percent(first.gap)} at n = 1 to {_percent(last.gap)} at n = {last.size}"
        return "Nearer, but not yet normal", f"the gap falls {falls}"
    return "Not yet normal", f"the gap is beyond the {_percent(noise)} that chance alone can leave"


def _closing(source: Population, stages: list[_Means], accuracy: str) -> Illustrated:
    last, law = stages[-1], source.law
    claim, reason = _verdict(source, stages[0], last)
    error = sharp(last.normal.sd())
    figures = (
        number_figure(f"SD of the mean of {last.size}: σ / √n", error),
        Figure("Simulated SD", rounded(last.means.std(ddof=1))),
        Figure("Mean, μ", formatting.decimal(law.mean())),
        Figure("Largest gap from the normal", _percent(last.gap)),
        Figure("Verdict", claim, (reason,), claim=claim),
    )
    rows = tuple(
        (
            str(each.size),
            rounded(each.means.mean(), 5, spread=float(np.ptp(each.means))),
            formatting.decimal(each.normal.sd(), usual=4),
            rounded(each.means.std(ddof=1)),
            _percent(each.gap),
        )
        for each in stages
    )
    headers = ("n", "Mean of the means", "σ / √n", "SD of the means", "Largest gap")
    return Illustrated(
        figures,
        f"{accuracy}; μ and σ / √n are worked out, not simulated",
        table=Grid(headers, rows, marked=(len(rows) - 1,)),
        working=_working(source, last.size, error),
        picture=_picture(stages, "Line: the normal that they close on. "),
    )


def _not_closing(source: Population, stages: list[_Means], accuracy: str) -> Illustrated:
    is_cauchy = source.family == "cauchy"
    lacks = "variance" if source.law.has_mean else "mean or variance"
    claim = "Never normal" if is_cauchy else "The central limit theorem does not apply"
    reason = "a mean of Cauchy values is as wild as a single one" if is_cauchy else f"it has no {lacks}"
    figures = (
        Figure(f"SD of the mean of {stages[-1].size}", "None", (f"this distribution has no {lacks}",)),
        *(
            Figure(f"Middle half at n = {each.size}", f"{rounded(each.middle_half)} wide")
            for each in stages[:-1][:1] + stages[-1:]
        ),
        Figure("Verdict", claim, (reason,), claim=claim),
    )
    rows = tuple(
        (
            str(each.size),
            *(rounded(x) for x in (np.median(each.means), each.middle_half, *each.means[[0, -1]])),
        )
        for each in stages
    )
    steps = [Step(f"The central limit theorem needs a finite variance, and {source.name} has no {lacks}.")]
    if is_cauchy:
        steps.append(
            Step("The mean of n Cauchy values has the very same Cauchy distribution, whatever n is.")
        )
    return Illustrated(
        figures,
        accuracy,
        table=Grid(("n", "Median", "Width of the middle half", "Least", "Greatest"), rows),
        working=tuple(steps),
        picture=_picture(stages, "Line: the Cauchy itself. " * is_cauchy),
    )


def _picture(stages: list[_Means], line: str) -> SmallPlots:
    caption = f"Bars: {len(stages[0].means):,} sample means. {line}Each plot has its own scale."
    return SmallPlots(tuple(each.plot() for each in stages), caption)


def _percent(share: float) -> str:
    return f"{share * 100:.{3 if share > 0.1 else 2}g}%"


def _working(source: Population, size: int, error: Number) -> tuple[Step, ...]:
    law = source.law
    sd = square_root(law.variance())
    numbers = rf"\frac{{{latex.number(sd)}}}{{\sqrt{{{size}}}}}"
    return (
        Step(
            f"One value from {source.name} has this mean and standard deviation.",
            rf"\mu {latex.result(law.mean())}, \quad \sigma {latex.result(sd)}",
        ),
        Step(
            "The mean of n independent values has the same mean, and a narrower spread.",
            rf"\frac{{\sigma}}{{\sqrt{{n}}}} = {numbers} {latex.result(error)}",
            f"={formatting.decimal(sd, 15)}/SQRT({size})",
        ),
        Step(
            "By the central limit theorem its shape closes on the normal as n grows. The gap is the largest "
            "difference between the share of the means below a point and the normal's chance below it."
        ),
    )
