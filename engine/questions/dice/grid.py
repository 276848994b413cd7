"""The Grid view: a chance, a mean or a whole roll, as one or two named numbers vary."""

from __future__ import annotations

from itertools import product

from msgspec.structs import replace

from engine.core import formatting, limits
from engine.core.errors import InputError, LimitError, in_field
from engine.core.numbers import Ball, Number, Rational, to_float
from engine.core.results import ValueResult
from engine.design.measured import Measured, number_of, swept_values
from engine.display import Answer, Cell, Chart, Figure, Grid, HeatMap, Marker, Step
from engine.forms.sweeps import fitted_grid
from engine.questions import latex, showing
from engine.questions.dice import overview
from engine.questions.dice.measures import (
    line_chart,
    line_table,
    reading,
    skipped_note,
    subject_fills,
    value_figure,
    value_latex,
    value_text,
)
from engine.workbook.dice import DiceSheet

MOST_CELLS = 900
MOST_CURVES = 24
Axes = dict[str, list[Rational]]
Found = dict[tuple[Rational, ...], ValueResult]


def answer(sheet: DiceSheet) -> Answer:
    measured = Measured(sheet.grid.subject)
    inputs = fitted_grid(sheet.grid)
    axes = {inputs.across.name: swept_values(inputs.across, "across")}
    if inputs.down:
        axes[inputs.down.name] = swept_values(inputs.down, "down")
        with in_field("down step"):
            cells = len(axes[inputs.across.name]) * len(axes[inputs.down.name])
            limits.check(cells, MOST_CELLS, "cells in a grid", "Try larger steps or shorter ranges.")
    is_family = inputs.subject.measure == "curves" and measured.is_roll
    shown = _family(measured, axes) if is_family else _measures(measured, axes)
    return replace(shown, notes=(*measured.notes, *shown.notes), fills=subject_fills(measured))


def _measures(measured: Measured, axes: Axes) -> Answer:
    own = {name: measured.numbers[name] for name in axes}
    headline = measured.at({})
    found: Found = {}
    errors = []
    for point in product(*axes.values()):
        try:
            found[point] = measured.at(dict(zip(axes, point, strict=True)))
        except LimitError:
            raise
        except InputError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    values = {point: number_of(result) for point, result in found.items()}
    chart, table = (_one_way if len(axes) == 1 else _two_way)(measured, axes, values)
    ends = [
        (word, measured.setting(dict(zip(axes, point, strict=True))), values[point])
        for word, pick in (("Lowest", min), ("Highest", max))
        for point in [pick(values, key=values.__getitem__)]
    ]
    figures = (
        value_figure(measured, f"{measured.label} with {measured.setting(own)}", number_of(headline)),
        *(Figure(word, value_text(measured, value), (where,)) for word, where, value in ends),
    )
    summary = Grid(
        ("", "Where", measured.label, "Fraction"),
        tuple(
            (word, where, value_text(measured, y), formatting.short_fraction(y)) for word, where, y in ends
        ),
        text_columns=(0, 1),
    )
    working = (
        Step(
            f"This is worked out afresh {len(values):,} times, {_ranges(measured, axes)}.",
            code=measured.question,
        ),
        Step(
            f"With {measured.setting(own)}, as the formula has it:",
            value_latex(measured, number_of(headline)),
        ),
    )
    accuracy = showing.accuracy_text(headline, *found.values())
    return Answer(figures, accuracy, chart, table, summary, working, skipped_note(errors))


def _ranges(measured: Measured, axes: Axes) -> str:
    return " and ".join(
        f"for {name} from {measured.written(name, values[0])} to {measured.written(name, values[-1])}"
        for name, values in axes.items()
    )


def _one_way(
    measured: Measured, axes: Axes, values: dict[tuple[Rational, ...], Number]
) -> tuple[Chart, Grid]:
    ((name, swept),) = axes.items()
    own, points = measured.numbers[name], [(x, y) for (x,), y in values.items()]
    step = to_float(swept[1] - swept[0]) if len(swept) > 1 else 1.0
    marker = Marker(to_float(own), measured.setting({name: own}), name, step)
    chart = replace(line_chart(measured, name, points), markers=(marker,))
    return chart, line_table(measured, name, points, own)


def _two_way(
    measured: Measured, axes: Axes, values: dict[tuple[Rational, ...], Number]
) -> tuple[Chart, Grid]:
    (across, xs), (down, ys) = axes.items()
    floats = [to_float(value) for value in values.values()]
    low, span = min(floats), max(floats) - min(floats)

    def cell(x: Rational, y: Rational) -> Cell:
        if (value := values.get((x, y))) is None:
            return Cell("", None, f"{measured.setting({across: x, down: y})}: no answer")
        is_sure = not isinstance(value, Ball) or value.sure_bits >= 14
        short = formatting.percent(value, 3) if measured.is_chance else formatting.decimal(value, 4)
        shade = (to_float(value) - low) / span if span else 0.5
        text = short if is_sure else value_text(measured, value)
        return Cell(text, shade, reading(measured, {across: x, down: y}, value))

    own_x, own_y = measured.numbers[across], measured.numbers[down]
    heat_map = HeatMap(
        measured.label,
        tuple(measured.written(across, x) for x in xs),
        tuple(measured.written(down, y) for y in ys),
        tuple(tuple(cell(x, y) for x in xs) for y in ys),
        (ys.index(own_y), xs.index(own_x)) if own_x in xs and own_y in ys else None,
    )
    table = Grid(
        (down, *(f"{across} = {column}" for column in heat_map.columns)),
        tuple(
            (row, *(value_text(measured, values[x, y]) if (x, y) in values else "" for x in xs))
            for row, y in zip(heat_map.rows, ys, strict=True)
        ),
        marked=(ys.index(own_y),) if own_y in ys else (),
    )
    return Chart(across, down, (), heat_map=heat_map), table


def _family(measured: Measured, axes: Axes) -> Answer:
    ((name, swept),) = axes.items()
    with in_field("across step"):
        limits.check(len(swept), MOST_CURVES, "curves", "Try a larger step, or show the chance or the mean.")
    rolls = [measured.roll_at({name: value}) for value in swept]
    chances = [measured.at({name: value}) for value in swept]
    own = measured.at({})
    named = [(roll.name, roll.table) for roll in rolls]
    chart = showing.bar_chart(named, "Result")
    chart = replace(chart, series=tuple(replace(each, kind="curve") for each in chart.series))
    setting = measured.setting({name: measured.numbers[name]})
    figures = (
        showing.chance_figure(f"{measured.label} with {setting}", number_of(own)),
        *(
            Figure(roll.name, showing.chance_text(number_of(chance)), colour=colour)
            for colour, (roll, chance) in enumerate(zip(rolls, chances, strict=True))
        ),
    )
    working = (
        Step(
            f"Each curve is the whole distribution of this roll, {_ranges(measured, axes)}.",
            code=measured.name,
        ),
        Step(f"{measured.label} with {setting}, by adding its rows:", latex.chance(number_of(own))),
    )
    accuracy = showing.accuracy_text(own, *rolls, *chances)
    summary = overview.comparable(showing.summary_grid(named))
    return Answer(figures, accuracy, chart, showing.rows_grid(named, "Result"), summary, working)
