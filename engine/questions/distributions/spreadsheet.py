"""The spreadsheet formula that gives the same answer as a question about a named family."""

from __future__ import annotations

import re
from collections.abc import Sequence
from string import Template

from engine.core import formatting
from engine.core.family_forms.declaring import RampedWait, Spreadsheet
from engine.core.numbers import Ball, Number, ceil, floor
from engine.display import Step
from engine.families.discrete import DiscreteLaw
from engine.questions.distributions.subject import Subject

Run = tuple[int, int | None]
"""The first and last of some consecutive values."""

_MOST_TERMS = 12
_NEEDS_ARRAYS = "SEQUENCE needs dynamic arrays, and the Formula view does not read it"


def point_step(subject: Subject, x: Number) -> Step:
    return _step(_filled(subject, _sheet(subject).point, x))


def inverse(subject: Subject, level: Number) -> str:
    return "=" + _filled(subject, _sheet(subject).inverse, level)


def areas_step(subject: Subject, parts: Sequence[tuple[Number | None, Number | None]]) -> Step:
    """An end is None where it cuts nothing off."""
    return _step(" + ".join(_difference(subject, low, high) for low, high in parts))


def runs_step(subject: Subject, inside: Sequence[Run], outside: Sequence[Run]) -> Step:
    law, form = subject.law, subject.form
    assert isinstance(law, DiscreteLaw) and form

    def ends(first: int, last: int | None) -> tuple[int | None, int | None]:
        return None if first == law.first else first - 1, None if last == law.last else last

    if isinstance(form.sheet, RampedWait):
        return _step(" + ".join(_wait_between(subject, form.sheet, *ends(*run)) for run in inside))
    sheet = _sheet(subject)
    if sheet.uses_arrays:
        for runs, whole in ((inside, "{}"), (outside, "1 - ({})")):
            if sum((last or 0) - first + 1 for first, last in runs) <= _MOST_TERMS:
                values = (k for first, last in runs for k in range(first, (last or 0) + 1))
                return _step(whole.format(" + ".join(_filled(subject, sheet.point, k) for k in values)))
    cells = (
        _filled(subject, sheet.point, first) if first == last else _difference(subject, *ends(first, last))
        for first, last in inside
    )
    return _step(" + ".join(cells), _NEEDS_ARRAYS if sheet.uses_arrays else "")


def _wait_between(subject: Subject, wait: RampedWait, low: int | None, high: int | None) -> str:
    def still_waiting(pulls: int) -> str:
        ramped = pulls - floor(subject.parameter("ramp_from")) + 1
        if not subject.parameter("step") or ramped <= 0:
            return _filled(subject, wait.before_ramp, pulls)
        before = _filled(subject, wait.before_ramp, pulls - ramped)
        return f"{before}*{_filled(subject, wait.on_ramp, ramped)}"

    start = "1" if low is None else still_waiting(low)
    return start if high is None else f"{start} - {still_waiting(high)}"


def _step(formula: str, note: str = "") -> Step:
    return Step(f"In a spreadsheet ({note}):" if note else "In a spreadsheet:", code=f"={formula}")


def _sheet(subject: Subject) -> Spreadsheet:
    sheet = subject.form and subject.form.sheet
    assert isinstance(sheet, Spreadsheet)
    has_fraction = any(floor(each) != ceil(each) for each in map(subject.parameter, sheet.rounded))
    return sheet.for_fractions if sheet.for_fractions and has_fraction else sheet


def _difference(subject: Subject, low: Number | None, high: Number | None) -> str:
    template = _sheet(subject).cumulative
    upper = "1" if high is None else _filled(subject, template, high)
    return upper if low is None else f"{upper} - {_filled(subject, template, low)}"


def _filled(subject: Subject, template: str, x: Number) -> str:
    assert subject.form
    names = [parameter.name for parameter in subject.form.parameters]
    texts = dict(zip([*names, "x"], map(_cell, (*subject.parameters, x)), strict=True))
    enclosed = {
        f"{name}_": text if re.fullmatch(r"[\d.]+", text) else f"({text})" for name, text in texts.items()
    }
    return Template(template).substitute(texts | enclosed)


def _cell(value: Number) -> str:
    is_short = not isinstance(value, Ball) and formatting.short_fraction(value, 24)
    return formatting.plain(value) if is_short else formatting.decimal(value, 15)
