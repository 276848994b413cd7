"""The Repeat view: the tries or cost until a total, a level, a success or a streak."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from engine.core import formatting, limits
from engine.core.errors import InputError, LimitError, in_field
from engine.core.numbers import Ball, Number, Rational, simplest, square_root, to_float
from engine.core.results import Accuracy, TableResult
from engine.core.table import Table
from engine.design import fields
from engine.design.waiting import FINEST_COSTS, LONGEST_WAIT, LadderWait, Rung, TotalWait, Wait
from engine.display import Answer, Chart, Figure, Grid, Marker, Series, Step
from engine.forms.repeat import TITLES, falls_to, write_repeat
from engine.formula import syntax as s
from engine.formula.lines import parse_expression
from engine.formula.session import Session
from engine.questions import latex, showing
from engine.questions.dice import repeat_working as working
from engine.questions.dice.measures import fraction_column
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_tools import MOST_LEVELS, RepeatInputs, level_field

LONGEST_STREAK = 100
CHANCE_LABEL = "chance label"
"""The fill that names the chance of being done in time, if the chances count what was asked for."""
_POINTS = 100
_PLOTTED_TO = Fraction(99, 100)
_PERCENTILES = (5, 25, 50, 75, 95)


@dataclass(frozen=True)
class _Model:
    wait: Wait
    """In tries or in cost, whichever is asked about."""
    event: str
    steps: list[Step]
    further: tuple[Figure, ...] = ()
    notes: tuple[str, ...] = ()


def answer(sheet: DiceSheet) -> Answer:
    inputs = sheet.repeat
    model = _MODELS[inputs.kind](inputs)
    wait, by_cost = model.wait, inputs.counts_cost and not model.notes
    wanted = fields.possible_chance(inputs.wanted, "wanted")
    asked = inputs if by_cost else replace(inputs, by_cost=False)
    limit = (
        fields.not_negative(asked.within, "within") if by_cost else fields.whole(asked.within, "within", 0)
    )
    with in_field("within"):
        chance = wait.within(limit // wait.unit)
    needed = _percentile(wait, wanted)
    span = f"for a cost of {formatting.plain(limit)} or less" if by_cost else f"within {_tries(limit)}"
    done = showing.chance_figure(f"Chance of {model.event} {span}", chance)
    noun = "cost" if by_cost else "tries"
    mean = showing.number_figure(f"Mean {noun} {TITLES[inputs.kind]}", wait.mean)
    enough = _needed_figure(wait, needed, wanted, f"{noun.capitalize()} for a {_share(wanted)} chance")
    figures = (mean, done) if inputs.kind in ("total", "level") else (done, mean)
    points = _points(wait, limit // wait.unit)
    steps = [
        *model.steps,
        Step(f"{done.label}:", latex.chance(chance)),
        *working.needed(wait, needed, wanted),
        Step("The same question as a formula:", code=write_repeat(inputs)),
    ]
    return Answer(
        (*model.further, *figures, enough) if model.notes else (*figures, enough, *model.further),
        showing.accuracy_text(Accuracy.of(chance)),
        _chart(wait, points, limit, noun, wanted, draggable=not model.notes),
        _table(wait, points, limit, noun),
        _summary(wait, noun),
        tuple(steps),
        model.notes,
        {CHANCE_LABEL: done.label} if by_cost == inputs.counts_cost else {},
    )


def _tries(count: Rational) -> str:
    return "1 try" if count == 1 else f"{count:,} tries"


def _share(chance: Rational) -> str:
    return f"{formatting.decimal(chance * 100, 12)}%"


def _amount(wait: Wait, steps: int) -> str:
    return formatting.plain(simplest(steps * wait.unit))


def _needed_figure(wait: Wait, needed: int | None, wanted: Rational, label: str) -> Figure:
    if needed is None:
        return Figure(label, "None is enough" if wanted == 1 else "Past the limit")
    return Figure(label, _amount(wait, needed), (f"gives {showing.chance_text(wait.within(needed))}",))


def _total(inputs: RepeatInputs) -> _Model:
    goal, hit = fields.positive(inputs.goal, "goal"), fields.possible_chance(inputs.hit, "hit")
    cost = fields.positive(inputs.cost, "cost") if inputs.by_cost else 1
    gains = {gain: hit * chance for gain, chance in _gains(inputs.gain, goal).items()}
    if hit < 1:
        gains[0] = gains.get(0, 0) + 1 - hit
    with in_field("goal"):
        wait = TotalWait(gains, goal, cost)
    return _Model(wait, f"reaching {formatting.plain(goal)}", working.total(wait, gains, goal))


def _gains(text: str, goal: Rational) -> dict[Rational, Rational]:
    """All results that reach the goal are alike, so even an exploding roll has a whole table."""
    with in_field("gain"):
        roll = parse_expression(text)
        session, capped = Session(()), s.Call("min", (roll, s.Numeral(goal)), place=roll.place)
        try:
            result = session.result(capped)
        except LimitError:
            raise
        except InputError:
            _refuse_text(session, roll)
            raise
        table = result.table if isinstance(result, TableResult) else Table.point(result.value)
        if min(table.listed()) < 0:
            raise InputError("This can be below 0. To count that as 0, write max(0, …) around it.")
        if result.accuracy is not Accuracy.EXACT or (
            table.spans and (table := session.every_row(capped)).spans
        ):
            raise LimitError("This roll's chances are not all exact fractions. Use Open in Rolls.")
        gains: dict[Rational, Rational] = {
            gain: Fraction(weight, table.total) for gain, weight in table.weights.items()
        }
        if max(gains) == 0:
            raise InputError("This is always 0, so the total is never reached.")
    return gains


def _refuse_text(session: Session, roll: s.Node) -> None:
    result = session.result(roll)
    for outcome in result.table.weights if isinstance(result, TableResult) else (result.value,):
        if isinstance(outcome, str):
            raise InputError(
                f'This can give "{outcome}", but only numbers add up to a total. '
                'To count a face, write it as in count(3 coins == "H").',
                place=roll.place,
            )


def _level(inputs: RepeatInputs) -> _Model:
    if not inputs.levels:
        raise InputError("Add a level to climb to.")
    limits.check(len(inputs.levels), MOST_LEVELS, "levels", "Remove some.")
    rungs = [
        Rung(
            fields.possible_chance(level.chance, level_field(at, "chance")),
            fields.not_negative(level.cost, level_field(at, "cost")),
            falls_to(at, level.failure),
        )
        for at, level in enumerate(inputs.levels)
    ]
    tries_rungs = [Rung(rung.chance, 1, rung.falls_to) for rung in rungs]
    cost, tries, event = LadderWait(rungs), LadderWait(tries_rungs), f"reaching level {len(rungs)}"
    if inputs.by_cost and cost.has_chances:
        return _Model(
            cost, event, working.ladder(cost, rungs), (showing.number_figure("Mean tries", tries.mean),)
        )
    mean_cost = showing.number_figure("Mean cost", cost.mean)
    if not inputs.by_cost:
        return _Model(tries, event, working.ladder(tries, tries_rungs), (mean_cost,))
    note = (
        f"The chance of each cost needs rounder costs: together, at most {FINEST_COSTS} times an amount that "
        "divides them all. The mean cost is exact; the chances shown count tries."
    )
    spread = showing.number_figure("Standard deviation of the cost", square_root(cost.variance))
    return _Model(tries, event, working.ladder(cost, rungs), (mean_cost, spread), (note,))


def _once(inputs: RepeatInputs) -> _Model:
    chance = fields.possible_chance(inputs.once_chance, "once_chance")
    tries = fields.whole(inputs.once_tries, "within", 0)
    with in_field("within"):
        limits.check(tries, LONGEST_WAIT, "tries", "Try fewer tries or larger chances.")
    return _Model(LadderWait([Rung(chance, 1, 0)]), "at least one success", working.once(chance, tries))


def _streak(inputs: RepeatInputs) -> _Model:
    chance, length = (
        fields.possible_chance(inputs.streak_chance, "streak_chance"),
        fields.whole(inputs.streak, "streak", 1),
    )
    with in_field("streak"):
        limits.check(length, LONGEST_STREAK, "in a row", "Try a shorter streak.")
    wait = LadderWait([Rung(chance, 1, 0)] * length)
    return _Model(wait, f"{length} in a row", working.streak(wait, chance, length))


_MODELS: dict[str, Callable[[RepeatInputs], _Model]] = {
    "total": _total,
    "level": _level,
    "once": _once,
    "streak": _streak,
}


def _percentile(wait: Wait, chance: Rational) -> int | None:
    """None where no number of tries is enough, or none within the limit."""
    try:
        return wait.steps_for(chance)
    except LimitError:
        return None


def _points(wait: Wait, asked: int) -> dict[int, Number]:
    """The chance of being done, at round numbers of steps up to where it is nearly sure."""
    last = max(asked, _percentile(wait, _PLOTTED_TO) or 0, 1)
    strides = (factor * 10**power for power in range(len(str(last))) for factor in (1, 2, 5))
    stride = next(each for each in strides if each * _POINTS >= last)
    return {steps: wait.within(steps) for steps in sorted({*range(0, last, stride), last, asked})}


def _chart(
    wait: Wait, points: dict[int, Number], limit: Rational, noun: str, wanted: Rational, *, draggable: bool
) -> Chart:
    xs = tuple(to_float(steps * wait.unit) for steps in points)
    ys = tuple(map(to_float, points.values()))
    readings = tuple(f"{_amount(wait, n)} or less: {showing.chance_text(y)}" for n, y in points.items())
    is_dense = len(points) == max(points) + 1
    unit = to_float(wait.unit)
    shaded = tuple(y if steps * wait.unit <= limit else 0.0 for steps, y in zip(points, ys, strict=True))
    done = (
        Series("", "bars", xs, ys, 0, unit, shaded, readings)
        if is_dense
        else Series("", "curve", xs, ys, readings=readings)
    )
    guide = Series("", "guide", (xs[0], xs[-1]), (to_float(wanted),) * 2, colour=1)
    step = unit * 10 ** max(0, math.floor(math.log10(max(points))) - 2)
    marker = Marker(to_float(limit), formatting.plain(limit), "within" if draggable else "", step)
    return Chart(
        noun.capitalize(),
        "Done by then",
        (done, guide),
        wait.unit.denominator == 1,
        markers=(marker,),
    )


def _table(wait: Wait, points: dict[int, Number], limit: Rational, noun: str) -> Grid:
    listed = [(steps, chance) for steps, chance in points.items() if chance or steps == limit // wait.unit]
    columns = {
        noun.capitalize(): [_amount(wait, steps) for steps, _ in listed],
        "Done by then": [showing.chance_text(chance) for _, chance in listed],
        "Fraction": fraction_column([chance for _, chance in listed]),
    }
    is_dense = len(points) == max(points) + 1
    if is_dense and not any(isinstance(chance, Ball) for _, chance in listed):
        columns["Exactly then"] = [showing.chance_text(chance - wait.within(n - 1)) for n, chance in listed]
    columns = {header: cells for header, cells in columns.items() if any(cells)}
    return Grid(
        tuple(columns),
        tuple(zip(*columns.values(), strict=True)),
        marked=tuple(row for row, (steps, _) in enumerate(listed) if steps == limit // wait.unit),
    )


def _summary(wait: Wait, noun: str) -> Grid:
    rows = [
        ("Mean", formatting.both(wait.mean)),
        ("Standard deviation", formatting.both(square_root(wait.variance))),
        ("Variance", formatting.both(wait.variance)),
        ("Lowest", _amount(wait, wait.fewest)),
        ("Highest", "no limit" if wait.most is None else _amount(wait, wait.most)),
    ]
    for percentile in _PERCENTILES:
        steps = _percentile(wait, Fraction(percentile, 100))
        label = "Median" if percentile == 50 else f"{percentile}th percentile"
        rows.append((label, "past the limit" if steps is None else _amount(wait, steps)))
    return Grid(("", noun.capitalize()), tuple(rows), text_columns=(0,))
