"""Values of the right type that no control can produce, as in a file edited by hand.

Typed text is not judged here: half a formula must save and open, and its view says what is wrong with it.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator

from msgspec import Struct

from engine.core import limits
from engine.core.family_forms import FORMS
from engine.workbook.data import FORMULA, DataSet, ModelInputs
from engine.workbook.deck import DeckSheet, Rules
from engine.workbook.deck_tools import AdviceInputs, PinnedBuild
from engine.workbook.dice_events import MOST_EVENTS, EventsInputs
from engine.workbook.dice_rolls import RollCard, RollsInputs
from engine.workbook.dice_tools import ORDINARY_SIDES, FindInputs
from engine.workbook.experiments import MeansInputs, SamplesInputs
from engine.workbook.explore import MOST_OVERLAYS, OWN_BOUNDS, ExploreInputs, SetAside

LARGEST_WHOLE = 1_000_000_000
LONGEST_TEXT = 1_000_000
LONGEST_LIST = 200
"""Most entries get controls of their own, so a far longer list would freeze the window."""
NOTATIONS = ("standard", "anydice", "roll20", "foundry", "avrae")

_Field = tuple[type, str]
_LENGTHS: dict[_Field, tuple[int, int]] = {
    (RollsInputs, "cards"): (1, 50),
    (EventsInputs, "events"): (1, MOST_EVENTS),
    (DeckSheet, "rows"): (0, 2 * limits.DECK_SIZE),
    (DeckSheet, "goals"): (0, 50),
    (Rules, "keep"): (0, 50),
    (DeckSheet, "play_order"): (0, 2 * limits.DECK_SIZE),
    (PinnedBuild, "cards"): (0, 2 * limits.DECK_SIZE),
    (AdviceInputs, "picked"): (0, 2 * limits.DECK_SIZE),
    (ExploreInputs, "overlays"): (0, MOST_OVERLAYS),
    (DataSet, "pages"): (1, 10_000),
}
_LARGEST: dict[_Field, int] = {(Rules, "first_turn_draws"): 99, (Rules, "second_hand_bonus"): 99}
_CHOICES: dict[_Field, Collection[object]] = {
    (RollCard, "notation"): NOTATIONS,
    (FindInputs, "sides"): ORDINARY_SIDES,
    (ExploreInputs, "family"): (*FORMS, *OWN_BOUNDS),
    (SetAside, "family"): (*FORMS, *OWN_BOUNDS),
    (ModelInputs, "family"): (*FORMS, FORMULA),
    (SamplesInputs, "family"): FORMS,
    (MeansInputs, "family"): FORMS,
}


def first_fault(inputs: Struct) -> str:
    """What is wrong and where, or nothing."""
    return next(_faults_of_struct(inputs, ""), "")


def _faults_of_struct(inputs: Struct, prefix: str) -> Iterator[str]:
    for name in inputs.__struct_fields__:
        yield from _faults(getattr(inputs, name), (type(inputs), name), f"{prefix}{name}")
    match inputs:
        case RollsInputs(contest=(first, second)) if max(first, second) >= len(inputs.cards):
            yield f"{prefix}contest names a roll that is not there"
        case DeckSheet(hand=hand) if hand.strip().isdecimal() and float(hand.strip()) > limits.DECK_SIZE:
            # The window lists every size that a mulligan can leave.
            yield f"{prefix}hand exceeds the limit of {limits.DECK_SIZE:,} cards"
        case ExploreInputs() | SetAside() if inputs.family in FORMS:
            if len(inputs.parameters) != (wanted := len(FORMS[inputs.family].parameters)):
                yield f"{prefix}parameters must have {wanted} for the {inputs.family} family"


def _faults(value: object, field: _Field, place: str) -> Iterator[str]:
    if isinstance(value, Struct):
        yield from _faults_of_struct(value, f"{place}.")
    elif isinstance(value, tuple):
        fewest, most = _LENGTHS.get(field, (0, LONGEST_LIST))
        if not fewest <= len(value) <= most:
            yield f"{place} has {len(value):,} entries, and must have from {fewest} to {most:,}"
        for position, each in enumerate(value):
            yield from _faults(each, field, f"{place}[{position}]")
    elif field in _CHOICES and value not in _CHOICES[field]:
        yield f"{place} is none of {', '.join(map(str, _CHOICES[field]))}"
    elif isinstance(value, str) and len(value) > LONGEST_TEXT:
        yield f"{place} exceeds the limit of {LONGEST_TEXT:,} characters"
    elif isinstance(value, int) and not 0 <= value <= (largest := _LARGEST.get(field, LARGEST_WHOLE)):
        yield f"{place} must be from 0 to {largest:,}"
