"""A distribution with all that can be said of it, and the reading of one from formula text."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import lru_cache

from engine.core import formatting
from engine.core.errors import InputError, in_field
from engine.core.family_forms import FamilyForm
from engine.core.numbers import Number, working_bits
from engine.core.odds import odds_as_fraction
from engine.core.results import Accuracy
from engine.core.table import Table
from engine.display import Figure, Step
from engine.families.catalog import FAMILIES
from engine.families.combined import Mixture
from engine.families.law import Law
from engine.formula import syntax as s
from engine.formula.lines import parse
from engine.formula.session import Session, number
from engine.questions.distributions.listed import ListedLaw


@dataclass(frozen=True)
class Subject:
    law: Law
    name: str
    text: str
    """Formula text whose last line is this distribution."""
    form: FamilyForm | None = None
    parameters: tuple[Number, ...] = ()
    steps: tuple[Step, ...] = ()
    """How it was arrived at."""
    figures: tuple[Figure, ...] = ()
    notes: tuple[str, ...] = ()
    fills: dict[str, str] = field(default_factory=dict)
    accuracy: Accuracy = Accuracy.EXACT

    def parameter(self, name: str) -> Number:
        assert self.form
        return self.parameters[[each.name for each in self.form.parameters].index(name)]


def named(family: str, parameters: tuple[Number, ...]) -> Subject:
    form = FAMILIES[family].form
    name = form.call(tuple(map(formatting.plain, parameters)))
    text = form.call(
        tuple(formatting.short_fraction(each, 60) or formatting.full(each) for each in parameters)
    )
    return Subject(FAMILIES[family].make(*parameters), name, text, form, parameters)


def is_smooth(law: Law) -> bool:
    """Whether no single value has a chance of its own."""
    has_steps = isinstance(law, Mixture) and any(isinstance(part, Table) for _, part in law.parts)
    return law.continuous and not has_steps


def read_number(text: str, field: str) -> Number:
    with in_field(field):
        if not text.strip():
            raise InputError("Type a number, such as 3, 1/6 or 35%.")
        return number(odds_as_fraction(text))


def read_share(text: str, field: str) -> Number:
    share = read_number(text, field)
    if not 0 < share < 1:
        advice = f" Did you mean {formatting.plain(share)}%?" if 1 < share < 100 else ""
        raise InputError(f"The probability must be above 0 and below 1.{advice}", field=field)
    return share


def last_output(text: str) -> tuple[list[s.Line], s.Output]:
    lines = parse(text)
    if not lines or not isinstance(last := lines[-1], s.Output):
        raise InputError("End with a line that is a roll or a distribution, such as 2d6 + 3 or poisson(4).")
    if last.loops:
        raise InputError("A for gives several distributions. Write one here.", place=last.place)
    return lines, last


def from_text(text: str) -> Subject:
    return _from_text(text, working_bits())


@lru_cache(maxsize=8)
def _from_text(text: str, _bits: int) -> Subject:
    lines, last = last_output(text)
    session = Session(lines)
    law = session.law(last.expression)
    if isinstance(law, Table):
        law = ListedLaw(law)
    assert isinstance(law, Law)
    subject = Subject(law, last.label or last.text, text, notes=tuple(session.notes))
    # A table of an endless roll that had to be cut off has rows that are not sure.
    if isinstance(law, ListedLaw) and law.listing.spans:
        return replace(subject, accuracy=session.result(last.expression).accuracy)
    return subject
