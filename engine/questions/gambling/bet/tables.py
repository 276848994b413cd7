"""A bet's outcomes, and its figures for one play."""

from __future__ import annotations

from engine.core import formatting
from engine.core.numbers import Number, compare, ratio, sharp, simplest
from engine.display import Grid, table_rows
from engine.gambling.bet import Bet
from engine.gambling.kelly import kelly_share
from engine.gambling.paytable import Outcome, PayTable
from engine.gambling.solving import Solver
from engine.questions.gambling.bet.texts import brief, cell, money, prize_text, share_text

_HEADERS = ("Outcome", "Payout x", "P(x)", "Chance", "x·P(x)", "Share", "Fair prize")
_TOO_MUCH = "below 0"
_NOT_COUNTED = "not counted"
_LONGEST_NAME, _LONGEST_IN_FULL, _LONGEST_FRACTION = 24, 300, 10
_RARE = 1_000


def pay_grid(table: PayTable) -> Grid:
    solver, outcomes = Solver(table), table.outcomes
    rows = [_row(table, solver, index) for index in range(min(len(outcomes), table_rows.get()))]
    is_shortened = len(rows) < len(outcomes)
    caption = "Share is of the return. Any one fair prize makes the game fair."
    if is_shortened or table.bet.payout.spans:
        caption += f" Only {len(rows):,} outcomes are listed. The total is of them all."
    whole = "100%" if table.bet.expected_payout else ""
    rows.append(("Total", "", "1", "100%", cell(table.bet.expected_payout), whole, ""))
    headers: tuple[str, ...] = _HEADERS
    text_columns = [0]
    # Long fractions, and long names, would push the fair prizes out of sight.
    if not all(row[2] or row[3] == _NOT_COUNTED for row in rows):
        headers, rows = _HEADERS[:3] + _HEADERS[4:], [row[:2] + row[3:] for row in rows]
    names = [outcome.name for outcome in outcomes[: len(rows) - 1]]
    if any(len(name) > _LONGEST_NAME for name in names):
        text_columns.append(len(headers))
        headers += ("Outcome in full",)
        rows = [(*row, _cut(name, _LONGEST_IN_FULL)) for row, name in zip(rows, [*names, ""], strict=True)]
    return Grid(headers, tuple(rows), tuple(text_columns), caption=caption, is_shortened=is_shortened)


def outcome_name(table: PayTable, index: int) -> str:
    """With its row's number. A formula has no rows, and "1. 2 for 1" would read as 1.2."""
    name = _cut(table.outcomes[index].name, _LONGEST_NAME)
    return f"{index + 1}. {name}" if table.wager.source == "table" else name


def top_prize(table: PayTable) -> int:
    """Its place among the outcomes."""
    possible = [index for index, outcome in enumerate(table.outcomes) if outcome.chance]
    return max(possible, key=lambda index: table.returned(table.outcomes[index]))


def _cut(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


def _row(table: PayTable, solver: Solver, index: int) -> tuple[str, ...]:
    outcome = table.outcomes[index]
    bet, returned, chance = table.bet, table.returned(outcome), table.chance(outcome)
    start = (outcome_name(table, index), brief(returned))
    if not table.is_counted(outcome):
        return *start, "", _NOT_COUNTED, "", "", _fair_prize(table, solver, outcome)
    part = simplest(returned * chance)
    return (
        *start,
        formatting.short_fraction(chance, _LONGEST_FRACTION),
        formatting.one_in(chance) if 0 < chance * _RARE < 1 else formatting.percent(chance),
        cell(part, 4),
        formatting.percent(ratio(part, bet.expected_payout)) if bet.expected_payout else "",
        _fair_prize(table, solver, outcome),
    )


def _fair_prize(table: PayTable, solver: Solver, outcome: Outcome) -> str:
    if (fair := solver.prize(outcome)) is not None:
        pays = outcome.prize.pays
        return money(fair) if pays == "money" and fair < _RARE else prize_text(brief(fair), pays)
    return "never paid" if not outcome.chance else _TOO_MUCH if table.bet.expected_net > 0 else "none"


def chance_that_net_is(bet: Bet, sign: int) -> Number:
    """Of the results that are listed or known to be on that side."""
    if sign > 0:
        return bet.win[0]
    listed = sum(weight for net, weight in bet.net.listed().items() if compare(net, 0) == sign)
    below = sum(weight for span, weight in bet.net.spans.items() if span.high is not None and span.high < 0)
    return sharp(bet.net.share(listed + below if sign else listed))


def fair_odds(bet: Bet) -> str:
    """What one prize for every win would pay, to 1, if every loss cost the whole stake."""
    win, lose = chance_that_net_is(bet, 1), chance_that_net_is(bet, -1)
    if not win or not lose:
        return "none"
    odds = ratio(lose, win)
    top, _, bottom = formatting.short_fraction(odds, 9).partition("/")
    return f"{top} to {bottom or 1}" if top else f"{cell(odds)} to 1"


def summary_rows(bet: Bet) -> dict[str, str]:
    return {
        "Stake": money(bet.stake),
        "Expected payout, and fair stake": money(bet.expected_payout),
        "Expected net": money(bet.expected_net),
        "Standard deviation": formatting.decimal(bet.sd),
        "House edge (expected loss over stake)": share_text(bet.house_edge),
        "Return (expected payout over stake)": share_text(ratio(bet.expected_payout, bet.stake)),
        "Chance to win (net above 0)": share_text(chance_that_net_is(bet, 1)),
        "Chance to break even": share_text(chance_that_net_is(bet, 0)),
        "Chance to lose": share_text(chance_that_net_is(bet, -1)),
        "Fair odds (losses to wins)": fair_odds(bet),
        "Kelly share of a bankroll (0 with no edge, at most all)": share_text(kelly_share(bet)),
    }
