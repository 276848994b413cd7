"""The Explore view's answer: the chance of a region of a distribution, or the bounds for a chance."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from engine.core import formatting, limits
from engine.core.errors import in_field
from engine.core.numbers import Number, sharp, to_float
from engine.core.results import Accuracy, ValueResult
from engine.display import Answer, Area, Chart, Figure, Marker
from engine.families.law import InfiniteDensityError, Law
from engine.formula.session import Session
from engine.questions.distributions import tail_fit
from engine.questions.distributions.approximations import approximations
from engine.questions.distributions.grids import moments_of, summary, values_grid, within
from engine.questions.distributions.listed import ListedLaw
from engine.questions.distributions.plot import LawPlot, Layer
from engine.questions.distributions.query import Query, chance_of, read_query
from engine.questions.distributions.stretch import stretch_of
from engine.questions.distributions.subject import Subject, from_text, is_smooth, last_output
from engine.questions.distributions.typeset import given_percent
from engine.questions.distributions.working import background, working
from engine.questions.distributions.z_table import ZTable
from engine.questions.showing import accuracy_text, chance_figure, number_figure
from engine.workbook.explore import BOUND_FIELDS, MOST_OVERLAYS, OWN_BOUNDS, ExploreInputs, part_field

_LONGEST_NAME = 40
_LONGEST_FILL = 13


def answer(inputs: ExploreInputs) -> Answer:
    query = read_query(inputs)
    overlays = list(_overlays(query))
    with in_field(inputs.family if inputs.family in OWN_BOUNDS else "family"):
        subject, result = query.subject, _chance(query)
        chance = result.value
        assert not isinstance(chance, str)
        near = list(approximations(query, chance, 1 + len(overlays)))
        own = Layer(subject.name, subject.law, query.intervals)
        layers = [own, *(each.layer for each in near), *(layer for layer, _, _ in overlays)]
        plot = LawPlot(layers, query.bounds, "density" if inputs.plot == "z-table" else inputs.plot)
        others = [*(figure for _, figure, _ in overlays), *(each.figure for each in near)]
        accuracy = accuracy_text(
            result, subject.accuracy, Accuracy.of(*query.bounds), *(each for _, _, each in overlays)
        )
        shown = Answer(
            _figures(query, chance, others),
            tail_fit.NUMERICAL if subject.accuracy is Accuracy.NUMERICAL else accuracy,
            summary=summary([(layer.name, layer.law) for layer in layers]),
            working=(
                *working(query, chance),
                *(step for each in near for step in each.steps),
                *background(subject),
            ),
            fills=_fills(query, chance) | ({"axis": "log"} if plot.stretch.is_log else {}),
        )
        notes = [*subject.notes, *_notes(query, plot), *(each.note for each in near)]
        if inputs.shown_plot == "z-table":
            table = ZTable(query)
            shown = replace(shown, chart=table.chart(), table=table.grid(), offers=table.offers())
            notes.append(table.note)
        else:
            grid = values_grid(subject.law, stretch_of([subject.law], query.bounds), query.intervals)
            shown = replace(shown, chart=_chart(query, plot, is_alone=len(layers) == 1), table=grid)
        return replace(shown, notes=tuple(filter(None, notes)))


def _chance(query: Query) -> ValueResult:
    law = query.law
    if query.probability is not None and law.continuous:
        return ValueResult.chance("", query.probability)
    if isinstance(law, ListedLaw) and law.listing.spans:
        # The evaluator follows an endless roll as far as this one question needs.
        lines, last = last_output(query.formula)
        result = Session(lines).result(last.expression)
        assert isinstance(result, ValueResult)
        return result
    return ValueResult.chance("", chance_of(law, query.intervals))


def _overlays(query: Query) -> Iterator[tuple[Layer, Figure, Accuracy]]:
    """Each is asked about the same region."""
    with in_field("family"):
        limits.check(len(query.inputs.overlays), MOST_OVERLAYS, "overlays", "Remove one.")
    for index, text in enumerate(query.inputs.overlays):
        if not text.strip():
            continue
        with in_field(part_field("overlays", index)):
            subject = from_text(text)
            result = _chance(Query(_with_bounds_of(query), subject, query.bounds))
            # One that cannot be drawn is refused here, beside its own text.
            stretch_of([subject.law])
        assert not isinstance(result.value, str)
        figure = Figure(subject.name, formatting.percent(result.value), colour=index + 1)
        yield Layer(subject.name, subject.law, query.intervals, index + 1), figure, result.accuracy


def _with_bounds_of(query: Query) -> ExploreInputs:
    first, second = (formatting.full(query.bounds[end]) for end in (0, -1))
    return replace(query.inputs, bounds=(first, second), probability=None)


def _fills(query: Query, chance: Number) -> dict[str, str]:
    fills = query.subject.fills | {"formula": query.formula, "distribution": _overlay_text(query.subject)}
    if query.probability is None:
        return fills | {"probability": _field_percent(chance)}
    return fills | dict(zip(BOUND_FIELDS, query.bound_texts, strict=False))


def _field_percent(chance: Number) -> str:
    """Cut short by its field, a chance would lose its exponent or its % and read as another number."""
    texts = (formatting.percent(chance, digits) for digits in (0, 6, 4, 2))
    return next((text for text in texts if len(text) <= _LONGEST_FILL), "")


def _overlay_text(subject: Subject) -> str:
    """Parameters that were solved for are too long to name a curve by."""
    if subject.form and subject.fills:
        return subject.form.call(tuple(subject.fills.values()))
    return subject.text


def _figures(query: Query, chance: Number, others: Sequence[Figure]) -> tuple[Figure, ...]:
    law = query.law
    plural = "s" if len(query.bounds) > 1 else ""
    figures = [chance_figure(query.label, chance, 0 if others else None)]
    if query.probability is not None:
        side = {"left": "below", "right": "above"}.get(query.inputs.region, query.inputs.region)
        asked = f"Bound{plural} with {given_percent(query.probability)} {side}"
        bounds = " and ".join(query.found_bound_texts)
        digits = 10 if plural else 15
        longer = tuple(formatting.decimal(bound, digits) for bound in query.bounds) if law.continuous else ()
        reached = (
            replace(figures[0], also=())
            if law.continuous
            else replace(figures[0], label=f"Reached: {query.label}")
        )
        figures = [Figure(asked, bounds, longer if len(" and ".join(longer)) > len(bounds) else ()), reached]
    elif query.inputs.region == "exactly" and is_smooth(law):
        figures.insert(0, _density_figure(law, query.bounds[0], f"Density at {query.bound_texts[0]}"))
    if query.inputs.is_normal:
        scores = (formatting.decimal(sharp(law.z_score(bound)), usual=4) for bound in query.bounds)
        figures.append(Figure(f"z-score{plural}", " and ".join(scores)))
    # After an overlay or approximation, X's own mean would read as that one's.
    return (*figures, *_moment_figures(law), *others, *query.subject.figures)


def _density_figure(law: Law, x: Number, label: str) -> Figure:
    try:
        return number_figure(label, sharp(law.density(x)))
    except InfiniteDensityError:
        return Figure(label, "Infinite")


def _moment_figures(law: Law) -> list[Figure]:
    figures = [
        Figure(label, value) if isinstance(value, str) else number_figure(label, value)
        for label, value in zip(("Mean", "Variance", "SD"), moments_of(law), strict=True)
    ]

    def is_wanted(reading: str, shown: str) -> bool:
        # The summary has the long readings; here they would crowd out the answer.
        # Nobody reads a measurement of 1.75 as 7/4.
        return len(reading) < 12 and not (
            law.continuous and "/" in reading and Fraction(reading) == Fraction(shown)
        )

    return [replace(each, also=tuple(t for t in each.also if is_wanted(t, each.text))) for each in figures]


def _chart(query: Query, plot: LawPlot, *, is_alone: bool) -> Chart | None:
    name = query.subject.name
    is_named = is_alone and len(name) <= _LONGEST_NAME and query.inputs.family != "table"
    if (chart := plot.chart(f"Value of X = {name}" if is_named else "Value of X")) is None:
        return None
    top = max(max(series.y) for series in chart.series)
    guides = (*filter(None, map(plot.guide, query.bounds)), *plot.corrected_edges(query.bounds, top))
    markers = tuple(map(plot.marker, query.bounds, query.bound_texts, BOUND_FIELDS))
    chart = replace(chart, series=(*chart.series, *guides), markers=markers)
    has_bands = query.inputs.bands and query.inputs.is_normal and query.inputs.plot == "density"
    return _with_bands(chart, query.law) if has_bands else chart


def _with_bands(chart: Chart, law: Law) -> Chart:
    """The outer bands are too low to hold their labels, so each has a line at its upper end."""
    mean, sd = to_float(law.mean()), to_float(law.sd())
    areas = tuple(Area(mean - k * sd, mean + k * sd) for k in (3, 2, 1))
    shares = {k: formatting.percent(law.chance_in(within(law, k)), usual=3) for k in (1, 2, 3)}
    lines = (Marker(mean + k * sd, f"±{k}σ: {share}") for k, share in shares.items())
    return replace(chart, areas=areas, markers=(*chart.markers, *lines))


def _notes(query: Query, plot: LawPlot) -> Iterator[str]:
    if query.inputs.region == "exactly" and is_smooth(query.law):
        yield "One exact value of a continuous X has a chance of 0. Its density is not a chance."
    if query.law.continuous and not is_smooth(query.law):
        yield "Some single values of X have a chance of their own. A density plot cannot show it."
    if not plot.stretch.is_drawable:
        yield "These values are too large, too small or too close together to draw."
