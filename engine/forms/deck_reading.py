"""A deck goal in plain words."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from engine.core.errors import InputError
from engine.core.words import listed
from engine.forms.deck_turns import turn_after
from engine.formula import syntax as s
from engine.formula.lines import parse_expression

_AMOUNTS = {
    "==": "exactly", "!=": "any number but", "<": "fewer than", "<=": "at most",
    ">": "more than", ">=": "at least",
}  # fmt: skip
_RELATIONS = _AMOUNTS | {"==": "equal to", "!=": "not equal to", "<": "less than"}
_OPERATIONS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "^": "to the power of"}

_PLACES = {"left": "left in the deck", "aside": "set aside"}
_LARGEST_SPELT = 10**40


class _NoReading(Exception):
    """The goal is wrong in a way that the answer will explain."""


@dataclass(frozen=True)
class _Placed(s.Node):
    """A count or a condition, and words for where or when it is taken."""

    inner: s.Node
    words: str


def goal_reading(text: str, first_draws: int = 0) -> str:
    """Empty for a goal that cannot be read. Turns are numbered by the ordinary draws of the first."""
    try:
        tree, given = _with_places(parse_expression(text, dice=False), first_draws), ""
        if isinstance(tree, s.Given) and not tree.bar:
            given, tree = f", among hands with {_condition(tree.condition)}", tree.subject
        if isinstance(tree, s.Call) and tree.name.lower() == "count":
            return f"The chance of each value of {_number(tree)}{given}."
        return f"A hand with {_condition(tree)}{given}."
    except (InputError, _NoReading, RecursionError):
        return ""


def _with_places(node: s.Node, first_draws: int) -> s.Node:
    """The same tree, with `by`, `left` and `aside` put into words."""
    match node:
        case s.Call(name, (s.Numeral(int(draws)), inner)) if name.lower() == "by":
            turn = turn_after(draws, first_draws)
            return _Placed(inner, f"by turn {_numeral(turn)}" if turn else "in the opening hand")
        case s.Call(name, (inner,)) if name.lower() in _PLACES:
            return _Placed(inner, _PLACES[name.lower()])
    changes: dict[str, Any] = {}
    for name, value in vars(node).items():
        if isinstance(value, s.Node):
            changes[name] = _with_places(value, first_draws)
        elif isinstance(value, tuple) and value and isinstance(value[0], s.Node):
            changes[name] = tuple(_with_places(each, first_draws) for each in value)
    return replace(node, **changes)


def _cards(node: s.Node) -> str:
    """What is counted, as in "at least 2 …"; empty if the node is no plain count."""
    match node:
        case s.Name(name) | s.Text(name):
            return name
        case s.Sum(parts, signs) if "-" not in signs and all(map(_cards, parts)):
            return f"of {listed([*map(_cards, parts)])} together"
        case s.Call(name, arguments) if name.lower() == "names" and arguments:
            return f"different names among {listed([*map(_role, arguments)])}"
        case s.Call(name, (counted,)) if name.lower() == "count":
            return _cards(counted)
        case _Placed(inner, words) if _cards(inner):
            return f"{_cards(inner)} {words}"
    return ""


def _role(node: s.Node) -> str:
    if isinstance(node, s.Logic) and node.operator == "or":
        return f"({' or '.join(map(_role, node.parts))})"
    if not isinstance(node, s.Name | s.Text):
        raise _NoReading
    return _cards(node)


def _condition(node: s.Node) -> str:
    match node:
        case _Placed(s.Logic() | s.If() as placed, words):
            return f"({_condition(placed)}) {words}"
        case _Placed(placed, words):
            return f"{_condition(placed)} {words}"
        case s.Logic(word, parts):
            inner = [f"({_condition(part)})" if _is_a_list(part) else _condition(part) for part in parts]
            return listed(inner, word)
        case s.Not(s.Name(name) | s.Text(name)) | s.Comparison(
            (s.Name(name) | s.Text(name), s.Numeral(0)), ("==",)
        ):
            return f"no {name}"
        case s.Comparison((s.Name(name) | s.Text(name), s.Numeral(0)), (">=",)):
            return f"any number of {name}"
        case s.Not(counted) if _cards(counted):
            return f"exactly 0 {_cards(counted)}"
        case s.Not(operand):
            return f"anything but ({_condition(operand)})"
        case s.Comparison((counted, s.Numeral(value)), (sign,)) if _cards(counted):
            return f"{_AMOUNTS[sign]} {_numeral(value)} {_cards(counted)}"
        case s.Comparison(operands, signs):
            sides = list(map(_side, operands))
            links = zip(sides, signs, sides[1:], strict=False)
            return " and ".join(f"{left} {_RELATIONS[sign]} {right}" for left, sign, right in links)
        case s.Within(counted, members):
            allowed = listed([*map(_member, members)], "or")
            return f"{allowed} {_cards(counted)}" if _cards(counted) else f"{_side(counted)} being {allowed}"
        case s.If(test, then, otherwise):
            return f"{_condition(then)} if it has {_condition(test)}, and otherwise {_condition(otherwise)}"
        case s.Call(name, roles) if name.lower() == "separate" and roles:
            return f"a different card for each of {listed([*map(_role, roles)])}"
        case s.Call(name, _) if name.lower() in ("min", "max"):
            return f"{_number(node)} at least 1"
    if not _cards(node):
        raise _NoReading
    return f"at least 1 {_cards(node)}"


def _is_a_list(node: s.Node) -> bool:
    """Whether its words hold an "and" or an "or" that could be taken for an outer one."""
    return isinstance(node, s.Logic | s.If) or (isinstance(node, s.Call) and node.name.lower() == "separate")


def _member(node: s.Node) -> str:
    return f"{_number(node.low)} to {_number(node.high)}" if isinstance(node, s.Range) else _number(node)


def _side(node: s.Node) -> str:
    if isinstance(node, s.Logic | s.Not | s.Comparison | s.Within):
        raise _NoReading
    return _number(node)


def _part(node: s.Node) -> str:
    return f"({_number(node)})" if isinstance(node, s.Sum | s.Binary | s.If) else _number(node)


def _numeral(value: int | Fraction) -> str:
    # A power such as 1e5000 is short to type, and too long to spell out.
    if max(abs(value.numerator), value.denominator) > _LARGEST_SPELT:
        raise _NoReading
    return str(value)


def _number(node: s.Node) -> str:
    match node:
        case s.Numeral(value):
            return _numeral(value)
        case s.Call(name, (counted,)) if name.lower() == "count":
            return _side(counted)
        case _ if cards := _cards(node):
            return f"the number of {cards.removeprefix('of ')}"
        case s.Sum(parts, signs):
            words = (f"{_OPERATIONS[sign]} {_part(part)}" for sign, part in zip(signs, parts, strict=True))
            return " ".join(words).removeprefix("plus ")
        case s.Negative(operand):
            return f"minus {_part(operand)}"
        case s.Binary(sign, left, right):
            return f"{_part(left)} {_OPERATIONS[sign]} {_part(right)}"
        case s.If(test, then, otherwise):
            return f"{_part(then)} if it has {_condition(test)}, and otherwise {_part(otherwise)}"
        case s.Call(name, arguments) if name.lower() in ("min", "max") and arguments:
            extreme = "least" if name.lower() == "min" else "greatest"
            return f"the {extreme} of {listed([*map(_part, arguments)])}"
    return f"(1 if it has {_condition(node)}, else 0)"
