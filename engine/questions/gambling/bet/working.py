"""The working of a pay table, with the user's numbers."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.numbers import Number, simplest
from engine.display import TABLE_ROWS, Step
from engine.gambling.bet import Bet
from engine.gambling.paytable import Outcome, PayTable
from engine.questions import latex

_MOST_FAIR_PRIZES = 3


def working(table: PayTable) -> list[Step]:
    bet = table.bet
    stake, payout = latex.number(bet.stake), latex.number(bet.expected_payout)
    listed = table.outcomes if len(table.outcomes) <= TABLE_ROWS else table.outcomes[:4] + table.outcomes[-4:]
    paid = [(table.returned(each), table.chance(each)) for each in listed if table.is_counted(each)]
    products = [rf"{_factor(returned)} \cdot {latex.number(chance)}" for returned, chance in paid]
    winning = [latex.number(chance) for returned, chance in paid if chance and returned > bet.stake]
    if bet.payout.spans or listed is not table.outcomes:
        products, winning = [*products[:3], r"\cdots"], []
    rows = len(table.outcomes)
    squares = simplest(bet.moments.variance + bet.expected_payout * bet.expected_payout)
    added = f"{latex.terms(winning)} = " if len(winning) > 1 else ""
    steps = [
        *_convention_steps(table),
        Step(
            "The expected payout adds up each payout times its probability. It is also the fair stake.",
            rf"E(X) = \sum x \, P(x) = {latex.terms(products)} {latex.result(bet.expected_payout)}",
            f"=SUMPRODUCT(A1:A{rows}, B1:B{rows})",
        ),
        Step(
            f"Take off the stake for the expected net. {_verdict(bet)}",
            rf"E(X) - \text{{stake}} = {payout} - {stake} {latex.result(bet.expected_net)}",
        ),
        Step(
            "The house edge is the expected loss as a share of the stake.",
            rf"\frac{{\text{{stake}} - E(X)}}{{\text{{stake}}}} {_edge_sum(bet)}",
        ),
        Step(
            "The standard deviation is the root of the mean squared payout, less the squared mean.",
            rf"\sqrt{{\sum x^2 P(x) - E(X)^2}} = \sqrt{{{latex.number(squares)} - \left({payout}\right)^2}} "
            + latex.result(bet.sd),
        ),
        Step(
            "A play is won when it pays more than the stake.",
            f"P(X > {stake}) = {added}{latex.chance(bet.win[0])}",
        ),
    ]
    if bet.expected_net:
        first = enumerate(table.outcomes[:_MOST_FAIR_PRIZES], start=1)
        steps += [_fair_prize_step(table, position, each) for position, each in first if table.chance(each)]
    return steps


def _convention_steps(table: PayTable) -> Iterator[Step]:
    conventions, stake = table.conventions, latex.number(table.bet.stake)
    if table.wager.source == "formula":
        yield Step(
            "Each probability adds up every way in which the formula's dice and cards give that prize."
        )
    if conventions.pays == "for":
        yield Step("A prize of k for 1 pays k stakes in all.", rf"x = k \cdot {stake}")
    if conventions.pays == "to":
        yield Step("A prize of k to 1 pays k stakes and returns the stake.", rf"x = (k + 1) \cdot {stake}")
    if not conventions.counts_pushes:
        yield Step(
            "Pushes are left out, so each other probability is divided by the chance of no push.",
            rf"P(\text{{no push}}) {latex.result(table.counted_chance)}",
        )
    if back := conventions.back_on_loss:
        formula = rf"x + {latex.number(back)} \cdot ({stake} - x)"
        yield Step("Cash back raises each payout x that is below the stake.", formula)
    if back := conventions.back_on_stake:
        yield Step("Cash back raises every payout x.", rf"x + {latex.number(back)} \cdot {stake}")


def _edge_sum(bet: Bet) -> str:
    division = rf"= \frac{{{latex.number(-bet.expected_net)}}}{{{latex.number(bet.stake)}}}"
    result = latex.result(bet.house_edge)
    # A division that is in lowest terms already is its own result.
    return result if result.startswith(division) else f"{division} {result}"


def _verdict(bet: Bet) -> str:
    if not bet.expected_net:
        return "It is 0, so the game is fair."
    return f"On average the {'player' if bet.expected_net > 0 else 'house'} gains."


def _fair_prize_step(table: PayTable, position: int, outcome: Outcome) -> Step:
    bet, chance = table.bet, table.chance(outcome)
    others = simplest(bet.expected_payout - table.returned(outcome) * chance)
    stake, rest = latex.number(bet.stake), latex.number(others)
    fair = bet.fair_prize(table.returned(outcome), chance)
    if fair is None:
        text = f"No prize for outcome {position} makes the game fair: the others return more than the stake."
        return Step(text, f"{rest} > {stake}")
    return Step(
        f"The fair payout f for outcome {position} makes the expected payout equal the stake, "
        "with the other outcomes as they are.",
        rf"f \cdot {latex.number(chance)} + {_factor(others)} = {stake} "
        rf"\quad \Rightarrow \quad f {latex.result(fair)}",
    )


def _factor(value: Number) -> str:
    return rf"\left({latex.number(value)}\right)" if value < 0 else latex.number(value)
