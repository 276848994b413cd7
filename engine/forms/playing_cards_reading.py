"""From formula text to the playing-cards view's controls."""

from __future__ import annotations

from functools import lru_cache

from engine.core.errors import InputError
from engine.forms.playing_cards import (
    MOST_COPIES,
    MOST_DRAWN,
    RANK_CHOICES,
    RANKS,
    SIGNS,
    SUIT_CHOICES,
    CardsForm,
    Condition,
    Kind,
    Word,
    match_text,
)
from engine.formula import syntax as s
from engine.formula.lines import parse, parse_expression


@lru_cache(maxsize=32)
def _tests(cards: str, is_small: bool) -> dict[s.Node, tuple[str, str]]:
    suits = ["any suit"] if is_small else list(SUIT_CHOICES)
    return {
        parse_expression(match_text(cards, rank, suit, is_small)): (rank, suit)
        for rank in RANK_CHOICES
        for suit in suits
    }


def read_form(text: str) -> CardsForm | None:
    """The controls that write this formula, give or take spacing; None if there are none."""
    try:
        lines = parse(text)
    except InputError:
        return None
    match lines:
        case [s.Definition("h", hand), s.Output(s.Call("P", (asked,)))] if "#" not in text:
            form = _read_hand(hand)
        case _:
            return None
    if form is None or not 1 <= form.drawn <= MOST_DRAWN or not 1 <= form.copies <= MOST_COPIES:
        return None
    conditions = [_read_condition(node, word, bool(form.small)) for word, node in _flattened(asked, "and")]
    form = form.with_conditions([each for each in conditions if each and each.number <= MOST_DRAWN])
    # The reading above is loose, so it counts only if it writes the same formula back.
    return form if len(form.conditions) == len(conditions) and parse(form.text()) == lines else None


def _read_hand(node: s.Node) -> CardsForm | None:
    match node:
        case s.Call("cards", (s.Numeral(int(drawn)),)):
            return CardsForm(drawn)
        case s.Call("repeat", (s.Numeral(int(drawn)), _)):
            return CardsForm(drawn, replace=True)
        case s.Call("draw", (s.Numeral(int(drawn)), s.Dice(_, s.Faces(faces)))) | s.Dice(
            s.Numeral(int(drawn)), s.Faces(faces)
        ):
            named = {face.value.value for face in faces if isinstance(face.value, s.Text)}
            weight = faces[0].weight
            copies = int(weight.value) if isinstance(weight, s.Numeral) else 1
            return CardsForm(drawn, isinstance(node, s.Dice), tuple(r for r in RANKS if r in named), copies)
    return None


def _flattened(node: s.Node, word: Word) -> list[tuple[Word, s.Node]]:
    if isinstance(node, s.Given):
        return _flattened(node.subject, word) + _flattened(node.condition, "given")
    if isinstance(node, s.Logic):
        first, *rest = node.parts
        return _flattened(first, word) + [each for part in rest for each in _flattened(part, node.operator)]
    return [(word, node)]


def _read_condition(node: s.Node, word: Word, is_small: bool) -> Condition | None:
    kind: Kind = "card is"
    match node:
        case s.Comparison((s.Call("count", (test,)), s.Numeral(int(number))), (sign,)):
            kind = next((each for each, spelled in SIGNS.items() if spelled == sign), kind)
            found = _tests("h", is_small).get(test)
            return Condition(kind, number, *found, word) if found else None
        case s.Comparison(operands, ("!=",)):
            kind, node = "card is not", s.Comparison(operands, ("==",))
        case s.Not(operand):
            kind, node = "card is not", operand
    for part in node.walk():
        match part:
            case s.Index(_, s.Numeral(int(place))) if place <= MOST_DRAWN:
                found = _tests(f"h[{place}]", is_small).get(node)
                return Condition(kind, place, *found, word) if found else None
    return None
