"""The roll cards as one program, and its outputs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from engine.anydice.reporting import notes_on
from engine.anydice.running import Run
from engine.core.errors import InputError
from engine.core.results import Result, ValueResult
from engine.formula import syntax as s
from engine.formula.lines import is_name
from engine.formula.session import Session
from engine.formula.vocabulary import STATISTICS
from engine.notations import ANYDICE, Translation, to_standard
from engine.questions.dice.anydice import ProgramOutput, run_card
from engine.questions.dice.texts import Texts
from engine.workbook.dice_rolls import RollCard, RollsInputs, attribute_field, card_field

_CONDITIONS = s.Comparison | s.Within | s.Logic | s.Not
_ENDS_IN_A_TEST = re.compile(r"[<>=][^()]*$")
"""As `6d10cs>=8` does."""


@dataclass(frozen=True)
class CardOutput:
    """An output line of a card."""

    card: int
    line: s.Output
    name: str
    """What to call it, if its card does."""

    @property
    def roll(self) -> s.Node:
        """By name where it has one, so that rolls built on it stay tied to it."""
        named = is_name(self.line.label) and not self.line.loops
        return s.Name(self.line.label) if named else self.line.expression

    @property
    def question(self) -> s.Output:
        """The line, but a condition asks for its chance."""
        line = self.line
        if not isinstance(line.expression, _CONDITIONS):
            return line
        chance = s.Call("P", (line.expression,), place=line.expression.place)
        return replace(line, expression=chance, text=f"P({line.text})")

    def operand(self, name: str) -> str:
        """A result's name, in brackets if that is a formula that a comparison would run into."""
        is_loose = isinstance(self.line.expression, s.If | s.Given) or _ENDS_IN_A_TEST.search(self.line.text)
        return f"({name})" if is_loose and name.startswith(self.line.text) else name


class CardProgram:
    def __init__(self, inputs: RollsInputs) -> None:
        self.texts = Texts()
        self.attributes: list[str] = []
        """The numbers that pasted rolls need filled in."""
        self._notes: list[str] = []
        parsed = self._parse(inputs)
        names = [" ".join(card.name.split()) for card in inputs.cards]
        with self.texts.blame():
            free = _free_names(names, [line for lines in parsed for line in lines])
        self.lines: list[s.Line] = []
        self.outputs: list[CardOutput] = []
        self.program_outputs: list[ProgramOutput] = []
        """Those of the cards that hold AnyDice programs, but for any that are empty."""
        used = {
            node.name
            for lines in parsed
            for line in lines
            for node in line.walk()
            if isinstance(node, s.Name)
        }
        for position, (card, name) in enumerate(zip(inputs.cards, names, strict=True)):
            if card.notation == ANYDICE:
                self._add(position, run_card(position, card.text, name), name if name in free & used else "")
        for position, (name, lines) in enumerate(zip(names, parsed, strict=True)):
            main = _main_output(lines)
            for line in lines:
                title = name if line is main else ""
                if isinstance(line, s.Output):
                    if title and (title in free or not is_name(title)):
                        line = replace(line, label=title)
                    self.outputs.append(CardOutput(position, line, title))
                self.lines.append(line)
        with self.texts.blame():
            self.session = Session(self.lines)

    def _add(self, card: int, done: Run, roll_name: str) -> None:
        """Other cards can use a program's only output by the name of its card."""
        self._notes += notes_on(done)
        outputs = [ProgramOutput(card, each) for each in done.outputs if each.table]
        if roll_name and outputs:
            if len(outputs) > 1:
                message = f"Another roll uses {roll_name}, so this program must have just one output."
                raise InputError(message, field=card_field(card))
            outputs = [replace(outputs[0], roll_name=roll_name)]
            self.lines.append(s.Definition(roll_name, outputs[0].die))
        self.program_outputs += outputs

    def _parse(self, inputs: RollsInputs) -> list[list[s.Line]]:
        """Standard text comes first, so that translations can use its names and keep clear of them."""
        parsed = [
            self.texts.parse(card.text, card_field(position)) if card.notation == "standard" else []
            for position, card in enumerate(inputs.cards)
        ]
        for position, card in enumerate(inputs.cards):
            if card.notation not in ("standard", ANYDICE):
                defined = _defined(line for lines in parsed for line in lines)
                translation = _translation(card, card_field(position), dict(inputs.attributes), defined)
                self._notes += translation.notes
                self.attributes += translation.attributes
                parsed[position] = self.texts.parse(
                    translation.text, card_field(position), translation.original_place
                )
        return parsed

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys([*self._notes, *self.session.notes]))

    def results(self, output: CardOutput) -> list[Result]:
        """One result, or one for each value of a sweep."""
        with self.texts.blame(card_field(output.card)):
            results = self.session.output(output.question)
        if output.name and not output.line.label and not output.line.loops:
            return [replace(result, name=output.name) for result in results]
        return results

    def chance(self, output: CardOutput, turn: int, test: Callable[[s.Node], s.Node]) -> ValueResult:
        """The chance of the condition that `test` makes of an output, on one turn of its sweep."""
        expression = output.line.expression
        if isinstance(expression, s.Given):
            condition: s.Node = replace(expression, subject=test(expression.subject))
        else:
            condition = test(expression)
        with self.texts.blame(card_field(output.card)):
            values = self.session.loop_values(output.line.loops)[turn]
            return self.session.chance(condition, values=values)


def _translation(card: RollCard, field: str, values: dict[str, str], defined: set[str]) -> Translation:
    try:
        return to_standard(card.text, card.notation, values, defined)
    except InputError as error:
        error.field = attribute_field(error.field) if error.field else field
        raise


def _defined(lines: Iterable[s.Line]) -> set[str]:
    return {line.label if isinstance(line, s.Output) else line.name for line in lines}


def _main_output(lines: Sequence[s.Line]) -> s.Output | None:
    """What a card's name names: its only unlabelled roll, or else its only unlabelled output."""
    unlabelled = [line for line in lines if isinstance(line, s.Output) and not line.label]
    rolls = [
        line
        for line in unlabelled
        if not (isinstance(line.expression, s.Call) and line.expression.name.lower() in STATISTICS)
    ]
    candidates = rolls or unlabelled
    return candidates[0] if len(candidates) == 1 else None


def _free_names(names: Sequence[str], lines: Sequence[s.Line]) -> set[str]:
    """The card names that can name a roll: those that neither a line nor another card has taken."""
    taken = _defined(lines)
    used = {node.name: node for line in lines for node in line.walk() if isinstance(node, s.Name)}
    for name in names:
        if names.count(name) > 1 and name in used and name not in taken:
            raise InputError(f"Two rolls are called {name}. Rename one.", place=used[name].place)
    return {name for name in names if names.count(name) == 1} - taken
