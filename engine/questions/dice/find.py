"""The Find dice view: the ordinary rolls nearest to a wanted shape or chance."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core import formatting
from engine.core.errors import InputError
from engine.core.numbers import Number, Rational, simplest, square_root, to_float
from engine.design import fields
from engine.design.finding import (
    MOST_KEPT_FROM,
    MOST_OF_EACH,
    Match,
    Shape,
    Stock,
    nearest_chances,
    nearest_shapes,
)
from engine.display import Answer, Chart, Figure, Grid, Marker, Series, Step
from engine.formula.reading import read
from engine.questions import latex, showing
from engine.questions.dice import solve as dice_solve
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_tools import MOST_DICE, ORDINARY_SIDES, FindInputs, found_field

LISTED = 30
OFFERED = 8
PLOTTED = 4
_BONUSES = range(-5, 6)


def answer(sheet: DiceSheet) -> Answer:
    inputs = sheet.find
    if inputs.kind == "solve":
        return dice_solve.answer(inputs)
    if not inputs.sides or not set(inputs.sides) <= set(ORDINARY_SIDES):
        raise InputError("Tick at least one kind of die.", field="sides")
    if not 1 <= inputs.most_dice <= MOST_DICE:
        raise InputError(f"The search takes from 1 to {MOST_DICE} dice.", field="sides")
    stock = Stock(inputs.sides, inputs.most_dice, inputs.mixed, inputs.keeps)
    if inputs.kind == "range":
        return _shapes(stock, _wanted_shape(inputs))
    wanted = fields.chance(inputs.chance, "chance")
    return _chances(Stock(stock.sides, stock.most_dice, stock.mixed, stock.keeps, inputs.counts), wanted)


def _wanted_shape(inputs: FindInputs) -> Shape:
    lowest, highest = fields.rational(inputs.lowest, "lowest"), fields.rational(inputs.highest, "highest")
    if highest <= lowest:
        raise InputError("The highest result must be above the lowest.", field="highest")
    mean = fields.rational(inputs.mean, "mean") if inputs.mean.strip() else None
    if mean is not None and not lowest < mean < highest:
        raise InputError("The mean must lie between the lowest and the highest result.", field="mean")
    return Shape(
        lowest, highest, mean, fields.positive(inputs.spread, "spread") if inputs.spread.strip() else None
    )


def _searched(stock: Stock, count: int, each: str) -> str:
    kinds = ["sums of one kind"]
    kinds += [f"sums of two kinds (up to {MOST_OF_EACH} of each)"] * stock.mixed
    kinds += [f"the highest or lowest of up to {min(MOST_KEPT_FROM, stock.most_dice)}"] * stock.keeps
    kinds += ["counts of successes"] * stock.counts
    return f"{_scope(stock, count)}, each with {each}: {'; '.join(kinds)}."


def _scope(stock: Stock, count: int) -> str:
    dice = ", ".join(f"d{size}" for size in sorted(set(stock.sides)))
    return f"Searched {count:,} rolls of up to {stock.most_dice} dice ({dice})"


def _fills(offers: Sequence[tuple[str, str, str]]) -> dict[str, str]:
    return {
        found_field(position, part): text
        for position, offer in enumerate(offers[:OFFERED])
        for part, text in zip(("name", "figures", "text"), offer, strict=True)
    } | {"plotted": str(PLOTTED)}


def _with_bonus(match: Match) -> str:
    bonus = match.number
    return f"{match.roll.text} {'-' if bonus < 0 else '+'} {abs(bonus)}" if bonus else match.roll.text


def _shapes(stock: Stock, wanted: Shape) -> Answer:
    matches = nearest_shapes(stock, wanted)
    rows, offers = [], []
    for match in matches[:LISTED]:
        roll, bonus, text = match.roll, match.number, _with_bonus(match)
        ends = f"{roll.lowest + bonus} to {roll.highest + bonus}"
        mean, spread = simplest(roll.mean + bonus), square_root(roll.variance)
        rows.append(
            (text, ends, formatting.both(mean), formatting.decimal(spread), formatting.decimal(match.miss, 3))
        )
        offers.append(
            (text, f"{ends}, mean {formatting.decimal(mean, 4)}, sd {formatting.decimal(spread, 3)}", text)
        )
    best = matches[0]
    named = [(_with_bonus(match), match.roll.table(match.number)) for match in matches[:PLOTTED]]
    chart = showing.bar_chart(named, "Result")
    markers = () if wanted.mean is None else (Marker(to_float(wanted.mean), "Wanted mean"),)
    searched = _searched(stock, len(matches), "its best bonus")
    figures = (
        Figure("Nearest roll" if best.miss else "A roll that fits exactly", rows[0][0], (rows[0][1],), 0),
        showing.number_figure("Mean", simplest(best.roll.mean + best.number)),
        Figure("Standard deviation", rows[0][3]),
    )
    return Answer(
        figures,
        "Exact",
        replace(chart, series=tuple(replace(each, kind="curve") for each in chart.series), markers=markers),
        Grid(("Roll", "Range", "Mean", "Standard deviation", "Miss (0 is a fit)"), tuple(rows), (0,), (0,)),
        showing.summary_grid(named),
        (
            Step(searched),
            _miss_step(best, wanted),
            Step("Of two that miss equally, the simpler comes first."),
        ),
        (f"{read(rows[0][0]).words}.", f"{_scope(stock, len(matches))}."),
        _fills(offers),
    )


def _miss_step(best: Match, wanted: Shape) -> Step:
    roll, bonus = best.roll, best.number
    parts: list[tuple[str, Number, Rational | None]] = [
        ("", roll.lowest + bonus, wanted.lowest),
        ("", roll.highest + bonus, wanted.highest),
        ("2", simplest(roll.mean + bonus), wanted.mean),
        ("2", square_root(roll.variance), wanted.spread),
    ]
    terms = [f"{weight} {_distance(found, aim)}" for weight, found, aim in parts if aim is not None]
    sign = "=" if best.miss.denominator == 1 else r"\approx"
    return Step(
        "A roll's miss adds its gaps from the lowest and highest results wanted, and twice its gaps from any "
        f"mean and standard deviation wanted. For {_with_bonus(best)}:",
        rf"{' + '.join(terms)} {sign} {formatting.decimal(best.miss, 4)}",
    )


def _distance(found: Number, aim: Rational) -> str:
    return rf"\left| {latex.terms([latex.number(found), latex.number(-aim)])} \right|"


def _test(match: Match) -> str:
    roll = match.roll.text
    return f"{f'({roll})' if '>' in roll else roll} >= {match.number}"


def _chances(stock: Stock, wanted: Rational) -> Answer:
    matches = nearest_chances(stock, wanted)
    rows, offers = [], []
    for match in matches[:LISTED]:
        chance = match.roll.at_least(match.number)
        gap = f"{'+' if chance > wanted else ''}{formatting.decimal((chance - wanted) * 100, usual=3)}"
        percent, fraction = showing.chance_text(chance), formatting.short_fraction(chance)
        rows.append((_test(match), percent, fraction, gap))
        offers.append((_test(match), percent, f"{match.roll.text}\nP({_test(match)})"))
    best, searched = matches[0], _searched(stock, len(matches), "its best result to reach")
    chance = best.roll.at_least(best.number)
    ways, passing = sum(best.roll.weights), sum(best.roll.weights[best.number - best.roll.lowest :])
    guide = Series("", "guide", (_BONUSES[0], _BONUSES[-1]), (to_float(wanted),) * 2)
    curves = (_bonus_curve(match, colour) for colour, match in enumerate(matches[:PLOTTED]))
    return Answer(
        (
            Figure("Nearest roll" if best.miss else "A roll that fits exactly", _test(best), colour=0),
            showing.chance_figure("Chance", chance),
        ),
        "Exact",
        Chart("Bonus added to the result", "Chance of success", (*curves, guide), whole_x=True),
        Grid(("Roll", "Chance", "Fraction", "Off by, in points"), tuple(rows), (0,), (0,)),
        showing.summary_grid([(match.roll.text, match.roll.table()) for match in matches[:PLOTTED]]),
        (
            Step(searched),
            Step(f"{_test(best)} holds on {passing:,} in every {ways:,} rolls.", latex.chance(chance)),
            Step("The nearest chance comes first. Of two that are equally near, the simpler does."),
        ),
        (f"{read(_test(best)).words}.", f"{_scope(stock, len(matches))}."),
        _fills(offers),
    )


def _bonus_curve(match: Match, colour: int) -> Series:
    """Rolls with the same chance can differ greatly in what a +1 is worth."""
    chances = [match.roll.at_least(match.number - bonus) for bonus in _BONUSES]
    readings = tuple(
        f"{_test(match)}, at {bonus:+}: {showing.chance_text(chance)}"
        for bonus, chance in zip(_BONUSES, chances, strict=True)
    )
    xs, ys = tuple(map(float, _BONUSES)), tuple(map(to_float, chances))
    return Series(_test(match), "curve", xs, ys, colour, readings=readings)
