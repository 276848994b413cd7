"""The Slots view: what one line returns, and which pays it comes from."""

from __future__ import annotations

from collections import Counter

from engine.core import formatting
from engine.core.errors import InputError, in_field
from engine.core.numbers import Number, Rational, ratio, to_float
from engine.display import Answer, Chart, Figure, Grid, Offer, Series
from engine.gambling.slots.line import Line, line_of
from engine.gambling.slots.machine import machine_of
from engine.questions import showing
from engine.questions.gambling.bet.texts import cell, money, share_figure, share_text, typed
from engine.questions.gambling.slots.working import working
from engine.workbook.bet import row_field
from engine.workbook.gambling import GamblingSheet
from engine.workbook.slots import MOST_LINES, USE_AS_BET

RETURN, HIT_RATE, SD = "Return of one line", "Hit rate", "sd"


def answer(sheet: GamblingSheet) -> Answer:
    inputs = sheet.slots
    if not 1 <= inputs.lines <= MOST_LINES:
        raise InputError(f"Play 1 to {MOST_LINES:,} lines.", field="lines")
    with in_field("pays"):
        line = line_of(machine_of(inputs))
    bet, hit_rate = line.bet, ratio(line.hits, line.machine.combinations)
    figures = [
        share_figure(RETURN, bet.expected_payout),
        Figure("House edge", formatting.percent(bet.house_edge)),
        showing.chance_figure(HIT_RATE, hit_rate),
        Figure(SD, formatting.decimal(bet.sd)),
    ]
    assumptions = "One line with a bet of 1. Reels stop independently, and only the best pay counts."
    if (lines := inputs.lines) > 1:
        figures.append(
            Figure(f"Expected net of {lines:,} lines", formatting.decimal(lines * bet.expected_net))
        )
        assumptions = (
            f"{lines:,} lines have the same return as one, on {lines:,} times the stake. The hit rate and sd "
            "are for one line: those of a whole spin depend on the lines' layout, and Summary bounds them."
        )
    return Answer(
        tuple(figures),
        "Exact",
        _chart(line, inputs.plotted),
        _pay_grid(line),
        _summary(line, hit_rate, lines),
        tuple(working(line)),
        _notes(line),
        offers=(Offer(USE_AS_BET, _as_bet(line)),),
        assumptions=assumptions,
    )


def payout_name(payout: Rational) -> str:
    """Its bar on the plot."""
    return formatting.plain(payout)


def _chart(line: Line, plotted: str) -> Chart:
    table, is_return = line.bet.payout, plotted == "return"
    rows = table.ascending()
    rows = rows[1:] if is_return and len(rows) > 1 and not rows[0][0] else rows
    names: dict[Rational, list[str]] = {}
    for pay, ways in zip(line.machine.pays, line.ways, strict=True):
        names.setdefault(pay.payout, []).extend([pay.label] if ways else [])
    heights = [table.share(ways * (payout if is_return else 1)) for payout, ways in rows]
    readings = tuple(
        f"{'; '.join(names.get(payout, ())) or 'Nothing'}: {formatting.percent(height)}"
        for (payout, _), height in zip(rows, heights, strict=True)
    )
    places = tuple(map(float, range(len(rows))))
    return Chart(
        "Pay, for a bet of 1 (not to scale)",
        "Part of return" if is_return else "Chance",
        (Series("", "bars", places, tuple(map(to_float, heights)), readings=readings),),
        whole_x=True,
        categories=tuple(payout_name(payout) for payout, _ in rows),
    )


def _pay_grid(line: Line) -> Grid:
    total, returned = line.machine.combinations, line.bet.expected_payout
    parts = [(pay.label, pay.payout, ways) for pay, ways in zip(line.machine.pays, line.ways, strict=True)]
    rows = []
    for label, payout, ways in (*parts, ("Nothing", 0, total - sum(line.ways))):
        chance, adds = ratio(ways, total), ratio(ways * payout, total)
        share = formatting.percent(ratio(adds, returned)) if returned else ""
        odds = formatting.one_in(chance)
        rows.append(
            (
                label,
                cell(payout),
                f"{ways:,}",
                formatting.percent(chance),
                odds,
                formatting.percent(adds),
                share,
            )
        )
    rows.append(
        ("All", "", f"{total:,}", "100%", "", formatting.percent(returned), "100%" if returned else "")
    )
    return Grid(
        ("Line", "Pays", "Ways", "Chance", "Odds", "Returns", "Share"), tuple(rows), text_columns=(0,)
    )


def _summary(line: Line, hit_rate: Number, lines: int) -> Grid:
    bet = line.bet
    top, top_ways = bet.payout.ascending()[-1]
    rows = [
        ("Stake", "1", f"{lines:,}"),
        ("Return", share_text(bet.expected_payout), "the same"),
        ("House edge", share_text(bet.house_edge), "the same"),
        ("Expected net", money(bet.expected_net), money(lines * bet.expected_net)),
        ("Hit rate", share_text(hit_rate),
         f"from {formatting.percent(hit_rate)} to {formatting.percent(min(1, lines * hit_rate))}"),
        ("Standard deviation", formatting.decimal(bet.sd), f"at most {formatting.decimal(lines * bet.sd)}"),
        ("Variance", formatting.both(bet.moments.variance), ""),
        ("Chance to get back more than the bet", share_text(bet.win[0]), ""),
        (f"Top pay, {cell(top)}", formatting.one_in(bet.payout.share(top_ways)), ""),
        ("Stops", " × ".join(f"{reel.total():,}" for reel in line.machine.reels), ""),
    ]  # fmt: skip
    columns = 3 if lines > 1 else 2
    headers = ("", "One line", f"A spin of {lines:,} lines")
    return Grid(headers[:columns], tuple(row[:columns] for row in rows), text_columns=(0,))


def _notes(line: Line) -> tuple[str, ...]:
    unpaid = Counter(pay.label for pay, ways in zip(line.machine.pays, line.ways, strict=True) if not ways)
    if not unpaid:
        return ()
    more = f" and {len(unpaid) - 4} more" if len(unpaid) > 4 else ""
    listed = "; ".join(list(unpaid)[:4]) + more
    return (f"Never paid, since the reels cannot show it or another pay is always as good: {listed}.",)


def _as_bet(line: Line) -> dict[str, str]:
    paid = [(pay, ways) for pay, ways in zip(line.machine.pays, line.ways, strict=True) if ways]
    fills = {}
    for index, (pay, ways) in enumerate(paid):
        fills[row_field(index, "label")] = pay.label
        fills[row_field(index, "chance")] = f"{ways}/{line.machine.combinations}"
        fills[row_field(index, "payout")] = typed(pay.payout)
    return fills
