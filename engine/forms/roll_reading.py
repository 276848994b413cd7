"""From formula text to a roll that the builder's controls can show."""

from __future__ import annotations

from dataclasses import replace

from engine.core.errors import InputError
from engine.forms.faces import (
    Die,
    Unshowable,
    read_faces,
    symbols_on,
    value_of,
    whole,
)
from engine.forms.rolls import MOST_TERMS, SYMBOL, Explode, Keep, Reroll, Roll, Term, Trigger
from engine.formula import syntax as s
from engine.formula.lines import parse, parse_expression


def read_roll(text: str) -> Roll | None:
    """None if the controls cannot show all of the text, a comment included."""
    try:
        tree = parse_expression(text)
    except InputError:
        return None
    quoted = [node.value for node in tree.walk() if isinstance(node, s.Text)]
    if text.count("#") > "".join(quoted).count("#") or "\n" in text.strip():
        return None
    return roll_from(tree, text)


def roll_from(tree: s.Node, text: str) -> Roll | None:
    """The roll that a tree describes. Its places must point into `text`."""
    parts, signs = (tree.parts, tree.signs) if isinstance(tree, s.Sum) else ((tree,), ("+",))
    terms, modifier = list[Term](), 0
    try:
        for part, sign in zip(parts, signs, strict=True):
            negative = (sign == "-") != isinstance(part, s.Negative)
            part = part.operand if isinstance(part, s.Negative) else part
            if isinstance(part, s.Numeral):
                modifier += -whole(part) if negative else whole(part)
            else:
                terms.append(replace(_read_term(part, text), negative=negative))
        whole(s.Numeral(modifier))
    except Unshowable:
        return None
    return Roll(tuple(terms), modifier) if 0 < len(terms) <= MOST_TERMS else None


def _read_term(node: s.Node, text: str) -> Term:
    match node:
        case s.Call(name, (s.Comparison((pool, value), (sign,)),)) if (
            name.lower() == "count" and sign != "!="
        ):
            success = Trigger(sign, value_of(value))
        case s.Call(name, (pool, s.Text(symbol))) if name.lower() == "symbols":
            success = Trigger(SYMBOL, symbol)
        case _:
            return _checked(_read_pool(node, text))
    term = _read_pool(pool, text)
    if term.success:
        raise Unshowable
    return _checked(replace(term, success=success))


def _checked(term: Term) -> Term:
    """Symbols can only be counted, and numbers only compared with numbers."""
    symbols = symbols_on(term.die)
    if symbols and (term.failure or not term.is_plain):
        raise Unshowable
    if term.success and isinstance(term.success.value, str) != bool(symbols):
        raise Unshowable
    if symbols and term.success and term.success.comparison not in ("==", SYMBOL):
        raise Unshowable
    return term


def _read_pool(node: s.Node, text: str) -> Term:
    dice, waiting = (node.pool, list(node.modifiers)) if isinstance(node, s.Modified) else (node, [])
    if not isinstance(dice, s.Dice):
        raise Unshowable

    def take(*kinds: str) -> s.Modifier | None:
        return waiting.pop(0) if waiting and waiting[0].kind in kinds else None

    term = Term(whole(dice.count, least=0), _read_die(dice.die, text))
    if found := take("ro", "rr"):
        cap = take("upto") if found.kind == "ro" else None
        term = replace(
            term, reroll=Reroll(found.kind, _trigger(found), whole(cap.operand, 1) if cap else None)
        )
    if found := take("!", "!!", "!p", "!o"):
        term = replace(term, explode=Explode(found.kind, _trigger(found) if found.operand else None))
    if found := take("min"):
        term = replace(term, least=whole(found.operand))
    if found := take("max"):
        term = replace(term, most=whole(found.operand))
    if found := take("kh", "kl", "dh", "dl"):
        term = replace(term, keep=Keep(found.kind, whole(found.operand, least=0)))
    if found := take("cs"):
        failure = take("df")
        term = replace(term, success=_trigger(found), failure=_trigger(failure) if failure else None)
    if waiting:
        raise Unshowable
    return term


def _read_die(node: s.Node, text: str) -> Die:
    if isinstance(node, s.Faces):
        return read_faces(node, text)
    if isinstance(node, s.Coin):
        return "coin"
    return "fate" if isinstance(node, s.Fate) else whole(node, least=1)


def _trigger(modifier: s.Modifier) -> Trigger:
    return Trigger(modifier.comparison, whole(modifier.operand))


def parses(text: str) -> bool:
    """Whether the text says something, as half-typed text does not."""
    try:
        return bool(parse(text))
    except InputError:
        return False


def symbols_rolled(text: str) -> tuple[str, ...]:
    """The text faces that the dice of this roll can show."""
    roll = read_roll(text)
    return symbols_on(roll.terms[0].die) if roll and not roll.terms[0].success else ()
