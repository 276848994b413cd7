"""The Kelly stake, and how a bankroll grows with each share of it that is staked."""

from __future__ import annotations

from fractions import Fraction

import numpy as np
from flint import arb

from engine.core import formatting
from engine.core.numbers import Ball, Number, ratio, real, simplest, to_float
from engine.display import Answer, Chart, Figure, Grid, Marker, Series, Step
from engine.gambling.bet import Bet
from engine.gambling.kelly import growth_rate, kelly_share
from engine.questions import latex
from engine.questions.gambling.evening.setting import Setting, rough_text

_MULTIPLES = {
    "A quarter of Kelly": Fraction(1, 4),
    "Half Kelly": Fraction(1, 2),
    "Kelly": Fraction(1),
    "One and a half Kelly": Fraction(3, 2),
    "Twice Kelly": Fraction(2),
}
_CURVE_POINTS = 160
_GROWTH = "Typical growth a round"


def answer(setting: Setting) -> Answer:
    bet, bankroll = setting.bet, setting.plan.bankroll
    best = kelly_share(bet)
    yours = ratio(bet.stake, bankroll) if bankroll and bet.stake <= bankroll else None
    fraction = formatting.short_fraction(best)
    figures = [
        Figure("Kelly share of the bankroll", formatting.percent(best), (fraction,) * ("/" in fraction))
    ]
    if bankroll is not None:
        figures.append(Figure("Kelly stake", rough_text(simplest(best * bankroll))))
    shares: dict[str, Number] = {
        name: simplest(best * times) for name, times in _MULTIPLES.items() if best and best * times <= 1
    }
    if best:
        figures.append(Figure(_GROWTH, _growth_text(growth_rate(bet, best))))
    else:
        reason = "with no edge, no bankroll grows"
        figures.append(Figure("Kelly stakes nothing", "", (reason,), claim="Kelly stakes nothing"))
        shares = {f"{percent}%": Fraction(percent, 100) for percent in (1, 2, 5, 10)}
    if yours:
        shares["Your stake"] = yours
        figures.append(Figure("Growth at your stake's share", _growth_text(growth_rate(bet, yours))))
    return Answer(
        figures=tuple(figures),
        accuracy=setting.accuracy(best, growth_rate(bet, best or yours or 0) or 0),
        chart=_chart(bet, best, yours),
        table=_grid(bet, shares, bankroll),
        working=tuple(_working(bet, best)),
        notes=("The share is held at the whole bankroll: nothing is borrowed.",) * (best == 1),
        assumptions="The same share of the bankroll is staked each round, with no smallest bet and no limit.",
    )


def _growth_text(rate: Number | None) -> str:
    if rate is None:
        return "one loss takes all"
    return f"{'+' * (rate > 0)}{formatting.decimal(real(arb.expm1, rate) * 100, usual=4)}%"


def _grid(bet: Bet, shares: dict[str, Number], bankroll: Number | None) -> Grid:
    rows = []
    for name, share in shares.items():
        rate, time = growth_rate(bet, share), ""
        if rate:
            rounds = formatting.decimal(
                ratio(real(arb.log, 2), rate if rate > 0 else -rate), usual=4, grouped=True
            )
            time = f"{rounds} to {'double' if rate > 0 else 'halve'}"
        stake = "" if bankroll is None else rough_text(simplest(share * bankroll))
        rows.append((name, formatting.percent(share), stake, _growth_text(rate), time))
    caption = "Typical growth is the long-run rate: the geometric mean."
    return Grid(("", "Share", "Stake", _GROWTH, "Rounds"), tuple(rows), (0,), caption=caption)


def _chart(bet: Bet, best: Number, yours: Number | None) -> Chart:
    nets = bet.net.listed()
    gains = np.array([to_float(ratio(net, bet.stake)) for net in nets])
    chances = np.array([to_float(bet.net.share(weight)) for weight in nets.values()])
    # Far past the peak the curve plunges, and would leave the peak too flat to see.
    wanted = 2.4 * to_float(best) or max(0.1, 1.5 * to_float(yours or 0))
    farthest = min(wanted, 1, 0.98 / -gains.min() if gains.min() < 0 else 1)
    shares = np.linspace(0, max(farthest, to_float(best)), _CURVE_POINTS).tolist()
    growth = [float(np.expm1(np.log1p(np.maximum(share * gains, 1e-16 - 1)) @ chances)) for share in shares]
    x = tuple(100 * share for share in shares)
    readings = tuple(f"Staking {at:.4g}%: {100 * y:+.4g}% a round" for at, y in zip(x, growth, strict=True))
    marks = {"Kelly": 100 * to_float(best), "Your stake": 100 * to_float(yours or 0)}
    return Chart(
        "Share of the bankroll staked each round, %",
        "Growth a round",
        (
            Series("", "guide", (0, x[-1]), (0, 0)),
            Series("Growth", "curve", x, tuple(growth), readings=readings),
        ),
        markers=tuple(Marker(at, label) for label, at in marks.items() if 0 < at <= x[-1]),
    )


def _working(bet: Bet, best: Number) -> list[Step]:
    returns = [(ratio(net, bet.stake), bet.net.share(weight)) for net, weight in bet.net.ascending() if net]
    terms = [
        rf"{latex.number(chance)} \ln(1 {'+' if gain > 0 else '-'} {_times(gain if gain > 0 else -gain)}f)"
        for gain, chance in (returns if len(returns) <= 3 else [returns[0], returns[-1]])
    ]
    joint = " + " if len(returns) <= 3 else r" + \cdots + "
    steps = [
        Step(
            "Staking a share f multiplies the bankroll by 1 + f·r, where r is the net result for each unit "
            "staked. Over many rounds it grows at the mean logarithm of that.",
            f"g(f) = {joint.join(terms) or 0}",
        )
    ]
    if not best:
        text = "The curve bends down, and its slope at 0, the player's edge, is not above 0. So 0 is best."
        return [*steps, Step(text, f"g'(0) {latex.result(-bet.house_edge)}")]
    if len(returns) == 2 and returns[0][0] == -1 and not isinstance(best, Ball):
        (_, q), (odds, p) = returns
        b, p_text, q_text = latex.number(odds), latex.number(ratio(p, p + q)), latex.number(ratio(q, p + q))
        formula = rf"f = p - \frac{{q}}{{b}} = {p_text} - \frac{{{q_text}}}{{{b}}} {latex.result(best)}"
        return [*steps, Step("For a bet that wins b to 1 with chance p, or loses with chance q:", formula)]
    text = (
        "The Kelly share is where the slope is 0, or the whole bankroll if the curve is still rising there."
    )
    return [*steps, Step(text, f"f {latex.result(best)}")]


def _times(factor: Number) -> str:
    return "" if factor == 1 else latex.number(factor)
