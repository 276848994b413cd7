"""A test of counts against chances, as an answer."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from engine.core.errors import InputError
from engine.core.formatting import percent
from engine.display import CHART_POINTS, Answer, Chart, Figure, Grid, Marker, Series, Step
from engine.questions.data.texts import (
    as_latex,
    level_text,
    no_evidence,
    p_text,
    rounded,
    share_range,
    significance,
)
from engine.samples.count_tests import LEAST_EXPECTED, CountTest, binomial_spread, interval

_METHODS = {
    "binomial": "Exact binomial test",
    "multinomial": "Exact multinomial test",
    "chi-square": "Chi-square test",
}
_TERMS_SHOWN = 3
INDEPENDENT = "The test takes the values to be independent, and their number to have been fixed beforehand."


def verdict(p: float, claim: str, confidence: str) -> Figure:
    if math.isnan(p):
        raise InputError("The claim's numbers are too extreme for this test to work out.", field="test")
    if p >= significance(confidence):
        return no_evidence(claim, confidence)
    reason = f"chance seldom strays so far ({level_text(confidence)})"
    return Figure("", "", (reason,), claim=f"Evidence against {claim}")


def impossible_answer(claim: str, example: str, chart: Chart) -> Answer:
    reason = f"{example} can never happen under it"
    return Answer(
        (
            Figure("Chance of this data under the claim", "0"),
            Figure("", "", (reason,), claim=f"The data rules out {claim}"),
        ),
        "Exact",
        chart,
        working=(Step(f"No test is needed: {reason}, and it was seen. Check the data for a slip."),),
    )


def bars(axis: str, labels: Sequence[str], seen: Sequence[float], expected: Sequence[float]) -> Chart:
    x = tuple(map(float, range(len(labels))))
    series = tuple(
        Series(
            title,
            "bars",
            x,
            tuple(counts),
            colour,
            readings=tuple(f"{title}, {at}: {_count(n)}" for at, n in zip(labels, counts, strict=True)),
        )
        for colour, (title, counts) in enumerate((("Seen", seen), ("Expected", expected)))
    )
    return Chart(axis, "Count", series, chance_y=False, categories=tuple(labels))


def _spread_of_count(test: CountTest, rarer: int, label: str) -> Chart:
    """The counts that the claim would give, with those that make up p shaded."""
    size, seen = int(test.seen.sum()), int(test.seen[rarer])
    counts, chances, is_as_rare = binomial_spread(size, test.expected[rarer] / size, seen, CHART_POINTS)
    series = Series(
        "Under the claim",
        "bars",
        tuple(counts.tolist()),
        tuple(chances.tolist()),
        width=float(counts[1] - counts[0]),
        shaded=tuple((chances * is_as_rare).tolist()),
        readings=tuple(
            f"{count:,.0f}: {p_text(chance)}" for count, chance in zip(counts, chances, strict=True)
        ),
    )
    axis = f"Count of “{label}” in {size:,}, if the claim holds"
    return Chart(axis, "Chance", (series,), whole_x=True, markers=(Marker(seen, f"Seen: {seen:,}"),))


def _count(count: float) -> str:
    return f"{round(count):,}" if abs(count - round(count)) < 1e-9 < count else rounded(count, 5)


def count_answer(
    test: CountTest, axis: str, labels: Sequence[str], claim: str, confidence: str, fitted: int = 0
) -> Answer:
    size, seen, expected = int(test.seen.sum()), test.seen.tolist(), test.expected.tolist()
    lows, highs = interval(test.seen, size, int(confidence) / 100)
    parts = [(count - due) ** 2 / due for count, due in zip(seen, expected, strict=True)]
    shares = [percent(Fraction(int(count), size)) for count in seen]
    columns = (labels, map(_count, seen), map(_count, expected), shares, map(share_range, lows, highs))
    rows = tuple(zip(*columns, (f"{part:,.3f}" for part in parts), strict=True))
    # Of two classes, people ask about the rarer.
    farthest = expected.index(min(expected)) if len(seen) == 2 else parts.index(max(parts))
    readings: tuple[str, ...] = () if test.method == "binomial" else (f"χ² = {rounded(test.statistic)}",)
    readings += (f"df = {test.df}",) * (test.method == "chi-square")
    notes = []
    if any(len(part) > 1 for part in test.classes):
        notes.append(f"Small classes were pooled, so that each expects {LEAST_EXPECTED} or more.")
    if fitted:
        notes.append(f"Fitting took {fitted} from the degrees of freedom, which makes p somewhat too small.")
    return Answer(
        (
            Figure(f"{_METHODS[test.method]}, p", p_text(test.p), readings),
            Figure(
                f"{'Share of' if len(seen) == 2 else 'Farthest off:'} {labels[farthest]}",
                shares[farthest],
                (
                    f"{confidence}% interval {rows[farthest][4]}",
                    f"expected {percent(Fraction(expected[farthest]) / size)}",
                ),
            ),
            verdict(test.p, claim, confidence),
        ),
        "Numerical: "
        + ("the chi-square approximation" if test.method == "chi-square" else "an exact test, in floats"),
        _spread_of_count(test, farthest, labels[farthest])
        if test.method == "binomial"
        else bars(axis, labels, seen, expected),
        Grid(
            (axis, "Seen", "Expected", "Share", f"{confidence}% interval", "Adds to χ²"),
            rows,
            text_columns=(0,),
            marked=(farthest,),
        ),
        working=(*_working(test, size, farthest), Step(INDEPENDENT)),
        notes=tuple(notes),
    )


def _working(test: CountTest, size: int, farthest: int) -> list[Step]:
    if test.method == "binomial":
        count, chance = int(test.seen[farthest]), rounded(test.expected[farthest] / size, 6)
        return [
            Step(
                f"Under the claim, the count is binomial. The chance of exactly {count:,} is:",
                rf"\binom{{{size}}}{{{count}}} ({as_latex(chance)})^{{{count}}} "
                rf"(1 - {as_latex(chance)})^{{{size - count}}}",
                f"=BINOM.DIST({count}, {size}, {chance}, FALSE)",
            ),
            Step("p adds the chances of all the counts, high or low, that are no likelier than that one."),
        ]
    pairs = [
        (int(count), as_latex(rounded(due, 5))) for count, due in zip(test.seen, test.expected, strict=True)
    ]
    terms = [rf"\frac{{({count} - {due})^2}}{{{due}}}" for count, due in pairs[:_TERMS_SHOWN]]
    terms += [r"\cdots"] * (len(pairs) > _TERMS_SHOWN)
    statistic = rounded(test.statistic, 6)
    first = Step(
        "For each class, square the gap between seen and expected, and divide by expected.",
        rf"\chi^2 = {' + '.join(terms)} \approx {as_latex(statistic)}",
    )
    if test.method == "multinomial":
        text = (
            f"Some classes expect under {LEAST_EXPECTED}, too few for the chi-square curve. So p adds up "
            f"the chance of every way to share out {size:,} results that gives a χ² at least as large."
        )
        return [first, Step(text)]
    text = (
        f"p is the chance of a χ² at least as large. With {len(pairs):,} classes and "
        f"{len(pairs) - 1 - test.df} fitted parameters, df is {test.df:,}."
    )
    return [first, Step(text, code=f"=CHISQ.DIST.RT({statistic}, {test.df})")]
