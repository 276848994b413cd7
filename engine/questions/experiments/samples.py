"""Many small samples from one family, side by side, to show how little each looks like it."""

from __future__ import annotations

import math
from fractions import Fraction
from statistics import NormalDist

import numpy as np
from msgspec.structs import replace
from scipy import stats

from engine.core import formatting
from engine.display import Figure, Grid, Step
from engine.pictures import Illustrated, SmallPlot, SmallPlots
from engine.questions.experiments.drawing import Population, population, rounded, whole
from engine.questions.experiments.histograms import Bins, histogram, ticks
from engine.samples.sample import Floats
from engine.workbook.experiments import LARGEST_SAMPLE, MOST_SAMPLES, SamplesInputs

_LEVEL = 0.05
_MOST_SHARED_ROOM = 3
"""The plots share an axis, unless one far value would squeeze all the others."""


def answer(inputs: SamplesInputs) -> Illustrated:
    source = population(inputs.family, inputs.parameters)
    size = whole(inputs.size, "size", "Sample size", 3, LARGEST_SAMPLE)
    count = whole(inputs.count, "count", "Samples", 1, MOST_SAMPLES)
    samples = np.sort(source.draw(inputs.seed, count, size))
    p_values = [_shapiro_wilk(sample) for sample in samples]
    flagged = tuple(at for at, p in enumerate(p_values) if p is not None and p < _LEVEL)
    if inputs.shown == "q-q":
        plots = list(map(_q_q, samples))
        caption = "Sorted values (up) by normal scores (across). Normal values scatter round the line."
    else:
        is_shared = bool(np.ptp(samples) <= _MOST_SHARED_ROOM * np.median(np.ptp(samples, axis=1)))
        plots = _histograms(source, samples, is_shared)
        caption = f"Bars: each sample of {size}. Line: {source.name}, which they all come from."
        caption += "" if is_shared else " Each has its own scale."
    plots = [
        replace(plot, title=f"#{at + 1}", remark=_p_text(p, "p = "), is_flagged=at in flagged)
        for at, (plot, p) in enumerate(zip(plots, p_values, strict=True))
    ]
    means, sds, spread = samples.mean(axis=1), samples.std(axis=1, ddof=1), float(np.ptp(samples))
    rows = tuple(
        (
            str(at + 1),
            *(rounded(x, 6, spread=spread) for x in (means[at], sds[at], sample[0], sample[-1])),
            _p_text(p),
        )
        for at, (sample, p) in enumerate(zip(samples, p_values, strict=True))
    )
    figures = (
        Figure("Samples that fail a test of normality (Shapiro-Wilk, at 5%)", f"{len(flagged)} of {count}"),
        Figure("Means", " to ".join(rounded(x, spread=spread) for x in (means.min(), means.max()))),
        Figure("SDs", " to ".join(rounded(sd) for sd in (sds.min(), sds.max()))),
        _verdict(source, count - len(flagged)),
    )
    return Illustrated(
        figures,
        f"Simulated, with seed {inputs.seed}",
        table=Grid(("Sample", "Mean", "SD", "Least", "Greatest", "Shapiro-Wilk p"), rows, marked=flagged),
        summary=_values(samples),
        working=_working(source, size, count),
        picture=SmallPlots(tuple(plots), caption),
    )


def _shapiro_wilk(sample: Floats) -> float | None:
    spread = np.ptp(sample)
    return float(stats.shapiro((sample - sample[0]) / spread).pvalue) if spread else None


def _p_text(p: float | None, lead: str = "") -> str:
    if p is None:
        return "all equal"
    if p < 0.001 or p > 0.99:
        return f"{lead[:2]}{'< 0.001' if p < 0.001 else '> 0.99'}"
    # Rounding must not carry p onto the level that it is held against.
    digits = next((digits for digits in range(2, 9) if float(f"{p:.{digits}g}") != _LEVEL), 2)
    return f"{lead}{p:.{digits}g}"


def _verdict(source: Population, passed: int) -> Figure:
    if source.family == "normal":
        claim, reason = (
            "All are from a normal",
            "gaps and lumps are chance, and 1 in 20 fails the test anyway",
        )
    else:
        claim = "None is from a normal"
        reason = (
            f"yet the test finds no evidence against normality in {passed} of them"
            if passed
            else "the test saw it in all"
        )
    return Figure("Verdict", claim, (reason,), claim=claim)


def _histograms(source: Population, samples: Floats, is_shared: bool) -> list[SmallPlot]:
    size, law = samples.shape[1], source.law
    wanted = max(7 if law.continuous else 14, round(2.2 * math.sqrt(size)))
    plots, lines = [], {}
    for sample in samples:
        shown = samples if is_shared else sample
        bins = Bins.over(float(shown.min()), float(shown.max()), wanted, 0 if law.continuous else 1)
        if bins not in lines:
            lines[bins] = bins.expected(law, size)
        plot = histogram("", "", bins, bins.tally(sample), lines[bins])
        plots.append(plot if law.continuous else replace(plot, x_ticks=ticks(*plot.x_range, least_step=1)))
    tallest = max(plot.y_range for plot in plots)
    return [replace(plot, y_range=tallest) for plot in plots]


def _q_q(sample: Floats) -> SmallPlot:
    size = len(sample)
    scores = [NormalDist().inv_cdf(rank / (size + 1)) for rank in range(1, size + 1)]
    edge, room = scores[-1] * 1.15, float(np.ptp(sample)) * 0.08 or abs(float(sample[0])) / 2 or 1
    slope, intercept = np.polyfit(scores, sample, 1).tolist()
    return SmallPlot(
        "",
        "",
        (-edge, edge),
        (float(sample[0]) - room, float(sample[-1]) + room),
        ticks(-edge, edge),
        points=tuple(zip(scores, sample.tolist(), strict=True)),
        line=tuple((z, intercept + slope * z) for z in (-edge, edge)),
    )


def _values(samples: Floats) -> Grid:
    headers = ("Rank", *(f"#{at + 1}" for at in range(len(samples))))
    spread = float(np.ptp(samples))
    rows = tuple(
        (str(rank), *(rounded(x, 6, spread=spread) for x in row)) for rank, row in enumerate(samples.T, 1)
    )
    return Grid(headers, rows, caption="The values of each sample, from the least.")


def _working(source: Population, size: int, count: int) -> tuple[Step, ...]:
    some = formatting.decimal(1 - (1 - Fraction(1, 20)) ** count, usual=3)
    return (
        Step(f"Draw {count} samples, each of {size} independent values from {source.name}."),
        Step(
            "A Q-Q plot puts the i-th least value against its normal score, with a least-squares line.",
            rf"z_i = \Phi^{{-1}}\left(\frac{{i}}{{{size + 1}}}\right)",
            f"=NORM.S.INV(1/{size + 1})",
        ),
        Step(
            "Shapiro-Wilk measures how straight that plot is. At 5% it fails 1 normal sample in 20, "
            f"so the chance that at least one of {count} normal samples fails is:",
            rf"1 - 0.95^{{{count}}} \approx {some}",
        ),
    )
