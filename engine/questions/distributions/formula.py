"""The Formula view's answer: a figure and a row for each output, and the most telling plot."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain

from msgspec.structs import replace

from engine.core import formatting, limits
from engine.core.errors import InputError, LimitError, in_field
from engine.core.numbers import Ball, Number, sharp, to_float
from engine.core.results import Accuracy, Result, TableResult, ValueResult
from engine.display import TABLE_ROWS, Answer, Chart, Figure, Grid, Series, Step, table_rows
from engine.formula import syntax as s
from engine.formula.lines import parse
from engine.formula.session import Session
from engine.questions import latex, showing
from engine.questions.distributions.grids import moments_of, summary
from engine.questions.distributions.mentions import Mention, Mentions
from engine.questions.distributions.plot import LawPlot, Layer
from engine.questions.distributions.working import background, working

MOST_PLOTTED = 8
_MOST_STEPS = 20
_LONGEST_CELL = 60


def answer(text: str) -> Answer:
    return _answer(text)[0]


def plotted_law(text: str) -> tuple[str, Mention] | None:
    """The law that the answer is drawn on, if there is one, and the title of the line that mentions it."""
    try:
        return _answer(text)[1]
    except LimitError:
        return None


def _answer(text: str) -> tuple[Answer, tuple[str, Mention] | None]:
    with in_field("formula"):
        lines = parse(text)
        outputs = [line for line in lines if isinstance(line, s.Output)]
        if not outputs:
            raise InputError("Add a line to work out, such as comb(5, 3), or pick one from Insert.")
        session = Session(lines)
        mentions = Mentions(text, lines, session)
        by_line: list[list[Result]] = []
        for line in outputs:
            by_line.append(_results(line, session, mentions))
            limits.check(sum(map(len, by_line)), limits.OUTPUTS, "outputs", "Ask for fewer.")
        results = list(chain(*by_line))
        shown = _shown(results, list(session.notes))
        # The first line that has a picture gets the plot.
        for line, own in zip(outputs, by_line, strict=True):
            if any(isinstance(result, TableResult) for result in own):
                return _on_tables(shown, results), None
            if line.loops:
                return replace(shown, chart=_number_chart(own, _title(line))), None
            if not isinstance(own[0], ValueResult) or isinstance(value := own[0].value, str):
                continue
            if found := mentions.law(line.expression) or mentions.behind(line.expression, value):
                # The answer stands even if its law cannot be drawn.
                with suppress(InputError):
                    return _on_law(shown, found, _title(line), value), (_title(line), found)
        return replace(shown, chart=_number_chart(results)), None


def _results(line: s.Output, session: Session, mentions: Mentions) -> list[Result]:
    """A continuous law has no table to be its result, so its mean, or else its median, stands for it."""
    found = None if line.loops else mentions.law(line.expression)
    if not found or not (law := found.subject.law).continuous:
        return session.output(line)
    if isinstance(mean := moments_of(law)[0], str):
        return [ValueResult.number(f"Median of {_title(line)}", sharp(law.quantile(Fraction(1, 2))))]
    return [ValueResult.number(f"Mean of {_title(line)}", mean)]


def _title(line: s.Output) -> str:
    return line.label or line.text


def _shown(results: list[Result], notes: list[str]) -> Answer:
    return Answer(
        tuple(map(_figure, results)),
        showing.accuracy_text(*results),
        table=_outputs_grid(results),
        working=tuple(map(_step, results[:_MOST_STEPS])),
        notes=tuple(notes),
    )


def _on_tables(shown: Answer, results: list[Result]) -> Answer:
    tables = [(result.name, result.table) for result in results if isinstance(result, TableResult)]
    plotted = tables[:MOST_PLOTTED]
    more = f"The first {MOST_PLOTTED} of {len(tables):,} distributions are drawn."
    return replace(
        shown,
        chart=showing.bar_chart(plotted, "Result"),
        table=showing.rows_grid(plotted, "Result") if len(plotted) == len(results) else shown.table,
        summary=showing.summary_grid(plotted),
        notes=(*shown.notes, more) if len(tables) > MOST_PLOTTED else shown.notes,
    )


def _figure(result: Result) -> Figure:
    if isinstance(result, ValueResult):
        return showing.result_figure(result)
    assert isinstance(result, TableResult)
    table = result.table
    if not table.is_numeric:
        return Figure(result.name, f"{len(table):,} results")
    which = "" if table.moments() else "the listed results of "
    return showing.number_figure(f"Mean of {which}{result.name}", sharp(table.mean()))


def _outputs_grid(results: Sequence[Result]) -> Grid:
    rows = []
    for result in results[: table_rows.get()]:
        figure = _figure(result)
        value = result.value if isinstance(result, ValueResult) else ""
        full = "" if isinstance(value, str) else _in_full(value)
        rows.append((figure.label, figure.text, full or next(iter(figure.also), ""), result.accuracy.value))
    is_shortened = len(rows) < len(results)
    caption = f"The first {len(rows):,} of {len(results):,} outputs." if is_shortened else ""
    headers = ("Output", "Value", "In full", "Accuracy")
    return Grid(headers, tuple(rows), (0,), caption=caption, is_shortened=is_shortened)


def _in_full(value: Number) -> str:
    if fraction := formatting.short_fraction(value, _LONGEST_CELL):
        return fraction
    return f"≈ {formatting.sure_decimal(value)}" if formatting.is_sure(value) else ""


def _step(result: Result) -> Step:
    if not isinstance(result, ValueResult):
        return Step(f"{result.name} is a distribution, worked out over every way that it can fall.")
    if isinstance(result.value, str):
        return Step(f"{result.name} is {result.value}.")
    is_exact = result.accuracy is Accuracy.EXACT
    method = "in exact fractions" if is_exact else "with a bound on the error of every step"
    write = latex.chance if result.kind == "chance" else latex.number
    return Step(f"{result.name}, worked out {method}:", write(result.value))


def _on_law(shown: Answer, found: Mention, title: str, value: Number) -> Answer:
    region, law, name = found.region, found.subject.law, found.subject.name
    plot = LawPlot([Layer(name, law, [region] if region else None)], found.ends)
    label = f"Value of {name}" + (f", marked for {title}" if region else "")
    if (chart := plot.chart(label)) and law.continuous:
        chart = replace(chart, markers=tuple(plot.marker(end, formatting.plain(end)) for end in found.ends))
    steps = shown.working
    if region and (query := found.query()):
        lead = Step(f"For {title}, let X be {name}.")
        steps = (lead, *working(query, value), *background(found.subject), *steps)
    fills = {"axis": "log"} if plot.stretch.is_log else {}
    return replace(shown, chart=chart, summary=summary([(name, law)]), working=steps, fills=fills)


def _number_chart(results: Sequence[Result], loop: str = "") -> Chart | None:
    """One bar for each number. Chances are drawn alone, since counts beside them would flatten them."""
    values = [each for each in results if isinstance(each, ValueResult) and each.kind != "text"]
    chances = [each for each in values if each.kind == "chance"]
    drawn = (chances or values)[:TABLE_ROWS]
    numbers = (each.value for each in drawn if not isinstance(each.value, str))
    # The middle of a mere bound is no height to draw.
    heights = tuple(
        0.0 if isinstance(each, Ball) and each.arb.contains(0) else to_float(each) for each in numbers
    )
    if not heights or max(map(abs, heights)) > 1e150:
        return None
    readings = tuple(f"{each.name}: {showing.result_figure(each).text}" for each in drawn)
    bars = Series("Outputs", "bars", tuple(map(float, range(len(drawn)))), heights, readings=readings)
    # The results of a loop share its title, and differ in the bracket after it.
    names = tuple(each.name[len(loop) + 2 : -1] if loop else each.name for each in drawn)
    y_label = "Chance" if chances else "Value"
    return Chart(loop or "Output", y_label, (bars,), whole_x=True, chance_y=bool(chances), categories=names)
