"""The Poker view, dealt and drawn card by card."""

from __future__ import annotations

from collections import Counter
from contextlib import nullcontext
from fractions import Fraction

from msgspec.structs import replace

from engine.core import formatting
from engine.core.texts import VIDEO_POKER_HANDS
from engine.dice.video_poker.best_play import Hold, Pays, holds
from engine.display import Answer, Figure, Step
from engine.forms.poker import label
from engine.questions.gambling.poker import game, hand
from engine.questions.gambling.poker.reading import DECK, hand_of, pays_of
from engine.questions.simulation import showing
from engine.questions.simulation.play import Play
from engine.sampling import estimates, video_poker
from engine.sampling.estimates import Tally
from engine.sampling.roller import Roller
from engine.sampling.values import written
from engine.simulating import Rolled, ShownDice, ShownDie, ShownResult
from engine.workbook.poker import PokerInputs

_METHOD = (
    *showing.METHOD,
    Step("Only the choice of cards to hold is taken from the exact answer. The rest is dealt and drawn."),
)


def play(inputs: PokerInputs, seed: int) -> Play:
    return (GamePlay if inputs.question == "game" else HandPlay)(inputs, seed)


class _PokerPlay:
    different_results = len(VIDEO_POKER_HANDS)
    blame = nullcontext

    def __init__(self, inputs: PokerInputs, seed: int) -> None:
        self.roller, self.pays = Roller(seed), pays_of(inputs)


class GamePlay(_PokerPlay):
    def __init__(self, inputs: PokerInputs, seed: int) -> None:
        super().__init__(inputs, seed)
        self._made = Counter[str]()

    def trial(self) -> None:
        self.roller.start_trial()
        self._made[video_poker.play(self.roller, self.pays).makes] += 1

    def roll(self) -> Rolled:
        return _rolled({"One hand": video_poker.play(self.roller, self.pays)}, self.pays)

    def answer(self, trials: int, exact: Answer | None) -> Answer:
        paid = _payouts(self._made, self.pays)
        back, low, high = (
            formatting.percent(Fraction(each), formatting.at_most(4))
            for each in estimates.statistic("e", paid)
        )
        figures = (
            Figure(game.RETURN, f"≈ {back}", (f"95% interval {low} to {high}", f"{trials:,} trials")),
            showing.chance_figure(game.PAYS, trials - paid[0], trials),
            showing.chance_figure(game.HAND_NAMES[0], self._made[VIDEO_POKER_HANDS[0]], trials),
        )
        if chart := exact.chart if exact else None:
            shares = [self._made[each] / trials for each in VIDEO_POKER_HANDS[:-1]]
            returns = [float(pay * Fraction(share)) for pay, share in zip(self.pays, shares, strict=False)]
            chart = replace(chart, series=tuple(map(showing.with_heights, chart.series, (shares, returns))))
        note = "Until many royal flushes have come, the interval of the return is too narrow."
        notes = (note,) if self._made[VIDEO_POKER_HANDS[0]] < 10 else ()
        return Answer(figures, showing.accuracy_text(trials), chart, working=_METHOD, notes=notes)


class HandPlay(_PokerPlay):
    """Each trial draws once to each hold that is plotted."""

    def __init__(self, inputs: PokerInputs, seed: int) -> None:
        super().__init__(inputs, seed)
        self._dealt = hand_of(inputs)
        ranked = holds(self._dealt, self.pays)
        self._best, self._own = ranked[0], hand.own_hold(inputs, ranked)
        self._made = {hold: Counter[str]() for hold in hand.charted(ranked, self._own)}

    def _draw(self, hold: Hold) -> video_poker.Played:
        dealt, held = (tuple(DECK[card] for card in cards) for cards in (self._dealt, hold.cards))
        return video_poker.play_on(self.roller, dealt, held)

    def trial(self) -> None:
        self.roller.start_trial()
        for hold, made in self._made.items():
            made[self._draw(hold).makes] += 1

    def roll(self) -> Rolled:
        named = {"Best hold": self._best, "Your hold": self._own}
        return _rolled({name: self._draw(hold) for name, hold in named.items() if hold}, self.pays)

    def answer(self, trials: int, exact: Answer | None) -> Answer:
        values = {
            hold: estimates.statistic("e", _payouts(made, self.pays)) for hold, made in self._made.items()
        }
        figures = []
        for name, hold in ((hand.BEST_VALUE, self._best), (hand.OWN_VALUE, self._own)):
            if hold:
                value, low, high = (
                    formatting.decimal(Fraction(each), formatting.at_most(4)) for each in values[hold]
                )
                also = (f"95% interval {low} to {high}", f"{trials:,} trials")
                figures.append(Figure(name, f"≈ {value}", also))
        if chart := exact.chart if exact else None:
            heights = [float(each.value) for each in values.values()]
            chart = replace(chart, series=(showing.with_heights(chart.series[0], heights, chances=False),))
        return Answer(tuple(figures), showing.accuracy_text(trials), chart, working=_METHOD)


def _payouts(made: Counter[str], pays: Pays) -> Tally:
    paid: Tally = Counter()
    for each, times in made.items():
        paid[pays[VIDEO_POKER_HANDS.index(each)]] += times
    return paid


def _rolled(named: dict[str, video_poker.Played], pays: Pays) -> Rolled:
    results = []
    for name, played in named.items():
        dealt = (ShownDie(label(card), "kept" if card in played.held else "dropped") for card in played.dealt)
        final = (ShownDie(label(card)) for card in played.final)
        trays = (ShownDice("Dealt", tuple(dealt)), ShownDice(played.makes.capitalize(), tuple(final)))
        pay = written(pays[VIDEO_POKER_HANDS.index(played.makes)])
        results.append(ShownResult(name, f"pays {pay}", trays))
    return Rolled(tuple(results), {"dropped": "dashed: discarded"})
