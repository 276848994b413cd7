"""The outputs of a card that holds an AnyDice program."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from engine.anydice import reporting
from engine.anydice.running import Output, Run, run
from engine.anydice.state import Mark
from engine.core import limits
from engine.core.errors import InputError, in_field
from engine.core.numbers import to_float
from engine.core.results import TableResult
from engine.forms.numbers import position_of
from engine.forms.sending import listed_roll
from engine.formula import syntax as s
from engine.workbook.dice_rolls import MOST_CARDS, RollsInputs, card_field, outputs_field

# Moving the marker, or editing another card, must not run a slow program again.
_run = lru_cache(maxsize=MOST_CARDS)(run)
_LARGEST_ASKED = 10**15
_MOST_FACES_SENT, _MOST_BITS_SENT = 500, 12_000


@dataclass(frozen=True)
class ProgramOutput:
    card: int
    output: Output
    roll_name: str = ""
    """What other cards call it, if they do."""

    @cached_property
    def result(self) -> TableResult:
        return reporting.result_of(self.output)

    @property
    def method(self) -> str:
        return reporting.method_of(self.output)

    @property
    def die(self) -> s.Node:
        """As one weighted die of the standard language."""
        weights = self.output.table.weights
        limits.check(len(weights), limits.TERMS, "results in an output that another roll uses")
        faces = tuple(s.Face(s.Numeral(face), s.Numeral(weight)) for face, weight in weights.items())
        return s.Dice(s.Numeral(1), s.Faces(faces))

    @property
    def roll(self) -> s.Node:
        return s.Name(self.roll_name) if self.roll_name else self.die

    def operand(self, name: str) -> str:
        return name


def run_card(position: int, text: str, card_name: str) -> Run:
    """The card's name goes to the outputs that have none of their own."""
    try:
        with in_field(card_field(position)):
            done = _run(text)
    except InputError as error:
        if error.place:
            before = text[: error.place[0]].split("\n")
            error.message = f"Line {len(before)}, column {len(before[-1]) + 1}: {error.message}"
        # Not as a limit: the window would offer to simulate, which needs the outputs that are out of reach.
        raise InputError(error.message, field=error.field, place=error.place) from None
    outputs = done.outputs
    if card_name:
        outputs = [
            each
            if each.is_named
            else replace(each, name=f"{card_name}, {each.name}" if outputs[1:] else card_name)
            for each in outputs
        ]
    return replace(done, outputs=outputs)


def with_depths(accuracy: str, outputs: Sequence[ProgramOutput]) -> str:
    """The accuracy line, led by any depth that cut an output."""
    depths = reporting.depths_text(cut for each in outputs for cut in each.output.cuts)
    rest = "exact for the program as written" if accuracy == "Exact" else accuracy[0].lower() + accuracy[1:]
    return f"Cut off by {depths}; {rest}" if depths else accuracy


def output_names(outputs: Sequence[ProgramOutput]) -> dict[str, str]:
    names: dict[str, list[str]] = {}
    for each in outputs:
        names.setdefault(outputs_field(each.card), []).append(" ".join(each.output.name.split()) or "Unnamed")
    return {field: "\n".join(listed) for field, listed in names.items()}


def listed_rolls(outputs: Sequence[ProgramOutput]) -> dict[str, str]:
    """For Send. A die written out could not say that it was cut off or rounded, so those stay behind."""
    fills: dict[str, str] = {}
    for output in (each.output for each in outputs):
        table = output.table
        if output.cuts or output.marks & Mark.ROUNDED or len(table) > _MOST_FACES_SENT:
            continue
        widest = max(table.total, *map(abs, table.weights))
        if len(table) * widest.bit_length() <= _MOST_BITS_SENT:
            fills |= listed_roll(output.name, table.reduced().ascending()) | fills
    return fills


def value_to_ask(outputs: Sequence[ProgramOutput], inputs: RollsInputs) -> str:
    """The middle of the first output, in place of a leftover value that lies outside them all."""
    asked = position_of(inputs.value)
    if not inputs.value_follows_program or not outputs or asked is None:
        return inputs.value
    tables = [each.result.table for each in outputs]
    results = [sorted(each for each in table.weights if isinstance(each, int)) for table in tables]
    if any(each[0] <= asked <= each[-1] for each in results):
        return inputs.value
    # "At least the lowest" and "at most the highest" are certain.
    uncertain = {">=": results[0][1:], "<=": results[0][:-1]}.get(inputs.test) or results[0]
    median = to_float(tables[0].quantile(Fraction(1, 2)))
    value = next((each for each in uncertain if each >= median), uncertain[-1])
    return str(value) if abs(value) <= _LARGEST_ASKED else inputs.value
