"""The Bet view: what a pay table returns, and what would make it fair."""

from __future__ import annotations

from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from engine.core import formatting
from engine.core.numbers import Ball, Number, compare, to_float
from engine.core.results import TableResult
from engine.display import Answer, Chart, Figure, Grid, Marker, Offer
from engine.gambling.bet import Bet
from engine.questions import showing
from engine.questions.gambling.bet.checking import checked_table
from engine.questions.gambling.bet.compare import compared
from engine.questions.gambling.bet.solve import as_table, fair_top_prize, solved
from engine.questions.gambling.bet.tables import fair_odds, pay_grid, summary_rows
from engine.questions.gambling.bet.texts import share_figure
from engine.questions.gambling.bet.working import working
from engine.workbook.bet import AS_TABLE
from engine.workbook.gambling import GamblingSheet

_MOST_BARS_ACROSS = 150


def answer(sheet: GamblingSheet) -> Answer:
    if sheet.bet.is_comparing:
        return compared(sheet.bet)
    table = checked_table(sheet.bet.wager)
    bet = table.bet
    fills, offers = solved(table, sheet.bet)
    if table.wager.source == "formula" and "solve_for" in fills:
        offers += (Offer(AS_TABLE, as_table(table)),)
    return Answer(
        figures=(
            showing.number_figure("Expected net", bet.expected_net),
            showing.number_figure("Expected payout", bet.expected_payout),
            share_figure("House edge", bet.house_edge),
            Figure("Return", formatting.percent(1 - bet.house_edge)),
            Figure("sd", formatting.decimal(bet.sd)),
            showing.chance_figure("Chance to win", bet.win[0]),
            Figure("Fair stake", showing.number_figure("", bet.expected_payout).text),
            Figure("Fair odds", fair_odds(bet)),
            *fair_top_prize(table),
            _fairness(bet.expected_net),
        ),
        accuracy=showing.accuracy_text(TableResult("", bet.payout, table.accuracy)),
        chart=_chart(bet),
        table=pay_grid(table),
        summary=Grid(("For one play", "Value"), tuple(summary_rows(bet).items()), text_columns=(0,)),
        working=tuple(working(table)),
        notes=tuple(table.notes),
        fills=fills,
        offers=offers,
        assumptions=table.conventions.in_words,
    )


def _fairness(net: Number) -> Figure:
    sign = compare(net, 0)
    if not sign:
        return Figure("Fair", "Yes", ("on average you neither win nor lose",), claim="Fair")
    size = net if sign > 0 else -net
    amount = formatting.decimal(size, usual=4)
    about = "about " if isinstance(size, Ball) or Fraction(amount) != size else ""
    reason = f"on average you {'win' if sign > 0 else 'lose'} {about}{amount} a play"
    return Figure("Fair", "No", (reason,), claim="Not fair")


def _chart(bet: Bet) -> Chart:
    chart = showing.bar_chart([("Net result", bet.net)], "Net result of one play (payout − stake)")
    (bars,) = chart.series
    mean, spread = to_float(bet.expected_net), bars.x[-1] - bars.x[0]
    label = f"Mean {formatting.decimal(bet.expected_net, usual=4)}"
    if spread <= _MOST_BARS_ACROSS * bars.width:
        # A few results far apart would get bars as wide as their gaps, which reads as ranges.
        width = min(bars.width, max(spread / 30, 1 if chart.whole_x else 0)) or bars.width
        return replace(chart, series=(replace(bars, width=width),), markers=(Marker(mean, label),))
    # Beside a jackpot, all the other results would share one pixel.
    results = [result for result, _ in bet.net.ascending()]
    places = tuple(map(float, range(len(results))))
    if len(places) != len(bars.x):
        return replace(chart, markers=(Marker(mean, label),))
    return replace(
        chart,
        x_label=f"{chart.x_label}, not to scale",
        series=(replace(bars, x=places, width=min(1, len(places) / 10)),),
        whole_x=True,
        categories=tuple(formatting.decimal(result, 6, grouped=True) for result in results),
        markers=(Marker(float(np.interp(mean, bars.x, places)), label),),
    )
