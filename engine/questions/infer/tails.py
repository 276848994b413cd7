"""The distribution of a test's statistic, with its p-value or its confidence shaded."""

from __future__ import annotations

import math
from fractions import Fraction

from engine.core import formatting
from engine.core.numbers import log10, to_float
from engine.display import Area, Chart, Marker, Series
from engine.inference.means import Estimate
from engine.inference.proportions import ExactTest
from engine.questions.infer.asking import Question, level_text

_HALF_POINTS = 100
_NEAREST_EDGE, _FARTHEST_EDGE = 4.0, 9.0
_MOST_BARS = 300


def letter(estimate: Estimate) -> str:
    return "z" if estimate.df is None else "t"


def curve_chart(estimate: Estimate, question: Question) -> Chart:
    name, side = letter(estimate), question.side
    critical = to_float(estimate.critical(question.confidence, side))
    seen = 0.0 if question.null is None else to_float(estimate.statistic(question.null))
    # Widening the axis for a value that would still be off it only squeezes the curve.
    reach = max(critical, abs(seen) if abs(seen) <= _FARTHEST_EDGE else 0)
    edge = min(_FARTHEST_EDGE, max(_NEAREST_EDGE, 1.2 * reach))
    cuts = {"two-sided": (-critical, critical), "less": (-critical,), "greater": (critical,)}[side]
    law = name if estimate.df is None else f"t with {formatting.decimal(estimate.df, usual=4)} df"
    if question.null is None:
        areas = [Area(-critical, critical, level_text(question.confidence))]
        markers = [_marker(cut, f"{name}* = {cut:.4g}", edge) for cut in cuts]
        x_label = f"{law}: the estimate's error, in standard errors"
    else:
        low, high = (-abs(seen), abs(seen)) if side == "two-sided" else (seen, seen)
        areas = [Area(-edge, low)] * (side != "greater") + [Area(high, edge)] * (side != "less")
        # The seen value has the other side to itself.
        cut = cuts[-1] if seen < 0 else cuts[0]
        limit = f"±{critical:.4g}" if side == "two-sided" else f"{cut:.4g}"
        is_roomy = abs(seen - cut) > 0.7 * edge
        markers = [
            _marker(seen, f"Seen: {seen:.4g}" if is_roomy else f"{name} = {seen:.3g}", edge),
            _marker(cut, f"Critical: {limit}" if is_roomy else f"{name}* = {cut:.3g}", edge),
        ]
        x_label = f"{law}, if H₀ is true. The shaded area is p"
    half = [edge * step / _HALF_POINTS for step in range(_HALF_POINTS + 1)]
    heights = [to_float(estimate.law.density(Fraction(x))) for x in half]
    xs, ys = (*(-x for x in half[:0:-1]), *half), (*heights[:0:-1], *heights)
    readings = tuple(f"{name} = {x:.3g}: density {y:.4g}" for x, y in zip(xs, ys, strict=True))
    curve = Series(name, "curve", xs, ys, readings=readings)
    shown = tuple(area for area in areas if area.low < area.high)
    return Chart(x_label, "Density", (curve,), chance_y=False, areas=shown, markers=(*markers,))


def _marker(x: float, label: str, edge: float) -> Marker:
    """One that is out of view waits at the edge."""
    return Marker(
        max(-edge, min(edge, x)), f"← {label}" if x < -edge else f"{label} →" if x > edge else label
    )


def count_chart(test: ExactTest, seen: int, what: str) -> Chart:
    law = test.law
    assert law.last is not None
    mean, sd = to_float(law.mean()), to_float(law.sd())
    reach = min(_FARTHEST_EDGE * sd, max(_NEAREST_EDGE * sd, 1.2 * abs(seen - mean))) + 3
    first, last = max(law.first, math.floor(mean - reach)), min(law.last, math.ceil(mean + reach))
    counts = range(first, last + 1, math.ceil((last - first + 1) / _MOST_BARS))
    masses = [law.quick_mass(count) for count in counts]
    heights = tuple(map(to_float, masses))
    bars = Series(
        what,
        "bars",
        tuple(map(float, counts)),
        heights,
        width=counts.step,
        shaded=tuple(height * test.holds(count) for count, height in zip(counts, heights, strict=True)),
        readings=tuple(f"{k:,}: {formatting.percent(mass)}" for k, mass in zip(counts, masses, strict=True)),
        log_y=() if all(heights) else tuple(map(log10, masses)),
    )
    label = f"{'← ' * (seen < first)}Seen: {seen:,}{' →' * (seen > last)}"
    thinned = f" (one in {counts.step:,} is drawn)" if counts.step > 1 else ""
    x_label = f"{what} if H₀ is true{thinned}. Solid bars add up to p"
    marker = Marker(max(first, min(last, seen)), label)
    return Chart(x_label, "Chance", (bars,), whole_x=True, markers=(marker,))
