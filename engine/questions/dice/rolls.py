"""The Rolls view: every card's outputs on one plot, and the chance of a chosen result."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.formatting import plain
from engine.core.numbers import Ball, sharp, to_float
from engine.core.results import Accuracy, Result, TableResult, ValueResult
from engine.display import CHART_POINTS, Answer, Chart, Grid, Marker, Series, Step
from engine.forms.roll_reading import roll_from
from engine.formula import syntax as s
from engine.formula.session import number
from engine.notations import ANYDICE
from engine.questions import latex, showing
from engine.questions.dice import overview
from engine.questions.dice.anydice import ProgramOutput, listed_rolls, output_names, value_to_ask, with_depths
from engine.questions.dice.program import CardOutput, CardProgram
from engine.questions.dice.working import Target, working, working_by
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_rolls import RollsInputs, card_field

MOST_PLOTTED = 24
_COLOURS = 8
_MOST_WORKED = 4
_MOST_BAR_SERIES = 4


@dataclass(frozen=True)
class _Curve:
    output: CardOutput | ProgramOutput
    result: TableResult
    step: int
    """Its position in its sweep."""


def answer(sheet: DiceSheet) -> Answer:
    inputs = sheet.rolls
    program = CardProgram(inputs)
    results: list[tuple[CardOutput | ProgramOutput, int, Result]] = [
        (out, step, result) for out in program.outputs for step, result in enumerate(program.results(out))
    ]
    results += [(out, 0, out.result) for out in program.program_outputs]
    results.sort(key=lambda entry: entry[0].card)
    if not results:
        for position, card in enumerate(inputs.cards):
            if card.notation == ANYDICE:
                raise InputError(" ".join(program.notes), field=card_field(position))
        message = "There is nothing to show yet. Write a roll such as 2d6 on a line of its own."
        raise InputError(message, field=card_field(len(inputs.cards) - 1))
    values = [result for _, _, result in results if isinstance(result, ValueResult)]
    curves = [_Curve(out, result, step) for out, step, result in results if isinstance(result, TableResult)]
    contest, steps = _contest(program, curves, inputs)
    asked = [showing.result_figure(result) for result in (*contest, *values)]
    notes: list[str] = []
    if curves:
        shown, chances = _compared(program, curves[:MOST_PLOTTED], inputs)
    else:
        shown, chances = _figures_alone(values), []
    tables = [curve.result for curve in curves]
    if len(curves) > MOST_PLOTTED and program.program_outputs and overview.suits(tables):
        target = _target(curves, replace(inputs, value=shown.fills["value"]))
        shown = overview.with_every_output(shown, tables, target, keeps_chart=inputs.cumulative)
        notes += shown.notes
    elif len(curves) > MOST_PLOTTED:
        notes.append(f"Only the first {MOST_PLOTTED} of the {len(curves):,} rolls are shown.")
    elif len(curves) > _COLOURS and program.program_outputs:
        notes.append(f"The colours repeat after {_COLOURS} outputs. Table and Summary have each by name.")
    accuracy = showing.accuracy_text(*(result for _, _, result in results), *chances, *contest)
    return replace(
        shown,
        figures=(*asked, *shown.figures),
        accuracy=with_depths(accuracy, program.program_outputs),
        working=(*steps, *shown.working),
        notes=(*program.notes, *notes),
        fills=shown.fills
        | output_names(program.program_outputs)
        | listed_rolls(program.program_outputs[:MOST_PLOTTED])
        | {"attributes": " ".join(program.attributes)},
    )


def _compared(
    program: CardProgram, curves: Sequence[_Curve], inputs: RollsInputs
) -> tuple[Answer, list[ValueResult]]:
    """The rolls side by side, and each one's chance of the chosen result."""
    named = [(curve.result.name, curve.result.table) for curve in curves]
    outputs = [curve.output for curve in curves if isinstance(curve.output, ProgramOutput)]
    inputs = replace(inputs, value=value_to_ask(outputs, inputs))
    target = _target(curves, inputs)
    chances = [_chance(program, curve, target) for curve in curves]
    figures = [
        replace(
            showing.result_figure(chance, colour), label=target.label(curve.output.operand(curve.result.name))
        )
        for colour, (curve, chance) in enumerate(zip(curves, chances, strict=True))
    ]
    steps: list[Step] = []
    for curve, chance in zip(curves[:_MOST_WORKED], chances, strict=False):
        if isinstance(curve.output, ProgramOutput):
            steps += working_by(curve.output.method, curve.result, target, chance)
        else:
            roll = roll_from(curve.output.line.expression, program.texts.joined)
            steps += working(curve.result, roll, target, chance)
    summary = showing.summary_grid(named)
    chosen = (f"Chance of {target.words}", *(figure.text for figure in figures))
    shown = Answer(
        tuple(figures),
        "",
        _chart(curves, target, cumulative=inputs.cumulative),
        showing.rows_grid(named, "Result", target.holds),
        overview.comparable(replace(summary, rows=(*summary.rows, chosen))),
        tuple(steps),
        fills=_fills(curves, target, inputs),
    )
    return shown, chances


def _fills(curves: Sequence[_Curve], target: Target, inputs: RollsInputs) -> dict[str, str]:
    """The field that was asked about, and the colour of each card's first roll."""
    colours = {
        card_field(curve.output.card): str(colour) for colour, curve in reversed(list(enumerate(curves)))
    }
    return colours | ({"outcome": target.value} if isinstance(target.value, str) else {"value": inputs.value})


def _target(curves: Sequence[_Curve], inputs: RollsInputs) -> Target:
    tables = [curve.result.table for curve in curves]
    if all(table.is_numeric for table in tables):
        try:
            return Target(inputs.test, number(inputs.value))
        except InputError:
            raise InputError("The result to ask about must be a number, such as 10.", field="value") from None
    outcomes = [outcome for table in tables for outcome in table.listed()]
    if any(inputs.outcome == (each if isinstance(each, str) else plain(each)) for each in outcomes):
        return Target("==", inputs.outcome)
    return Target("==", min(outcome for outcome in outcomes if isinstance(outcome, str)))


def _chance(program: CardProgram, curve: _Curve, target: Target) -> ValueResult:
    """Read from the table where it is whole, and else asked anew, which can go past the listed rows."""
    result, value = curve.result, target.value
    if not result.table.spans and result.accuracy is not Accuracy.CUT_OFF:
        return ValueResult.chance("", sharp(result.table.chance_of(target.holds)))
    assert isinstance(curve.output, CardOutput)
    if isinstance(value, Ball):
        raise InputError(
            "With a roll that has no last result, use a whole number or a fraction.", field="value"
        )
    bound = s.Text(value) if isinstance(value, str) else s.Numeral(value)
    return program.chance(curve.output, curve.step, partial(_comparison, target.test, bound))


def _comparison(sign: str, bound: s.Node, roll: s.Node) -> s.Node:
    return s.Comparison((roll, bound), (sign,))


def _chart(curves: Sequence[_Curve], target: Target, *, cumulative: bool) -> Chart:
    named = [(curve.result.name, curve.result.table) for curve in curves]
    if isinstance(target.value, str):
        return showing.bar_chart(named, "Result", target.holds)
    direction = "" if not cumulative else "at least" if target.test == ">=" else "at most"
    chart = showing.bar_chart(named, "Result", target.holds, direction)
    if len(curves) > _MOST_BAR_SERIES or any(curve.step for curve in curves):
        chart = replace(
            chart, series=tuple(replace(each, kind="curve", shaded=None) for each in chart.series)
        )
    return replace(chart, markers=(Marker(to_float(target.value), plain(target.value), "value"),))


def _figures_alone(values: Sequence[ValueResult]) -> Answer:
    figures = [showing.result_figure(value) for value in values]
    rows = tuple((figure.label, figure.text, "   ".join(figure.also)) for figure in figures)
    method = (
        "Each figure adds up every way that its dice can fall. Put a roll on a line of its own to see how."
    )
    table = Grid(("Output", "Value", "Also"), rows, text_columns=(0,))
    return Answer((), "", _values_chart(values), table, working=(Step(method),))


def _values_chart(values: Sequence[ValueResult]) -> Chart | None:
    """With no roll to plot, a bar for each figure, such as the chances of a sweep."""
    chances = [value for value in values if value.kind == "chance"]
    plotted = (chances or values)[:CHART_POINTS]
    heights = tuple(to_float(each.value) for each in plotted if not isinstance(each.value, str))
    if len(heights) < len(plotted):
        return None
    readings = tuple(f"{each.name}: {showing.result_figure(each).text}" for each in plotted)
    bars = Series("", "bars", tuple(map(float, range(len(plotted)))), heights, readings=readings)
    names = tuple(each.name for each in plotted)
    return Chart(
        "Output", "Chance" if chances else "Value", (bars,), chance_y=bool(chances), categories=names
    )


def _contest(
    program: CardProgram, curves: Sequence[_Curve], inputs: RollsInputs
) -> tuple[list[ValueResult], list[Step]]:
    """Win, tie and lose between two sides, each a card's first roll or an output of its program."""
    if not inputs.contest:
        return [], []
    first, second = map(partial(_contender, curves), inputs.contest, inputs.contest_outputs)
    if first is second:
        raise InputError("Choose two different rolls.", field="contest")
    one, other = first.result.name, second.result.name
    if one == other:
        one, other = f"The first {one}", f"The second {other}"
    labels = {">": f"{one} wins", "==": "Tie", "<": f"{other} wins"}
    with program.texts.blame("contest"):
        chances = [
            program.session.chance(_comparison(sign, second.output.roll, first.output.roll), label)
            for sign, label in labels.items()
        ]
    win, tie, lose = (latex.number(each.value) for each in chances if not isinstance(each.value, str))
    text = (
        f"{one} (X) against {other} (Y). The higher result wins: add the chances of every pair of "
        "results in which X is higher, the same, and lower."
    )
    return chances, [Step(text, rf"P(X > Y) = {win} \qquad P(X = Y) = {tie} \qquad P(X < Y) = {lose}")]


def _contender(curves: Sequence[_Curve], card: int, output: int) -> _Curve:
    own = [curve for curve in curves if curve.output.card == card]
    for curve in own:
        if isinstance(curve.output, ProgramOutput):
            return own[max(0, min(output, len(own) - 1))]
        line = curve.output.line
        if not line.loops and not isinstance(line.expression, s.Given):
            if not curve.result.table.is_numeric:
                raise InputError(f"{curve.result.name} gives text, so it cannot win.", field="contest")
            return curve
    raise InputError("Each side needs a plain roll, not a sweep, a figure or a given.", field="contest")
