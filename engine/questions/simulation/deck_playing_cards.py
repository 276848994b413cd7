"""The Deck tab's playing-cards view, played by the sampler."""

from __future__ import annotations

from collections import Counter

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.display import Answer, Chart, Figure
from engine.forms.playing_cards import SUITS, PlayingCard
from engine.forms.playing_cards_reading import read_form
from engine.formula import syntax as s
from engine.questions.deck.playing_cards import MOST_FIGURES, check_form, form_label
from engine.questions.dice.texts import Texts
from engine.questions.simulation import showing
from engine.questions.simulation.bars import Named, on_rolls
from engine.questions.simulation.play import FormulaPlay
from engine.sampling.estimates import Tally
from engine.sampling.sampler import Experiment, Sampler
from engine.sampling.values import dice_of, written

_FIELD = "playing_cards"


class PlayingCardsPlay(FormulaPlay):
    def __init__(self, text: str, seed: int) -> None:
        texts = Texts()
        lines = texts.parse(text, _FIELD)
        super().__init__(Sampler(lines, seed, texts.joined), texts)
        self._form, self._outputs = read_form(text), list[Named]()
        with texts.blame(_FIELD):
            for line in lines:
                if isinstance(line, s.Output):
                    self._watch(line)
            if not self._outputs:
                raise InputError("Add a line that asks something.")
            if self._form:
                check_form(self._form)
                self._outputs = [(form_label(self._form), self._outputs[0][1])]
        self._first_condition = self.sampler.derive(self._read_first_condition)

    def _watch(self, line: s.Output) -> None:
        for turn in self.sampler.turns(line.loops)[: MOST_FIGURES - len(self._outputs)]:
            where = ", ".join(f"{key} = {written(value)}" for key, value in turn.items())
            name = (line.label or line.text) + (f" ({where})" if where else "")
            self._outputs.append((name, self.sampler.watch(line.expression, turn)))

    def _read_first_condition(self) -> tuple[int, PlayingCard] | None:
        """How many cards match it, and the card at its place. The exact plot is of one or the other."""
        if not self._form or self._outputs[0][1].latest is None:
            return None
        hand = [PlayingCard(*card.partition(" of ")[::2]) for card in dice_of(self.sampler.roller.named["h"])]
        first = self._form.conditions[0]
        return sum(map(first.matches, hand)), hand[first.number - 1 if first.is_ordered else 0]

    def on_show(self) -> list[tuple[str, Experiment, bool]]:
        return [
            ("It happens" if self._form else name, each, each.statistic == "p")
            for name, each in self._outputs
            if each.is_random
        ]

    def answer(self, trials: int, exact: Answer | None) -> Answer:
        figures = [_figure(name, each, exact) for name, each in self._outputs]
        tallies = [
            (name, each.tally) for name, each in self._outputs if each.is_random and not each.statistic
        ]
        tallies = tallies or [
            (name, +Counter({"yes": each.tally[1], "no": each.tally[0]}))
            for name, each in self._outputs
            if each.statistic == "p"
        ]
        notes = (showing.ESTIMATED_INSIDE,) * any(each.has_estimates for _, each in self._outputs)
        shown = Answer(tuple(figures), showing.accuracy_text(trials), working=showing.METHOD, notes=notes)
        if exact:
            if exact.chart and self._form:
                tallies = [(exact.chart.series[0].name, self._on_axis_of(exact.chart))]
            return replace(shown, chart=exact.chart and on_rolls(exact.chart, tallies, ""))
        return replace(
            shown,
            chart=showing.bar_chart(tallies, "Result"),
            table=showing.rows_grid(tallies),
            summary=showing.summary_grid(tallies),
        )

    def _on_axis_of(self, chart: Chart) -> Tally:
        tally: Tally = Counter()
        for (count, card), times in self._first_condition.tally.items():
            tally[
                count if not chart.categories else card.suit if chart.categories[0] in SUITS else card.rank
            ] += times
        return tally


def _figure(name: str, experiment: Experiment, exact: Answer | None) -> Figure:
    tally = experiment.tally
    if experiment.statistic or not experiment.is_random or not tally:
        return showing.statistic_figure(name, experiment)
    if str not in map(type, tally):
        return showing.statistic_figure(f"Mean of {name}", Experiment(experiment.play, "e", tally=tally))
    lead = f"Likeliest for {name}: "
    known = (
        each.label.removeprefix(lead)
        for each in (exact.figures if exact else ())
        if each.label.startswith(lead)
    )
    likeliest = next(known, written(tally.most_common(1)[0][0]))
    hits = sum(times for result, times in tally.items() if written(result) == likeliest)
    return showing.chance_figure(lead + likeliest, hits, tally.total())
