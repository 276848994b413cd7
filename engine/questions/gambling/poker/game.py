"""What a pay table returns under best play, and which hands it comes from."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from engine.core import formatting
from engine.core.numbers import Number, ratio, to_float
from engine.core.texts import VIDEO_POKER_HANDS
from engine.dice.video_poker.best_play import Pays, final_hands, payouts
from engine.display import Answer, Chart, Figure, Grid, Series, Step
from engine.gambling.bet import Bet
from engine.questions import latex, showing

RETURN, SD, PAYS = "Return under best play", "sd", "Chance that a hand pays"
TIES = (
    "Of holds that are worth the same, the one likeliest to make the highest hand is taken. "
    "That changes no return, but it can change the chances and the sd."
)
HAND_NAMES = tuple(hand.capitalize() for hand in VIDEO_POKER_HANDS)
SHORT_NAMES = (
    "Royal",
    "Str. flush",
    "Quads",
    "Full house",
    "Flush",
    "Straight",
    "Trips",
    "Two pair",
    "Jacks+",
)


def game_answer(pays: Pays, formula: str) -> Answer:
    weights, bet = final_hands(pays), Bet(1, payouts(pays))
    chances = [Fraction(weight, sum(weights)) for weight in weights]
    back = bet.expected_payout
    fraction = formatting.short_fraction(back)
    paying = sum(chance for chance, pay in zip(chances, pays, strict=True) if pay)
    return Answer(
        figures=(
            Figure(RETURN, formatting.percent(back, usual=6), (fraction,) if fraction else ()),
            Figure("House edge", formatting.percent(bet.house_edge)),
            Figure(SD, formatting.decimal(bet.sd)),
            Figure(PAYS, formatting.percent(paying)),
            Figure(HAND_NAMES[0], formatting.one_in(chances[0])),
        ),
        accuracy="Exact",
        chart=_chart(pays, chances),
        table=_grid(pays, chances, back),
        summary=showing.summary_grid([("Payout for a stake of 1", bet.payout)]),
        working=_working(pays, chances, back, formula),
        assumptions="One deck, one draw, and the best hold every time. Figures are for a stake of 1.",
    )


def _chart(pays: Pays, chances: Sequence[Fraction]) -> Chart:
    def bars(name: str, colour: int, heights: Sequence[Fraction]) -> Series:
        readings = (f"{hand}: {formatting.percent(y)}" for hand, y in zip(HAND_NAMES, heights, strict=False))
        xs = tuple(map(float, range(len(heights))))
        return Series(name, "bars", xs, tuple(map(to_float, heights)), colour, readings=tuple(readings))

    returns = [pay * chance for pay, chance in zip(pays[:-1], chances, strict=False)]
    series = (bars("Chance", 0, chances[:-1]), bars("Return", 1, returns))
    return Chart("Final hand", "Chance, or return", series, True, categories=SHORT_NAMES)


def _grid(pays: Pays, chances: Sequence[Fraction], back: Number) -> Grid:
    rows = tuple(
        (
            hand,
            formatting.plain(pay),
            formatting.percent(chance),
            formatting.one_in(chance),
            formatting.percent(pay * chance),
            formatting.percent(ratio(pay * chance, back)) if back else "",
        )
        for hand, pay, chance in zip(HAND_NAMES, pays, chances, strict=True)
    )
    return Grid(("Final hand", "Pays for 1", "Chance", "Odds", "Return", "Share of the return"), rows, (0,))


def _working(pays: Pays, chances: Sequence[Fraction], back: Number, formula: str) -> tuple[Step, ...]:
    terms = [
        rf"{latex.number(pay)} \times {latex.rounded(chance, 4)}"
        for pay, chance in zip(pays[:-1], chances, strict=False)
    ]
    return (
        Step(
            "Every deal is gone through. Deals that differ only in the names of their suits play alike, "
            "which leaves 134,459 kinds.",
            rf"{latex.choose(52, 5)} = 2598960",
        ),
        Step(
            "Each deal has 32 holds. The hands that a hold can end on are those that contain it, less those "
            "that contain a discard, by inclusion and exclusion. Its value is their mean pay."
        ),
        Step(f"The hold with the highest value is played. {TIES}"),
        Step(
            "The return is each pay times the chance of its hand, added up.",
            rf"{latex.terms(terms)} \approx {latex.rounded(back)}",
        ),
        Step("The same game as a formula:", code=formula),
    )
