"""Asks a tab's question as the window does."""

from __future__ import annotations

import re
from collections.abc import Generator
from functools import partial

from msgspec.structs import replace

from engine.cli.sheets.figures import result_of
from engine.cli.sheets.in_full import results_in_full
from engine.core.formatting import FULL_DIGITS
from engine.core.results import Report, Result, ValueResult
from engine.display import Answer
from engine.workbook import Sheet
from engine.worker.digits import Check, with_digits
from engine.worker.jobs import KINDS

_MANY_DIGITS = re.compile(r"\d{12}")


def report_on(sheet: Sheet) -> Report:
    """The view's figures, headline first. Those that the engine has in full are given in full."""
    answer = _answer(sheet, FULL_DIGITS)
    figures = answer.figures
    if any(_MANY_DIGITS.search(figure.label) for figure in figures):
        # A label that holds a number must read as it does in the window.
        usual = _answer(sheet, None).figures
        figures = tuple(replace(each, label=other.label) for each, other in zip(figures, usual, strict=True))
    rest, report = results_in_full(sheet), Report()
    for figure in figures:
        report.results.append(_take(rest, figure.label) or result_of(figure, answer.accuracy))
    report.results += rest
    for note in (answer.accuracy if answer.accuracy != "Exact" else "", answer.assumptions, *answer.notes):
        if note:
            report.note(note)
    return report


def _take(results: list[Result], label: str) -> Result | None:
    """The names that the other commands use are in small letters."""
    for name in (label, label.lower()):
        for position, result in enumerate(results):
            if result.name == name and isinstance(result, ValueResult):
                return results.pop(position)
    return None


def _answer(sheet: Sheet, digits: int | None) -> Answer:
    answer = with_digits(digits, partial(_ask, sheet))
    assert isinstance(answer, Answer)
    return answer


def _ask(sheet: Sheet, checked: Check) -> object:
    reply = KINDS[type(sheet)].load()(sheet)
    if not isinstance(reply, Generator):
        return checked(reply)
    for step in reply:
        # All that a deck's goals have left to do after their working is the plot, which can be slow.
        if sheet.view == "deck" and step.working:
            break
    return checked(step)
