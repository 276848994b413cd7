"""A roll as the builder's controls show it, and its formula text."""

from __future__ import annotations

from dataclasses import dataclass, replace

from engine.forms.faces import (
    Die,
    Value,
    faces_text,
    symbols_on,
    top_face,
    value_text,
)

MOST_TERMS = 8
SYMBOL = "has"
"""The comparison that counts a symbol on faces that may bear several."""


@dataclass(frozen=True)
class Trigger:
    """A condition on one die."""

    comparison: str
    value: Value


@dataclass(frozen=True)
class Reroll:
    kind: str
    """`ro` or `rr`."""
    trigger: Trigger
    most_dice: int | None = None


@dataclass(frozen=True)
class Explode:
    kind: str
    """`!`, `!!`, `!p` or `!o`."""
    trigger: Trigger | None = None
    """None for the top face."""


@dataclass(frozen=True)
class Keep:
    kind: str
    """`kh`, `kl`, `dh` or `dl`."""
    dice: int


@dataclass(frozen=True)
class Term:
    """Some dice of one kind. What is done to them happens in the order of these fields."""

    count: int = 1
    die: Die = 6
    reroll: Reroll | None = None
    explode: Explode | None = None
    least: int | None = None
    most: int | None = None
    keep: Keep | None = None
    success: Trigger | None = None
    """If set, the term counts the dice that pass instead of adding them."""
    failure: Trigger | None = None
    negative: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether every die is rolled once and kept as it fell."""
        return (self.reroll, self.explode, self.least, self.most, self.keep) == (None,) * 5


@dataclass(frozen=True)
class Roll:
    terms: tuple[Term, ...] = (Term(),)
    modifier: int = 0


def with_die(term: Term, die: Die) -> Term:
    """The term with another die, less whatever makes no sense on it."""
    if symbols := symbols_on(die):
        success = term.success
        if success and not _is_on(success, symbols):
            success = Trigger("==", symbols[0])
        return Term(term.count, die, success=success, negative=term.negative)
    if term.success and isinstance(term.success.value, str):
        return replace(term, die=die, success=Trigger("==", top_face(die)))
    if term.success and term.success == Trigger("==", top_face(term.die)) and not isinstance(die, tuple):
        return replace(term, die=die, success=Trigger("==", top_face(die)))
    return replace(term, die=die)


def _is_on(trigger: Trigger, symbols: tuple[str, ...]) -> bool:
    if trigger.comparison == SYMBOL:
        return any(trigger.value in face.split() for face in symbols)
    return trigger.value in symbols


def failing(term: Term) -> Trigger:
    """The dice most likely to be rerolled: those that miss a success, or else the ones."""
    opposite = {">=": "<", ">": "<=", "<=": ">", "<": ">="}
    if term.success and term.success.comparison in opposite:
        return Trigger(opposite[term.success.comparison], term.success.value)
    return Trigger("==", 1)


def with_term(roll: Roll, position: int, term: Term, *, as_number: bool) -> Roll:
    """The roll with one term changed. With `as_number`, several symbol dice are counted, as they have no sum.

    A bonus that was meant for a total is dropped once the roll is no longer one.
    """
    before, symbols = roll.terms[position], symbols_on(term.die)
    if as_number and symbols and not term.success and (term.count != 1 or len(roll.terms) > 1):
        term = replace(term, success=Trigger("==", symbols[0]))
    stops_adding = (term.success and not before.success) or (symbols and not term.success)
    modifier = 0 if stops_adding and len(roll.terms) == 1 else roll.modifier
    return Roll((*roll.terms[:position], term, *roll.terms[position + 1 :]), modifier)


def write_roll(roll: Roll) -> str:
    parts = [("-" if term.negative else "+", term_text(term)) for term in roll.terms]
    if roll.modifier:
        parts.append(("-" if roll.modifier < 0 else "+", str(abs(roll.modifier))))
    (first_sign, first), *rest = parts
    return first_sign.strip("+") + first + "".join(f" {sign} {text}" for sign, text in rest)


def term_text(term: Term, dice: str = "") -> str:
    """Without its sign. `dice` is another spelling of its dice, to use instead."""
    pool, success = (dice or dice_text(term)) + _modifiers_text(term), term.success
    if success is None:
        return pool
    if success.comparison == SYMBOL:
        return f"symbols({pool}, {value_text(success.value)})"
    if term.failure:
        return f"{pool}cs{_trigger_text(success)}df{_trigger_text(term.failure)}"
    if success.comparison == "==" or isinstance(success.value, str):
        return f"count({pool} {success.comparison} {value_text(success.value)})"
    return f"{pool}cs{_trigger_text(success)}"


def dice_text(term: Term) -> str:
    if term.die == "coin":
        return "coin" if term.count == 1 else f"{term.count} coins"
    count = "" if term.count == 1 else str(term.count)
    if isinstance(term.die, tuple):
        return f"{count}d{{{faces_text(term.die)}}}"
    return f"{count}d{'F' if term.die == 'fate' else term.die}"


def _modifiers_text(term: Term) -> str:
    text = ""
    if reroll := term.reroll:
        text += reroll.kind + _trigger_text(reroll.trigger)
        text += "" if reroll.most_dice is None else f"upto{reroll.most_dice}"
    if explode := term.explode:
        text += explode.kind + (_trigger_text(explode.trigger) if explode.trigger else "")
    text += "" if term.least is None else f"min{_operand_text(term.least)}"
    text += "" if term.most is None else f"max{_operand_text(term.most)}"
    return text + (f"{term.keep.kind}{term.keep.dice}" if term.keep else "")


def _trigger_text(trigger: Trigger) -> str:
    return ("" if trigger.comparison == "==" else trigger.comparison) + _operand_text(trigger.value)


def _operand_text(value: Value) -> str:
    return str(value) if isinstance(value, int) and value >= 0 else f"({value_text(value)})"
