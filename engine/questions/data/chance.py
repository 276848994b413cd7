"""The share of the data in a range, as an estimate of a chance."""

from __future__ import annotations

import math
from fractions import Fraction

from msgspec.structs import replace

from engine.core.distribution import Interval
from engine.core.errors import InputError, in_field
from engine.core.formatting import at_most, decimal, percent
from engine.core.numbers import Number, log10, to_float
from engine.display import Answer, Figure, Marker, Step
from engine.formula.session import number
from engine.questions.data import histogram
from engine.questions.data.texts import share_range, significance
from engine.questions.showing import chance_figure
from engine.samples.count_tests import interval
from engine.samples.histogram import Histogram
from engine.samples.sample import Sample
from engine.workbook.data import RELATIONS, DataInputs

_NEGLIGIBLE = 1e-12


def answer(sample: Sample, name: str, inputs: DataInputs) -> Answer:
    bounds, size = _bounds(sample, inputs), len(sample)
    texts = {field: decimal(bound, max(17, sample.digits)) for field, bound in bounds.items()}
    region, condition, criteria = _region(inputs, list(bounds.values()), list(texts.values()))
    count = sample.count_in(region)
    low, high = map(float, interval(count, size, int(inputs.confidence) / 100))
    figures = [
        chance_figure(f"P({condition}) in the data", Fraction(count, size)),
        Figure(f"{inputs.confidence}% interval", share_range(low, high)),
        Figure("Count", f"{count:,} of {size:,}"),
    ]
    found, (model, notes) = histogram.binned(sample, inputs), histogram.drawn_model(sample, inputs)
    if model:
        chance = model.chance_in(region, sample.origin)
        text = percent(Fraction(min(max(chance, _NEGLIGIBLE), 1 - _NEGLIGIBLE)), at_most(4))
        figures.append(Figure(f"By {model.formula}", text if chance > _NEGLIGIBLE else "< 1e-10%", colour=1))
    if not count:
        notes += ("No value is in this range, but the interval shows that its chance need not be 0.",)
    chart = histogram.chart(sample, name, found, [model] if model else [])
    shaded = _shaded(sample, found, region)
    step = to_float(max(sample.grain, Fraction(10) ** math.floor(log10(found.width / 10))))
    markers = tuple(
        Marker(to_float(bound - sample.origin), texts[field], "" if sample.origin else field, step)
        for field, bound in bounds.items()
    )
    table = histogram.table(sample, name, found, inputs.confidence)
    bars = replace(chart.series[0], shaded=shaded)
    return Answer(
        tuple(figures),
        "The share is exact. Its interval (Clopper-Pearson) and the curve are numerical",
        replace(chart, series=(bars, *chart.series[1:]), markers=markers),
        replace(table, marked=tuple(at for at, part in enumerate(shaded) if part)),
        working=_working(count, size, criteria, inputs.confidence),
        notes=notes,
        fills=texts,
        assumptions="The interval takes the values to be independent draws from one population.",
    )


def _bounds(sample: Sample, inputs: DataInputs) -> dict[str, Number]:
    shares = {"bound": 1, "upper_bound": 3} if inputs.relation == "between" else {"bound": 2}
    bounds: dict[str, Number] = {}
    for field, quarters in shares.items():
        with in_field(field):
            text = getattr(inputs, field)
            usual = decimal(sample.value((len(sample) * quarters + 3) // 4), sample.digits)
            bounds[field] = number(text if text.strip() else usual)
    if bounds.get("upper_bound", bounds["bound"]) < bounds["bound"]:
        raise InputError("The upper bound must not be below the lower one.", field="upper_bound")
    return bounds


def _region(inputs: DataInputs, bounds: list[Number], texts: list[str]) -> tuple[Interval, str, list[str]]:
    """The range, its words, and its criteria for a spreadsheet."""
    relation, bound = inputs.relation, bounds[0]
    if relation == "between":
        return Interval(bound, bounds[1]), f"{texts[0]} ≤ x ≤ {texts[1]}", [f">={texts[0]}", f"<={texts[1]}"]
    low, high = None if "<" in relation else bound, None if ">" in relation else bound
    region = Interval(low, high, "=" in relation, "=" in relation)
    return region, f"x {RELATIONS[relation]} {texts[0]}", [relation.replace("==", "=") + texts[0]]


def _shaded(sample: Sample, found: Histogram, region: Interval) -> tuple[float, ...]:
    """How many of each bin's values are in the region. Both are runs of ranks."""
    before = sample.count_in(Interval(high=region.low, with_high=not region.with_low))
    first = 0 if region.low is None else before
    after, start, parts = first + sample.count_in(region), 0, []
    for count in found.counts:
        parts.append(float(max(0, min(after, start + count) - max(first, start))))
        start += count
    return tuple(parts)


def _working(count: int, size: int, criteria: list[str], confidence: str) -> tuple[Step, ...]:
    cells, tail = f"A1:A{size}", decimal(significance(confidence) / 2, 6)
    tests = ", ".join(f'{cells}, "{criterion}"' for criterion in criteria)
    low = f"=BETA.INV({tail}, {count}, {size - count + 1})" if count else "=0"
    high = f"=BETA.INV(1-{tail}, {count + 1}, {size - count})" if count < size else "=1"
    return (
        Step(
            "Count the values in the range, and divide by the number of values.",
            rf"\hat{{p}} = \frac{{{count}}}{{{size}}}",
            f"=COUNTIFS({tests})/COUNT({cells})",
        ),
        Step(f"The interval starts where {count:,} or more would have a chance of {tail}.", code=low),
        Step(f"It ends where {count:,} or fewer would have a chance of {tail}.", code=high),
    )
