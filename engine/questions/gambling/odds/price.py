"""One price in every form, and its value at the user's own probability."""

from __future__ import annotations

import math
from fractions import Fraction

from engine.core import formatting
from engine.core.errors import InputError, in_field
from engine.core.numbers import Ball, Number, compare, sharp, simplest, to_float
from engine.core.results import Accuracy
from engine.display import Answer, Chart, Figure, Grid, Marker, Series, Step
from engine.gambling.amounts import money, probability
from engine.gambling.prices import LONGEST_ODDS, price_text, read_price
from engine.questions import latex, showing
from engine.questions.gambling.bet import texts
from engine.workbook.odds import FORM_NAMES, OddsInputs

_POINTS = 100


def price_answer(inputs: OddsInputs) -> Answer:
    with in_field(inputs.form):
        price = read_price(inputs.price, inputs.form)
    with in_field("own_chance"):
        own = probability(inputs.own_chance) if inputs.own_chance.strip() else None
    with in_field("stake"):
        if (stake := money(inputs.stake, "stake")) <= 0:
            raise InputError("The stake must be more than 0.")
    forms = {form: price_text(price, form) for form in FORM_NAMES}
    figures = [
        showing.chance_figure("Implied probability, at which the bet breaks even", 1 / price),
        *(Figure(FORM_NAMES[form], forms[form]) for form in FORM_NAMES if form != "implied"),
        showing.number_figure("Profit if it wins", simplest(stake * (price - 1))),
    ]
    columns = {"At this price": price}
    if own is not None:
        figures += _value_figures(price, own, stake)
        if not isinstance(own, Ball) and min(own, 1 - own) * (LONGEST_ODDS + 1) >= 1:
            columns["Fair at your probability"] = 1 / Fraction(own)
    rows = tuple(
        (name, *(price_text(each, form) for each in columns.values())) for form, name in FORM_NAMES.items()
    )
    return Answer(
        tuple(figures),
        showing.accuracy_text(Accuracy.of(stake, own or 0)),
        _chart(price, own, stake),
        Grid(("Form", *columns), rows, text_columns=(0,)),
        _summary(price, own, stake),
        tuple(_working(price, own, stake)),
        fills={str(form): text for form, text in forms.items()},
    )


def gain_for_one(price: Fraction, chance: Number) -> Number:
    """The expected net result of a stake of 1."""
    return sharp(simplest(chance * price - 1))


def _value_figures(price: Fraction, own: Number, stake: Number) -> list[Figure]:
    gain = gain_for_one(price, own)
    claim = ("No value", "Break-even", "Value")[compare(gain, 0) + 1]
    than = ("below", "equal to", "above")[compare(gain, 0) + 1]
    reason = f"your {formatting.percent(own)} is {than} the implied {formatting.percent(1 / price)}"
    return [
        showing.number_figure("Expected net at your probability", simplest(gain * stake)),
        Figure("Of the stake", formatting.percent(gain)),
        Figure("Value", claim, (reason,), claim=claim),
    ]


def _summary(price: Fraction, own: Number | None, stake: Number) -> Grid:
    rows = [
        ("Stake", texts.money(stake)),
        ("Payout if it wins, stake included", texts.money(simplest(stake * price))),
        ("Break-even probability", texts.share_text(1 / price)),
    ]
    if own is not None:
        gain = gain_for_one(price, own)
        rows += [
            ("Your probability", texts.share_text(own)),
            ("Expected net at your probability", texts.money(simplest(gain * stake))),
            ("Kelly share of a bankroll (0 with no edge)", texts.share_text(max(0, gain) / (price - 1))),
        ]
    return Grid(("For one bet", "Value"), tuple(rows), text_columns=(0,))


def _chart(price: Fraction, own: Number | None, stake: Number) -> Chart:
    top = min(1.0, 2 * max(float(1 / price), to_float(own or 0)))
    xs = tuple(100 * top * step / _POINTS for step in range(_POINTS + 1))
    ys = tuple(to_float(stake) * (x / 100 * float(price) - 1) for x in xs)
    readings = tuple(f"At {x:.4g}%: {y:.4g}" for x, y in zip(xs, ys, strict=True))
    markers = [Marker(float(100 / price), "Break-even")]
    if own is not None:
        step = 10.0 ** (math.floor(math.log10(100 * top)) - 2)
        markers.append(Marker(100 * to_float(own), "Yours", "own_chance", step))
    series = (
        Series("Expected net", "curve", xs, ys, readings=readings),
        Series("", "guide", (0, xs[-1]), (0, 0)),
    )
    return Chart(
        "True probability of winning, %", "Expected net", series, chance_y=False, markers=tuple(markers)
    )


def _working(price: Fraction, own: Number | None, stake: Number) -> list[Step]:
    decimal, gain = latex.number(simplest(price)), simplest(price - 1)
    american = (
        rf"100 \cdot {latex.number(gain)} {latex.result(simplest(100 * gain))}"
        if gain >= 1
        else rf"-100 \div {latex.number(gain)} {latex.result(simplest(-100 / Fraction(gain)))}"
    )
    steps = [
        Step("Decimal odds d are all that a stake of 1 brings back.", f"d {latex.result(simplest(price))}"),
        Step("Fractional odds leave out the stake.", f"d - 1 {latex.result(gain)}"),
        Step("American odds are the profit on 100, or if below 0, the stake that wins 100.", american),
        Step("The implied probability is 1 over d.", rf"1 \div {decimal} = {latex.chance(1 / price)}"),
    ]
    if own is not None:
        net = latex.result(simplest(stake * gain_for_one(price, own)))
        formula = rf"{latex.number(stake)} \cdot \left({latex.number(own)} \cdot {decimal} - 1\right) {net}"
        steps.append(Step("At your probability p, the expected net is the stake times (p·d − 1).", formula))
    return steps
