"""The Rolls view, played by the sampler."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core.errors import InputError, in_field
from engine.core.formatting import plain
from engine.core.numbers import Ball, to_float
from engine.display import Answer, Chart, Figure, Marker
from engine.formula import syntax as s
from engine.formula.session import number
from engine.questions.dice.anydice import ProgramOutput, value_to_ask
from engine.questions.dice.program import CardOutput, CardProgram
from engine.questions.dice.rolls import MOST_PLOTTED
from engine.questions.dice.working import Target
from engine.questions.simulation import showing
from engine.questions.simulation.bars import Named, on_named_bars, on_rolls
from engine.questions.simulation.play import FormulaPlay
from engine.sampling.sampler import Experiment, Sampler
from engine.sampling.values import Face, holds, written
from engine.workbook.dice_rolls import RollsInputs

_FROM_TABLES = (
    "An AnyDice program works on whole distributions, so its outputs are drawn from their tables. "
    "That shows how results scatter, but does not check the program."
)


class RollsPlay(FormulaPlay):
    def __init__(self, inputs: RollsInputs, seed: int) -> None:
        program = CardProgram(inputs)
        super().__init__(Sampler(program.lines, seed, program.texts.joined), program.texts)
        self._inputs = replace(inputs, value=value_to_ask(program.program_outputs[:MOST_PLOTTED], inputs))
        self._notes = (_FROM_TABLES,) if program.program_outputs else ()
        self._outputs: list[Named] = []
        self._operands: dict[str, str] = {}
        self._contenders: dict[int, Named] = {}
        self._of_programs: dict[int, list[Named]] = {}
        with self.blame():
            outputs: list[CardOutput | ProgramOutput] = [*program.outputs, *program.program_outputs]
            for output in sorted(outputs, key=lambda each: each.card):
                if isinstance(output, CardOutput):
                    self._watch(output)
                else:
                    self._watch_program(output)
        self._rolls = [(name, each) for name, each in self._outputs if each.is_random and not each.statistic]
        self._values = [(name, each) for name, each in self._outputs if each.statistic or not each.is_random]
        self._rolls = self._rolls[:MOST_PLOTTED]
        self._contest = self._watch_contest(inputs.contest) if inputs.contest else None

    def _watch(self, output: CardOutput) -> None:
        line = output.question
        is_given = isinstance(line.expression, s.Given)
        for turn in self.sampler.turns(line.loops):
            name = line.label or (output.name if not turn else "") or line.text
            name += (
                f" ({', '.join(f'{key} = {written(value)}' for key, value in turn.items())})" if turn else ""
            )
            experiment = self.sampler.watch(
                output.roll if line is output.line and not is_given else line.expression, turn
            )
            self._operands[name] = output.operand(name)
            self._outputs.append((name, experiment))
            if not turn and not is_given and experiment.is_random and not experiment.statistic:
                self._contenders.setdefault(output.card, (name, experiment))

    def _watch_program(self, output: ProgramOutput) -> None:
        name, own = output.output.name, self._of_programs.setdefault(output.card, [])
        sides = zip(self._inputs.contest or (), self._inputs.contest_outputs, strict=False)
        if len(self._outputs) < MOST_PLOTTED or any(
            at >= len(own) for card, at in sides if card == output.card
        ):
            own.append((name, self.sampler.watch(output.roll)))
            self._operands[name] = name
            self._outputs.append(own[-1])

    def _contender(self, card: int, output: int) -> Named | None:
        own = self._of_programs.get(card)
        return own[max(0, min(output, len(own) - 1))] if own else self._contenders.get(card)

    def _watch_contest(self, cards: tuple[int, int]) -> tuple[str, str, Experiment]:
        left, right = map(self._contender, cards, self._inputs.contest_outputs)
        if not left or not right or left is right:
            raise InputError("Each side needs a plain roll of its own.", field="contest")
        (one, first), (other, second) = left, right
        if one == other:
            one, other = f"The first {one}", f"The second {other}"

        def winner() -> int:
            a, b = first.latest, second.latest
            return holds(">", a, b) - holds("<", a, b)

        return one, other, self.sampler.derive(winner)

    def on_show(self) -> list[tuple[str, Experiment, bool]]:
        return [(name, each, each.statistic == "p") for name, each in self._outputs if each.is_random]

    def answer(self, trials: int, exact: Answer | None) -> Answer:
        figures = self._contest_figures() + [showing.statistic_figure(*named) for named in self._values]
        tallies = [(name, experiment.tally) for name, experiment in self._rolls]
        notes = (showing.ESTIMATED_INSIDE,) if any(each.has_estimates for _, each in self._outputs) else ()
        shown = Answer(
            tuple(figures),
            showing.accuracy_text(trials),
            working=showing.METHOD,
            notes=(*notes, *self._notes),
        )
        if not tallies:
            chart = exact and exact.chart and on_named_bars(exact.chart, self._values)
            return replace(shown, chart=chart, table=showing.figures_grid(figures))
        target = self._target(exact)
        chosen = {result for _, tally in tallies for result in tally if _meets(target, result)}
        for colour, (name, tally) in enumerate(tallies):
            hits = sum(times for result, times in tally.items() if result in chosen)
            figures.append(
                showing.chance_figure(target.label(self._operands[name]), hits, tally.total(), colour)
            )
        is_cumulative = self._inputs.cumulative and not isinstance(target.value, str)
        way = "" if not is_cumulative else "at least" if target.test == ">=" else "at most"
        shown = replace(shown, figures=tuple(figures))
        if exact and exact.chart and not exact.chart.chance_y:
            # The overview of many outputs has no bars to lay frequencies on.
            return replace(shown, chart=exact.chart)
        if exact:
            return replace(shown, chart=exact.chart and on_rolls(exact.chart, tallies, way))
        chart = showing.bar_chart(tallies, "Result", chosen, way)
        if chart and not isinstance(value := target.value, str) and _is_near(chart, to_float(value)):
            chart = replace(chart, markers=(Marker(to_float(value), plain(value)),))
        return replace(
            shown, chart=chart, table=showing.rows_grid(tallies), summary=showing.summary_grid(tallies)
        )

    def _target(self, exact: Answer | None) -> Target:
        if exact and "outcome" in exact.fills:
            return Target("==", exact.fills["outcome"])
        results = [result for _, experiment in self._rolls for result in experiment.tally]
        if texts := [result for result in results if type(result) is str]:
            wanted = self._inputs.outcome
            return Target("==", wanted if wanted in map(written, results) else min(texts))
        with in_field("value"):
            return Target(self._inputs.test, number(self._inputs.value))

    def _contest_figures(self) -> list[Figure]:
        if not self._contest:
            return []
        one, other, contest = self._contest
        labels = {1: f"{one} wins", 0: "Tie", -1: f"{other} wins"}
        tally = contest.tally
        return [showing.chance_figure(label, tally[sign], tally.total()) for sign, label in labels.items()]


def _meets(target: Target, result: Face) -> bool:
    if isinstance(value := target.value, str):
        return written(result) == value
    return holds(target.test, result, float(value) if isinstance(value, Ball) else value)


def _is_near(chart: Chart, x: float) -> bool:
    """A marker far from every result would squeeze the bars out of sight."""
    xs = [each for series in chart.series for each in series.x]
    reach = max(xs) - min(xs) + 1
    return min(xs) - reach <= x <= max(xs) + reach
