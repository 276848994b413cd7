"""The Events view: the chance of each event on one roll, and how the events stand to each other."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.formatting import percent, plain
from engine.core.numbers import to_float
from engine.core.results import ValueResult
from engine.display import Answer, Chart, Figure, Grid, Series, Step
from engine.forms.events import ROLL, check_event
from engine.forms.roll_reading import read_roll
from engine.formula import syntax as s
from engine.formula.session import Session
from engine.questions import latex, showing
from engine.questions.dice.outcomes import Outcomes, Truths
from engine.questions.dice.pair import Pair, chance_of, is_possible, verdict, verdict_figure
from engine.questions.dice.texts import Texts
from engine.questions.dice.ways import way_text
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_events import MOST_EVENTS, event_field, event_letter

_MOST_BARS = 240
_MOST_SERIES = 5
_LARGEST_ON_AXIS = 2**50
"""Floats cannot place larger outcomes one apart, so those get named bars."""
_LONGEST_REASON = 32


@dataclass(frozen=True)
class _Event:
    position: int
    text: str
    condition: s.Node
    chance: ValueResult

    @property
    def letter(self) -> str:
        return event_letter(self.position)


@dataclass(frozen=True)
class _Finding:
    """An overlap or a gap."""

    name: str
    where: str
    chance: ValueResult

    @property
    def briefly(self) -> str:
        """Its rolls, or their share if they are too many for a sentence."""
        if len(self.where) <= _LONGEST_REASON:
            return self.where
        return f"{percent(chance_of(self.chance))} of rolls"


def answer(sheet: DiceSheet) -> Answer:
    inputs, texts = sheet.events, Texts()
    if not 0 < len(inputs.events) <= MOST_EVENTS:
        raise InputError(f"List from 1 to {MOST_EVENTS} events.", field="roll")
    roll = expression_of(texts, inputs.roll, "roll", "a roll, such as 2d6")
    with texts.blame("roll"):
        session = Session([s.Definition(ROLL, roll)])
    events = [_event(texts, session, roll, position, text) for position, text in enumerate(inputs.events)]
    outright = [event for event in events if not isinstance(event.condition, s.Given)]
    outcomes = Outcomes(session, read_roll(inputs.roll), [event.condition for event in outright])
    figures = [showing.result_figure(event.chance, event.position) for event in events]
    with texts.blame("roll"):
        steps = [_event_step(session, event, outright, outcomes) for event in events]
        overlaps, gap = _findings(session, outright, outcomes) if len(outright) > 1 else ([], None)
        pair = _pair(session, outright, inputs.pair)
        chart = _spread_chart(outright, outcomes) if outright == events else None
    findings = [*overlaps, gap] if gap else []
    listed = [*figures, *(pair.figures() if pair else ())]
    if gap:
        figures += _list_figures(overlaps, gap)
        steps += _list_steps(overlaps, gap)
    notes = [
        f"{event.letter} has a given of its own, so it is left out of the comparisons."
        for event in events
        if event not in outright and len(events) > 1
    ]
    chances = [each.chance for each in events] + [each.chance for each in findings]
    return Answer(
        (*figures, *(pair.figures() if pair else ())),
        showing.accuracy_text(*chances, *(pair.chances if pair else ())),
        chart or _chances_chart(events),
        _table(events, findings),
        Grid(("", "Value", "Also"), tuple((f.label, f.text, "   ".join(f.also)) for f in listed), (0, 2)),
        (*steps, *(pair.steps() if pair else ())),
        (*session.notes, *notes),
    )


def expression_of(texts: Texts, text: str, field: str, wanted: str) -> s.Node:
    lines = texts.parse(text, field)
    line = lines[0] if len(lines) == 1 else None
    if isinstance(line, s.Definition) and line.name == ROLL and field != "roll":
        # Here `roll = 7` can only be a comparison.
        lines = texts.parse(f"({text}\n)", field, lambda place: (max(0, place[0] - 1), place[1] - 1))
        line = lines[0]
    if not isinstance(line, s.Output) or line.loops:
        raise InputError(f"This needs one line with {wanted}.", field=field)
    return line.expression


def _event(texts: Texts, session: Session, roll: s.Node, position: int, text: str) -> _Event:
    condition = expression_of(texts, text, event_field(position), "a condition, such as roll >= 10")
    with texts.blame(event_field(position)):
        check_event(roll, condition)
        chance = session.chance(condition, f"P({event_letter(position)})")
    return _Event(position, " ".join(text.split()), condition, chance)


def _event_step(session: Session, event: _Event, outright: list[_Event], outcomes: Outcomes) -> Step:
    opening, value = f"{event.letter} is {event.text}.", chance_of(event.chance)
    if isinstance(given := event.condition, s.Given):
        both = chance_of(session.chance(s.Logic("and", (given.subject, given.condition))))
        division = rf"{latex.number(both)} \div {latex.number(chance_of(session.chance(given.condition)))}"
        text = f"{opening} Divide the chance of both parts by that of the given part."
        return Step(text, f"P({event.letter}) = {division} = {latex.chance(value)}")
    column = outright.index(event)
    where = "It never happens." if not value else ""
    if is_possible(event.chance) and (outcomes.by_total or outcomes.by_dice):
        where = f"It happens on {outcomes.name(_all_of(column))}."
    share = outcomes.share(_all_of(column), value)
    return Step(f"{opening} {where}".strip(), f"P({event.letter}) = {share}{latex.chance(value)}")


def _findings(session: Session, events: list[_Event], outcomes: Outcomes) -> tuple[list[_Finding], _Finding]:
    """What each two events share, and what none covers."""
    overlaps = []
    for (i, one), (j, other) in combinations(enumerate(events), 2):
        both = session.chance(s.Logic("and", (one.condition, other.condition)))
        where = outcomes.name(_all_of(i, j)) if is_possible(both) else ""
        overlaps.append(_Finding(f"{one.letter} and {other.letter}", where, both))
    neither = session.chance(s.Not(s.Logic("or", tuple(event.condition for event in events))))
    where = outcomes.name(lambda truths: not any(truths)) if is_possible(neither) else ""
    return overlaps, _Finding("None of them", where, neither)


def _all_of(*columns: int) -> Callable[[Truths], bool]:
    return lambda truths: all(truths[column] for column in columns)


def _list_figures(overlaps: Sequence[_Finding], gap: _Finding) -> list[Figure]:
    shared = [overlap for overlap in overlaps if overlap.where]
    together = f"{overlaps[0].name} never happen together" if len(overlaps) == 1 else "no two happen together"
    if shared:
        together = f"{shared[0].name} both happen on {shared[0].briefly}"
    if len(shared) > 1:
        together = f"{len(shared)} pairs can happen together; {together}"
    covered = "at least one of the events happens on every roll"
    if gap.where:
        covered = f"none of the events happens on {gap.briefly}"
    exclusive = verdict(not shared, [overlap.chance for overlap in overlaps])
    return [
        verdict_figure("Exclusive", "mutually exclusive", exclusive, together),
        verdict_figure("Exhaustive", "exhaustive", verdict(not gap.where, [gap.chance]), covered),
    ]


def _list_steps(overlaps: Sequence[_Finding], gap: _Finding) -> list[Step]:
    shared = [f"{overlap.name} both happen on {overlap.where}." for overlap in overlaps if overlap.where]
    exclusive = " ".join(shared) or "No two of them were found together."
    exhaustive = f"None of them happens on {gap.where}." if gap.where else "No roll was found outside them."
    return [
        Step(f"Events are exclusive if no two can happen together. {exclusive}"),
        Step(f"Events are exhaustive if one of them must happen. {exhaustive}"),
    ]


def _pair(session: Session, events: Sequence[_Event], positions: tuple[int, int]) -> Pair | None:
    chosen = [event for position in positions for event in events if event.position == position]
    if len(chosen) < 2 or positions[0] == positions[1]:
        return None
    one, other = chosen
    return Pair(session, (one.letter, one.condition), (other.letter, other.condition))


def _table(events: Sequence[_Event], findings: Sequence[_Finding]) -> Grid:
    entries = [(event.letter, event.chance, event.text) for event in events]
    entries += [(each.name, each.chance, f"on {each.where}") for each in findings if each.where]
    figures = [(name, showing.result_figure(chance), about) for name, chance, about in entries]
    rows = tuple((name, figure.text, "".join(figure.also[:1]), about) for name, figure, about in figures)
    return Grid(("Event", "Chance", "Fraction", "When"), rows, text_columns=(0, 3))


def _spread_chart(events: Sequence[_Event], outcomes: Outcomes) -> Chart | None:
    """Each outcome's chance, once for each event, and solid as far as the event takes it."""
    cases = outcomes.by_total or outcomes.by_dice
    found = list(dict.fromkeys(case.outcome for case in cases))
    numeric = all(isinstance(outcome, int) and abs(outcome) < _LARGEST_ON_AXIS for outcome in found)
    if not found or len(events) > _MOST_SERIES or len(found) > (_MOST_BARS // len(events) if numeric else 16):
        return None
    names = [way_text(outcome) if isinstance(outcome, tuple) else plain(outcome) for outcome in found]
    xs = tuple(map(float, found if numeric else range(len(found))))
    grouped = [[case for case in cases if case.outcome == outcome] for outcome in found]
    heights = tuple(to_float(sum(case.chance for case in group)) for group in grouped)
    series = []
    for column, event in enumerate(events):
        parts = [sum(case.chance for case in group if case.truths[column]) for group in grouped]
        readings = (
            f"{name} and {event.letter}: {showing.chance_text(part)}"
            for name, part in zip(names, parts, strict=True)
        )
        bars = Series(event.letter, "bars", xs, heights, event.position, shaded=tuple(map(to_float, parts)))
        series.append(replace(bars, readings=tuple(readings)))
    label = f"{'Total' if numeric else 'Roll'} (solid where the event happens)"
    return Chart(label, "Chance", tuple(series), whole_x=True, categories=() if numeric else tuple(names))


def _chances_chart(events: Sequence[_Event]) -> Chart:
    values = [chance_of(event.chance) for event in events]
    bars = Series(
        "",
        "bars",
        tuple(float(event.position) for event in events),
        tuple(map(to_float, values)),
        readings=tuple(
            f"{event.letter}: {showing.chance_text(value)}"
            for event, value in zip(events, values, strict=True)
        ),
    )
    return Chart("Event", "Chance", (bars,), whole_x=True, categories=tuple(event.letter for event in events))
