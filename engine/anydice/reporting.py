"""A program's outputs as results, with what the user should know about them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.anydice import rounding
from engine.anydice.running import Output, Run, run
from engine.anydice.state import Mark
from engine.anydice.trails import Cut
from engine.core.numbers import Ball
from engine.core.results import Accuracy, Report, TableResult
from engine.core.table import Table


class _Depth(NamedTuple):
    setting: str
    effect: str


_DEPTHS = {
    Mark.EXPLODE_DEPTH: _Depth("explode depth", "the last roll allowed does not explode"),
    Mark.FUNCTION_DEPTH: _Depth("maximum function depth", "deeper calls give no result"),
}
_MOST_NAMED = 3
_DEFECTS = {
    Mark.ASSIGNED_PARAMETER: "a function assigns to its parameter. Here each roll starts afresh; "
    "the site carries the change into later rolls",
    Mark.DIE_AT_MOST_SEQUENCE: "a die is compared with a sequence by <=, which the site gets wrong",
    Mark.EMPTY_DIE_AND_SEQUENCE: "the empty die is combined with a sequence, which the site does not sum",
    Mark.EMPTY_DIE_IN_BRANCH: "a function is given the empty die to roll. Here the other cases share "
    "that chance; the site can lose it",
    Mark.EMPTY_COUNT_OF_D0: "the empty die is the number of d0 to roll, which the site gets wrong",
    Mark.HUGE_NUMBER: "a number here is too large for the site, where it overflows",
}
_METHODS = {
    Mark.SUM: "Dice are added by writing each as a polynomial, with a term for each face, and multiplying.",
    Mark.RANDOM_COUNT: "A rolled number of dice puts the die's polynomial into that of the count.",
    Mark.RANKS: "The dice that are kept or picked are found face by face, without listing the rolls.",
    Mark.COUNT: "A count is the sum of what each die scores, so it is a power of one die's polynomial.",
    Mark.PAIRS: "Where two rolls meet, each pair of results has the product of their chances.",
    Mark.EXPLODE_DEPTH: "An exploding die adds a roll to its top face, as often as the depth allows.",
    Mark.EXPANDED: "A function that is given dice for a number or a sequence runs once for each case, "
    "and its results are mixed by the chances of those cases.",
    Mark.SUMMARISED: "Rolls that give the same answers to all that the function asks are one case.",
    Mark.RENORMALISED: "Cases with no result are left out, and the others are scaled up to make 100%.",
}


def calculate(text: str) -> Report:
    done = run(text)
    return Report([_with_its_cut(output) for output in done.outputs], notes_on(done))


def _with_its_cut(output: Output) -> TableResult:
    result = result_of(output)
    if output.cuts and result.accuracy is Accuracy.EXACT:
        return replace(result, accuracy=Accuracy.CUT_OFF, is_cut_as_asked=True)
    return result


def result_of(output: Output) -> TableResult:
    """For the depths that the program sets. They leave no chance out, so the fractions are its own."""
    if output.marks & Mark.ROUNDED and output.table:
        # As balls, the chances are never shown as fractions.
        table = rounding.rounded(output.table)
        weights = {outcome: Ball.between(each, each) for outcome, each in table.weights.items()}
        return TableResult(output.name, Table(weights), Accuracy.NUMERICAL)
    return TableResult(output.name, output.table, Accuracy.EXACT)


def method_of(output: Output) -> str:
    steps = [text for mark, text in _METHODS.items() if output.marks & mark]
    return " ".join(steps) or "The program gives these results and their chances directly."


def depths_text(cuts: Iterable[Cut]) -> str:
    """As in "the explode depth of 2"."""
    depths: dict[int, list[int]] = {}
    for cut in sorted(set(cuts)):
        depths.setdefault(cut.mark, []).append(cut.depth)
    return " and ".join(
        f"the {_DEPTHS[mark].setting} of {each[0]:,}" + (f" to {each[-1]:,}" if each[1:] else "")
        for mark, each in depths.items()
    )


def notes_on(done: Run) -> list[str]:
    cut: dict[int, list[Output]] = {}
    names: dict[tuple[str, str], list[str]] = {}
    for output in done.outputs:
        for mark in sorted({each.mark for each in output.cuts}):
            cut.setdefault(mark, []).append(output)
        for note in _notes(output):
            names.setdefault(note, []).append(output.name)
    notes = [_cut_note(mark, outputs) for mark, outputs in cut.items()]
    if unsaid := done.cuts_of_choices.difference(*(output.cuts for output in done.outputs)):
        depths = depths_text(unsaid)
        notes.append(f"Outputs may be missing: the value that left them out was cut off by {depths}.")
    return notes + [f"{before}{_listed(each)}{after}" for (before, after), each in names.items()]


def _cut_note(mark: int, outputs: Sequence[Output]) -> str:
    cuts = [cut for output in outputs for cut in output.cuts if cut.mark == mark]
    setting, effect = _DEPTHS[mark]
    names = _listed([output.name for output in outputs])
    return (
        f"{depths_text(cuts).capitalize()} cuts off {names}: {effect}. "
        f'For more, set "{setting}" to {max(10, 2 * max(cuts).depth)}.'
    )


def _notes(output: Output) -> list[tuple[str, str]]:
    """Each as the words before and after the names of the outputs that it is about."""
    notes = []
    if output.marks & Mark.ROUNDED:
        notes.append(
            (
                "Fractions grew too long to keep, so the chances behind ",
                f" were rounded to {rounding.PLACES:,} decimal places at each step. "
                f"A chance near 1e-{rounding.PLACES} only says that a result is possible, "
                "and a result conditioned on such a chance cannot be trusted.",
            )
        )
    if not output.table:
        notes.append(("There are no results for ", ": the value is an empty die or sequence."))
    defects = [text for mark, text in _DEFECTS.items() if output.marks & mark]
    return notes + [("The AnyDice site's answer may differ for ", f": {text}.") for text in defects]


def _listed(names: Sequence[str]) -> str:
    shown = ", ".join(names[:_MOST_NAMED])
    return shown if len(names) <= _MOST_NAMED else f"{shown} and {len(names) - _MOST_NAMED:,} more"
