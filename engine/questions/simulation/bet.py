"""The Bet view, played by really rolling its formula or the dice of its events."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace

from engine.core import formatting
from engine.core.errors import InputError
from engine.core.numbers import Ball, simplest, to_float
from engine.display import Answer, Chart, Figure
from engine.formula import syntax as s
from engine.gambling.conventions import Conventions, Written
from engine.gambling.row_chances import row_chances, rows_of
from engine.questions.dice.events import expression_of
from engine.questions.dice.texts import Texts
from engine.questions.gambling.bet.checking import check_events
from engine.questions.simulation import showing
from engine.questions.simulation.play import FormulaPlay
from engine.sampling.estimates import Tally
from engine.sampling.roller import Die
from engine.sampling.sampler import Experiment, Sampler
from engine.sampling.values import Face, number, truth
from engine.workbook.bet import ROLL_NAME, Wager, row_field


class BetPlay(FormulaPlay):
    def __init__(self, wager: Wager, seed: int) -> None:
        texts, self._conventions = Texts(), Conventions.of(wager)
        is_formula, events = wager.source == "formula", rows_of(wager, "event")
        lines: list[s.Line] = []
        rolled: s.Node | None = None
        conditions: list[s.Node] = []
        if is_formula:
            lines = texts.parse(wager.formula, "formula")
            rolled = _last_output(lines, "formula").expression
        elif events:
            lines, rolled = _with_roll_named(texts.parse(wager.roll, "roll"))
            conditions = [
                expression_of(texts, wager.rows[at].event, row_field(at, "event"), "an event")
                for at in events
            ]
            check_events(wager)
        super().__init__(Sampler(lines, seed, texts.joined), texts)
        with self.blame():
            self._roll = self.sampler.watch(rolled) if rolled else None
            met = dict(zip(events, map(self.sampler.watch, conditions), strict=False))
        self._prize = self._formula_prize(wager) if is_formula else self._row_prize(wager, met)
        self._nets: dict[Written, Face | None] = {}
        self._net = self.sampler.derive(self._play)

    def _formula_prize(self, wager: Wager) -> Callable[[], Written]:
        roll = self._roll
        assert roll is not None
        return lambda: Written(Fraction(number(roll.latest)), wager.pays)

    def _row_prize(self, wager: Wager, met: dict[int, Experiment]) -> Callable[[], Written]:
        """The first event that is met is paid. If none is, the other rows are drawn by their chances."""
        prizes = [self._conventions.read(row.payout) for row in wager.rows]
        others = [at for at in range(len(prizes)) if at not in met]
        chances = row_chances(wager, []) if len(others) > 1 else None
        weights = [to_float(chances[at]) for at in others] if chances else []
        die = Die(self.sampler.roller, others, weights if any(weights) else None)

        def prize() -> Written:
            for at, event in met.items():
                if truth(event.latest):
                    return prizes[at]
            if not others:
                raise InputError("A roll met none of the events. Add “Anything else”.", field="rows")
            return prizes[int(die.one())]

        return prize

    def _play(self) -> Face | None:
        """None for a play that does not count."""
        if self._roll and self._roll.latest is None:
            return None
        if (prize := self._prize()) not in self._nets:
            conventions, payout = self._conventions, self._conventions.payout(prize)
            net = simplest(conventions.with_cash_back(payout) - conventions.stake)
            is_rough = isinstance(net, Ball) or net.denominator > 2**40
            self._nets[prize] = (float(net) if is_rough else net) if conventions.is_counted(payout) else None
        return self._nets[prize]

    def on_show(self) -> list[tuple[str, Experiment, bool]]:
        return [("Net result", Experiment(self._roll_and_pay), False)]

    def _roll_and_pay(self) -> Face:
        self.sampler.trial()
        return "It does not count" if self._net.latest is None else self._net.latest

    def answer(self, trials: int, exact: Answer | None) -> Answer:
        nets, stake = self._net.tally, to_float(self._conventions.stake)
        payouts = Counter[Face]()
        for net, times in nets.items():
            payouts[net + stake] += times
        wins = sum(times for net, times in nets.items() if net > 0)
        figures = (
            mean_figure("Expected net", nets),
            mean_figure("Expected payout", payouts),
            showing.statistic_figure("sd", Experiment(self._play, "sd", tally=nets)),
            showing.chance_figure("Chance to win", wins, nets.total()),
        )
        tallies = [("Net result", nets)]
        chart = (
            _observed(exact.chart, nets)
            if exact and exact.chart
            else showing.bar_chart(tallies, "Net result")
        )
        return Answer(
            figures, showing.accuracy_text(trials), chart, showing.rows_grid(tallies), working=showing.METHOD
        )


def mean_figure(label: str, tally: Tally) -> Figure:
    return showing.statistic_figure(label, Experiment(lambda: None, "e", tally=tally))


def _observed(chart: Chart, nets: Tally) -> Chart:
    bars, *rest = chart.series
    if not chart.categories or not nets:
        return replace(chart, series=(showing.observed_on(bars, chart, nets), *rest))
    named = Counter[str]()
    for net, times in nets.items():
        named[formatting.decimal(Fraction(net), 6, grouped=True)] += times
    heights = [named[name] / nets.total() for name in chart.categories]
    return replace(chart, series=(showing.with_heights(bars, heights), *rest))


def _last_output(lines: list[s.Line], field: str) -> s.Output:
    if not lines or not isinstance(last := lines[-1], s.Output):
        raise InputError("The last line must be one roll or payout.", field=field)
    return last


def _with_roll_named(lines: list[s.Line]) -> tuple[list[s.Line], s.Node]:
    """The lines with the last one as the roll that events look at, and that roll with any `given`."""
    roll = s.Name(ROLL_NAME)
    if lines and isinstance(lines[-1], s.Definition) and lines[-1].name == ROLL_NAME:
        return lines, roll
    rolled = _last_output(lines, "roll").expression
    subject = rolled.subject if isinstance(rolled, s.Given) else rolled
    named: list[s.Line] = [] if subject == roll else [s.Definition(ROLL_NAME, subject)]
    return lines[:-1] + named, s.Given(roll, rolled.condition) if isinstance(rolled, s.Given) else roll
