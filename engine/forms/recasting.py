"""What else must change when a card becomes another kind of roll."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.signs import COMPARISONS
from engine.forms.faces import MOST_FACES, Value, faces_of, symbols_on, weight_of
from engine.forms.numbers import position_of
from engine.forms.roll_reading import read_roll
from engine.forms.rolls import SYMBOL, Roll, Term, Trigger
from engine.workbook.dice_rolls import RollsInputs


class Reach(NamedTuple):
    """No result lies outside `low` to `high`. `middle` is only near the mean, and never part of an answer."""

    low: float
    middle: float
    high: float


def after_recasting(inputs: RollsInputs, position: int) -> RollsInputs:
    """Without a sample name on the card at `position`, and asking about a value that some roll can give."""
    cards = list(inputs.cards)
    card = cards[position]
    if card.has_sample_name and not any(card.name.lower() in each.text.lower() for each in cards):
        cards[position] = replace(card, name="", has_sample_name=False)
    return replace(inputs, cards=tuple(cards), value=_value_to_ask(inputs, position))


def _value_to_ask(inputs: RollsInputs, position: int) -> str:
    rolls = [read_roll(card.text) if card.notation == "standard" else None for card in inputs.cards]
    reaches = [reach for roll in rolls if roll and (reach := reach_of(roll))]
    asked = position_of(inputs.value)
    if asked is None or len(reaches) < len(rolls) or any(each.low <= asked <= each.high for each in reaches):
        return inputs.value
    low, middle, high = reaches[position]
    value = math.floor(middle + 0.5)
    # "At least the lowest" and "at most the highest" are certain.
    if low < high and (inputs.test, value) in ((">=", low), ("<=", high)):
        value += 1 if inputs.test == ">=" else -1
    return str(value)


def reach_of(roll: Roll) -> Reach | None:
    """None for a roll that gives text."""
    low = middle = high = float(roll.modifier)
    for term in roll.terms:
        reach = _term_reach(term)
        if reach is None:
            return None
        if term.negative:
            reach = Reach(-reach.high, -reach.middle, -reach.low)
        low, middle, high = low + reach.low, middle + reach.middle, high + reach.high
    return Reach(low, middle, high)


def _term_reach(term: Term) -> Reach | None:
    faces = _weighted_faces(term)
    total = sum(weight for _, weight in faces)
    if not total or (symbols_on(term.die) and not term.success):
        return None
    scores = [(_score(term, face), weight) for face, weight in faces]
    low, high = min(score for score, _ in scores), max(score for score, _ in scores)
    if term.success:
        low, high = -bool(term.failure), max(high, 1)
    dice = term.count
    if keep := term.keep:
        dice = min(dice, keep.dice) if keep.kind in ("kh", "kl") else max(0, dice - keep.dice)
    middle = dice * float(sum(score * weight for score, weight in scores) / total)
    if term.explode:
        return Reach(dice * low if low > 0 else -math.inf, middle, math.inf)
    return Reach(dice * low, middle, dice * high)


def _weighted_faces(term: Term) -> list[tuple[Value, Fraction]]:
    """Of a die with very many sides, an even spread from the first to the last."""
    if isinstance(term.die, int):
        spread = {*range(1, term.die, max(1, term.die // MOST_FACES)), term.die}
        return [(face, Fraction(1)) for face in spread]
    return [(face.value, weight_of(face.weight) or Fraction(0)) for face in faces_of(term.die)]


def _score(term: Term, face: Value) -> int:
    if isinstance(face, int):
        face = face if term.least is None else max(face, term.least)
        face = face if term.most is None else min(face, term.most)
        if not term.success:
            return face
    return _hits(face, term.success) - _hits(face, term.failure)


def _hits(face: Value, trigger: Trigger | None) -> int:
    if trigger is None:
        return 0
    if trigger.comparison == SYMBOL:
        return str(face).split().count(str(trigger.value))
    return int(COMPARISONS[trigger.comparison](face, trigger.value))
