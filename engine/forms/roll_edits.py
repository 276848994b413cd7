"""A change made with the roll controls, written into the typed text so that the rest stays as it is."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from engine.forms.roll_reading import read_roll
from engine.forms.rolls import Roll, Term, dice_text, term_text, write_roll
from engine.formula import syntax as s
from engine.formula.lines import parse_expression


@dataclass(eq=False)
class _Piece:
    """One thing that is added or taken away."""

    lead: str
    """Its sign, with the spaces around it."""
    text: str
    dice: tuple[int, int] | None = None
    """Where its dice stand in `text`. A plain number has none."""


def rewritten(text: str, roll: Roll) -> str:
    """Text for the roll that differs from `text` only where the rolls do."""
    afresh, before = write_roll(roll), read_roll(text)
    if before is None:
        return afresh
    pieces = _pieces(text)
    _change_terms(pieces, before.terms, roll.terms)
    if roll.modifier != before.modifier:
        _change_modifier(pieces, roll.modifier)
    first, *rest = pieces
    edited = first.lead.replace("+", "").strip() + first.text + "".join(p.lead + p.text for p in rest)
    # Brackets or doubled signs could give the spliced text another meaning.
    return edited if read_roll(edited) == roll else afresh


def _pieces(text: str) -> list[_Piece]:
    tree, pieces, reached = parse_expression(text), list[_Piece](), 0
    for part in tree.parts if isinstance(tree, s.Sum) else (tree,):
        start, end = (part.operand if isinstance(part, s.Negative) else part).place
        dice = next((node.place for node in part.walk() if isinstance(node, s.Dice)), None)
        pieces.append(
            _Piece(text[reached:start], text[start:end], dice and (dice[0] - start, dice[1] - start))
        )
        reached = end
    return pieces


def _lead(negative: bool) -> str:
    return " - " if negative else " + "


def _change_terms(pieces: list[_Piece], before: tuple[Term, ...], after: tuple[Term, ...]) -> None:
    rolled, terms = [piece for piece in pieces if piece.dice], list(before)
    while len(terms) > len(after):
        gone = next((at for at, term in enumerate(after) if term != terms[at]), len(after))
        pieces.remove(rolled.pop(gone))
        del terms[gone]
    for piece, old, new in zip(rolled, terms, after, strict=False):
        _change_term(piece, old, new)
    end = pieces.index(rolled[-1]) + 1
    added = after[len(terms) :]
    pieces[end:end] = [_Piece(_lead(term.negative), term_text(term), (0, 0)) for term in added]


def _change_term(piece: _Piece, old: Term, new: Term) -> None:
    assert piece.dice
    start, end = piece.dice
    dice = piece.text[start:end]
    if new.die != old.die or (new.count != old.count and new.die == "coin"):
        dice = dice_text(new)
    elif new.count != old.count:
        dice = re.sub("^[0-9]*", "" if new.count == 1 else str(new.count), dice)
    if replace(old, count=new.count, die=new.die, negative=new.negative) == new:
        piece.text = piece.text[:start] + dice + piece.text[end:]
    else:
        piece.text = term_text(new, dice)
    if new.negative != old.negative:
        piece.lead = _lead(new.negative)


def _change_modifier(pieces: list[_Piece], modifier: int) -> None:
    """The control shows the sum of the plain numbers, so its value takes the place of them all."""
    numbers = [piece for piece in pieces if piece.dice is None]
    if len(numbers) == 1 and modifier and numbers[0] is not pieces[0]:
        numbers[0].lead = re.sub(r"\S(.*\S)?", "-" if modifier < 0 else "+", numbers[0].lead)
        numbers[0].text = str(abs(modifier))
        return
    pieces[:] = [piece for piece in pieces if piece.dice]
    if modifier:
        pieces.append(_Piece(_lead(modifier < 0), str(abs(modifier))))
