"""The value of all 32 holds of one hand."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from engine.core import formatting
from engine.core.numbers import to_float
from engine.dice.video_poker.best_play import Hold, Pays, holds
from engine.display import Answer, Chart, Figure, Grid, Series, Step
from engine.forms.poker import label
from engine.questions import latex, showing
from engine.questions.gambling.poker.game import HAND_NAMES, SHORT_NAMES, TIES
from engine.questions.gambling.poker.reading import DECK, hand_of, hold_name
from engine.workbook.poker import PokerInputs

BEST_VALUE, OWN_VALUE = "Value of the best hold", "Value of your hold"
_BARS = 6


def hand_answer(inputs: PokerInputs, pays: Pays) -> Answer:
    ranked = holds(hand_of(inputs), pays)
    best, own = ranked[0], own_hold(inputs, ranked)
    figures = [Figure("Best hold", hold_name(best.cards)), showing.number_figure(BEST_VALUE, best.value)]
    if own:
        figures += [showing.number_figure(OWN_VALUE, own.value), _verdict(own, ranked)]
    ties = [hold_name(hold.cards) for hold in ranked[1:] if hold.value == best.value]
    tying = f"{len(ties)} other holds are" if len(ties) > 1 else f"Holding {''.join(ties)} is"
    return Answer(
        figures=tuple(figures),
        accuracy="Exact",
        chart=_chart(charted(ranked, own), own or best),
        table=_grid(ranked, own or best),
        summary=_outcomes({"Best hold": best} | ({"Your hold": own} if own else {})),
        working=_working(own or best, pays),
        notes=(f"{tying} worth just as much.",) if ties else (),
        assumptions="A value is the mean payout for a stake of 1. Discards cannot be drawn again.",
    )


def own_hold(inputs: PokerInputs, ranked: Sequence[Hold]) -> Hold | None:
    dealt = max((hold.cards for hold in ranked), key=len)
    held = tuple(card for card in dealt if label(DECK[card]) in inputs.held)
    return next(hold for hold in ranked if hold.cards == held) if held else None


def charted(ranked: Sequence[Hold], own: Hold | None) -> list[Hold]:
    """The best few, and the user's."""
    return [*ranked[: _BARS - 1], own if own in ranked[_BARS:] and own else ranked[_BARS - 1]]


def _place(hold: Hold, ranked: Sequence[Hold]) -> int:
    return 1 + sum(other.value > hold.value for other in ranked)


def _verdict(own: Hold, ranked: Sequence[Hold]) -> Figure:
    if not (cost := ranked[0].value - own.value):
        return Figure("Your hold is best", "Yes", ("no other is worth more",), claim="Your hold is best")
    reason = f"it pays about {formatting.decimal(cost, usual=4)} less on average"
    return Figure(
        "Your hold is best", "No", (reason,), claim=f"Your hold is number {_place(own, ranked)} of 32"
    )


def _chart(shown: Sequence[Hold], chosen: Hold) -> Chart:
    names = tuple(hold_name(hold.cards) for hold in shown)
    bars = Series(
        "Value",
        "bars",
        tuple(map(float, range(len(shown)))),
        tuple(to_float(hold.value) for hold in shown),
        shaded=tuple(to_float(hold.value) if hold is chosen else 0.0 for hold in shown),
        readings=tuple(f"{hold_name(hold.cards)}: {formatting.both(hold.value)}" for hold in shown),
    )
    return Chart("Cards held (the table has all 32 holds)", "Value", (bars,), True, False, names)


def _grid(ranked: Sequence[Hold], chosen: Hold) -> Grid:
    rows = tuple(
        (
            str(_place(hold, ranked)),
            hold_name(hold.cards),
            formatting.decimal(hold.value, usual=5, keep_zeros=True),
            formatting.short_fraction(hold.value),
            f"{sum(hold.ways):,}",
            *(f"{ways:,}" if ways else "" for ways in hold.ways[-2::-1]),
        )
        for hold in ranked
    )
    headers = ("Place", "Hold", "Value", "Fraction", "Draws", *reversed(SHORT_NAMES))
    caption = "Under each hand is the number of draws that make it."
    return Grid(headers, rows, (1,), (ranked.index(chosen),), caption)


def _outcomes(named: dict[str, Hold]) -> Grid:
    rows = tuple(
        (hand, *(formatting.percent(Fraction(hold.ways[i], sum(hold.ways))) for hold in named.values()))
        for i, hand in enumerate(HAND_NAMES)
    )
    return Grid(("Chance of ending on", *named), rows, (0,))


def _working(hold: Hold, pays: Pays) -> tuple[Step, ...]:
    drawn, draws = 5 - len(hold.cards), sum(hold.ways)
    made = [(hand, pay, n) for hand, pay, n in zip(HAND_NAMES, pays, hold.ways, strict=True) if n]
    terms = [rf"{latex.number(pay)} \times {n}" for _, pay, n in made if pay]
    return (
        Step(
            f"Holding {hold_name(hold.cards) if hold.cards else 'nothing'} draws {drawn} of the 47 cards "
            "that were not dealt.",
            f"{latex.choose(47, drawn)} = {draws}",
        ),
        Step(f"Those draws make: {'; '.join(f'{hand.lower()} {n:,}' for hand, _, n in made)}."),
        Step(
            "The value is each pay times its draws, over all the draws.",
            rf"\frac{{{latex.terms(terms)}}}{{{draws}}} {latex.result(hold.value)}",
        ),
        Step(f"The other 31 holds are valued in the same way. {TIES}"),
    )
