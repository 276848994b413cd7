"""Flat betting beside Martingale and proportional betting."""

from __future__ import annotations

import numpy as np

from engine.core import formatting
from engine.core.errors import InputError, in_field
from engine.core.numbers import Ball, to_float
from engine.display import Answer, Chart, Figure, Grid, Marker, Series, Step
from engine.gambling.amounts import probability
from engine.gambling.evening.report import plan_notes
from engine.gambling.evening.staking import Rules, Staked, System, follow_system
from engine.gambling.evening.walk import Walk, amount
from engine.questions import latex
from engine.questions.gambling.evening.bankroll import stopping_words
from engine.questions.gambling.evening.fan import PERCENTILES, in_money
from engine.questions.gambling.evening.setting import (
    AHEAD,
    MEAN_FINAL,
    RUIN,
    TARGET,
    Setting,
    chance_figure,
    float_percent,
    money_text,
    rough_text,
)

SYSTEMS: dict[System, str] = {"flat": "Flat", "martingale": "Martingale", "proportional": "Proportional"}
_CURVE_POINTS = 300


def rules_of(setting: Setting) -> Rules:
    inputs, stake = setting.inputs, setting.bet.stake
    for field in ("bankroll", "rounds"):
        if getattr(setting.plan, field) is None:
            raise InputError(f"Give the {field}, to compare ways of staking.", field=field)
    with in_field("share"):
        try:
            share = probability(inputs.share)
        except InputError:
            share = 0
    if isinstance(share, Ball) or isinstance(stake, Ball) or not share:
        raise InputError("Give a share above 0% and up to 100%, such as 5%.", field="share")
    limit = amount(inputs.table_limit, "table_limit")
    if limit is not None and limit < stake:
        message = (
            f"The table limit must be at least the stake of {formatting.plain(stake)}, or blank for none."
        )
        raise InputError(message, field="table_limit")
    return Rules(stake, None if limit is None else int(limit // stake), share)


def ruin_label(system: System) -> str:
    return f"{SYSTEMS[system]}: chance of ruin"


def answer(setting: Setting) -> Answer:
    walk, rules = Walk.of(setting.bet, setting.plan), rules_of(setting)
    found = {system: follow_system(walk, setting.plan.rounds or 0, system, rules) for system in SYSTEMS}
    figures = [chance_figure(ruin_label("flat"), found["flat"].ruin, 0)]
    for colour, (system, each) in enumerate(found.items()):
        figures += [Figure(ruin_label(system), formatting.percent(each.ruin), colour=colour)] * bool(colour)
    claim = "Same edge for all"
    figures.append(
        Figure(claim, "", (setting.edge_words[0].lower() + setting.edge_words[1:-1],), claim=claim)
    )
    chances = [chance for each in found.values() for chance in (each.ahead, each.ruin, each.target)]
    return Answer(
        figures=tuple(figures),
        accuracy=setting.accuracy(*chances, in_floats=True),
        chart=_chart(walk, list(found.values())),
        table=_grid(setting, walk, list(found.values())),
        summary=_percentiles(walk, list(found.values())),
        working=tuple(_working(setting, rules, found)),
        notes=tuple(plan_notes(setting.bet, setting.plan)),
        assumptions=stopping_words(setting),
    )


def _grid(setting: Setting, walk: Walk, found: list[Staked]) -> Grid:
    net, stake = to_float(setting.bet.expected_net), to_float(setting.bet.stake)
    rows = {
        AHEAD: [formatting.percent(each.ahead) for each in found],
        RUIN: [formatting.percent(each.ruin) for each in found],
        TARGET: [formatting.percent(each.target) for each in found if walk.high is not None],
        "Mean total staked": [rough_text(each.mean_stakes * stake) for each in found],
        "Mean net result": [rough_text(each.mean_stakes * net) for each in found],
        MEAN_FINAL: [rough_text(float(walk.start) + each.mean_stakes * net) for each in found],
    }
    caption = "The mean result is always the edge times the total staked."
    cells = tuple((label, *row) for label, row in rows.items() if row)
    return Grid(("", *SYSTEMS.values()), cells, (0,), caption=caption)


def _percentiles(walk: Walk, found: list[Staked]) -> Grid:
    shares = tuple(each / 100 for each in PERCENTILES)
    columns = [map(money_text, in_money(walk, np.array(each.spread.percentiles(shares)))) for each in found]
    labels = ("Median" if each == 50 else f"{each}th percentile" for each in PERCENTILES)
    return Grid(("Final bankroll", *SYSTEMS.values()), tuple(zip(labels, *columns, strict=True)), (0,))


def _chart(walk: Walk, found: list[Staked]) -> Chart:
    """Steps, on one grid of amounts so that a hover reads all three."""
    ends = [place for each in found for place in each.spread.percentiles((1e-3, 0.99))]
    low, high = min(0, *ends), max(0, *ends) + 1
    grid = np.unique(np.linspace(low, high, _CURVE_POINTS).round())
    amounts = in_money(walk, grid)
    series = []
    for colour, (name, each) in enumerate(zip(SYSTEMS.values(), found, strict=True)):
        _, places, chances = each.spread
        heights = np.append(np.cumsum(chances[::-1])[::-1], 0)[np.searchsorted(places, grid)]
        readings = [
            f"{name}, at least {money_text(x)}: {float_percent(y)}" if y > 1e-12 else ""
            for x, y in zip(amounts.tolist(), heights.tolist(), strict=True)
        ]
        x, y = tuple(np.repeat(amounts, 2)[:-1].tolist()), tuple(np.repeat(heights, 2)[1:].tolist())
        series.append(
            Series(name, "curve", x, y, colour, readings=tuple(np.repeat(readings, 2)[:-1].tolist()))
        )
    start = (Marker(float(walk.start), "Start"),)
    return Chart("A final bankroll of at least this", "Chance", tuple(series), markers=start)


def _working(setting: Setting, rules: Rules, found: dict[System, Staked]) -> list[Step]:
    stake = formatting.plain(rules.stake)
    most = f", nor above {formatting.plain(rules.most_stakes * rules.stake)}" if rules.most_stakes else ""
    steps = [
        Step(
            f"Flat bets {stake} every round. Martingale doubles after a loss, repeats after a push and goes "
            f"back to {stake} after a win. Proportional bets {formatting.plain(rules.share * 100)}% of the "
            f"bankroll, rounded down to whole stakes. "
            f"No bet is below {stake}, nor above the bankroll{most}."
        ),
        Step("The chance of every bankroll, with the size of its next bet, is carried from round to round."),
    ]
    edge = latex.number(-setting.bet.house_edge)
    for system, each in found.items():
        staked = each.mean_stakes * to_float(rules.stake)
        net = -staked * to_float(setting.bet.house_edge)
        steps.append(
            Step(
                f"{SYSTEMS[system]}: the mean net result is the bet's own edge times the mean total staked.",
                rf"{edge} \cdot {staked:.3f} \approx {net + 0:.3f}",
            )
        )
    return steps
