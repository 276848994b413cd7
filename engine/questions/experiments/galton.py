"""A Galton board: the path of every ball, and the binomial that they fill toward."""

from __future__ import annotations

import math

import numpy as np

from engine.core import formatting
from engine.core.numbers import Number, Rational, to_float
from engine.design import fields
from engine.display import Figure, Grid, Step
from engine.families.binomial import Binomial
from engine.pictures import GaltonBoard, Illustrated
from engine.questions import latex
from engine.questions.experiments.drawing import generator, rounded, whole
from engine.questions.showing import chance_figure
from engine.workbook.experiments import MOST_BALLS, MOST_ROWS, GaltonInputs


def answer(inputs: GaltonInputs) -> Illustrated:
    rows = whole(inputs.rows, "rows", "Rows", 1, MOST_ROWS)
    balls = whole(inputs.balls, "balls", "Balls", 1, MOST_BALLS)
    bias = fields.chance(inputs.bias, "bias")
    law = Binomial(rows, bias)
    chances = [law.density(rights) for rights in range(rows + 1)]
    goes_right = generator(inputs.seed).random((balls, rows)) < float(bias)
    paths = goes_right @ (1 << np.arange(rows, dtype=np.int64))
    bins = goes_right.sum(axis=1)
    landed = tuple(np.bincount(bins, minlength=rows + 1).tolist())
    likeliest = min(rows, math.floor((rows + 1) * bias))
    figures = (
        chance_figure(f"Chance of bin {likeliest} (no bin is likelier)", chances[likeliest]),
        Figure("Mean bin", formatting.decimal(law.mean())),
        Figure("SD", formatting.decimal(law.sd(), usual=4)),
        Figure(f"Simulated mean of all {balls:,}", rounded(bins.mean())),
    )
    expected = tuple(to_float(chance * balls) for chance in chances)
    return Illustrated(
        figures,
        f"The chances are exact. The balls are simulated, with seed {inputs.seed}",
        table=_table(chances, landed, likeliest),
        summary=_summary(law, bins),
        working=_working(rows, bias, likeliest, chances[likeliest]),
        picture=GaltonBoard(rows, tuple(paths.tolist()), expected, landed),
    )


def _table(chances: list[Number], landed: tuple[int, ...], likeliest: int) -> Grid:
    balls = sum(landed)
    columns = {
        "Bin": list(map(str, range(len(chances)))),
        "Chance": list(map(formatting.percent, chances)),
        "Fraction": list(map(formatting.short_fraction, chances)),
        "Expected balls": [formatting.decimal(chance * balls, usual=4, grouped=True) for chance in chances],
        "Balls at the end": [f"{count:,}" for count in landed],
    }
    shown = {header: cells for header, cells in columns.items() if any(cells)}
    return Grid(tuple(shown), tuple(zip(*shown.values(), strict=True)), marked=(likeliest,))


def _summary(law: Binomial, bins: np.ndarray) -> Grid:
    rows = (
        ("Mean", formatting.both(law.mean()), rounded(bins.mean(), 6)),
        ("Variance", formatting.both(law.variance()), rounded(bins.var(), 6)),
        ("Standard deviation", formatting.both(law.sd()), rounded(bins.std(), 6)),
    )
    return Grid(("", "Binomial", "All the balls (simulated)"), rows, (0,))


def _working(rows: int, bias: Rational, rights: int, chance: Number) -> tuple[Step, ...]:
    right, left = (rf"\left({latex.number(each)}\right)" for each in (bias, 1 - bias))
    term = f"{latex.choose(rows, rights)} {right}^{{{rights}}} {left}^{{{rows - rights}}}"
    return (
        Step(
            f"At each of {rows} pegs a ball goes right with the same chance, whatever it did before. "
            "Its bin X is the number of times that it went right, so X is binomial."
        ),
        Step(
            f"{math.comb(rows, rights):,} paths end in bin {rights}, and they are all equally likely.",
            f"P(X = {rights}) = {term} {latex.result(chance)}",
            f"=BINOM.DIST({rights}, {rows}, {formatting.decimal(bias, 15)}, FALSE)",
        ),
    )
