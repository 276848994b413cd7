"""Tokens to the syntax tree of one expression."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Any

import lark
from lark import Token, Transformer, v_args

from engine.core.errors import InputError, Place
from engine.formula import syntax as s
from engine.formula.lexer import number_from, place_of
from engine.formula.tables import built_parser, stored_parser

_SPELLINGS = {"k": "kh", "d": "dl"}
_NEEDS_OPERAND = {
    "ro": "ro1",
    "rr": "rr1",
    "cs": "cs>=8",
    "df": "df1",
    "min": "min2",
    "max": "max5",
    "upto": "upto2",
}
_STARTS_A_VALUE = {"NUMBER", "NAME", "STRING", "LPAR", "COUNT", "COUNT_OPEN", "D", "COIN"}


def _from(first: Token | s.Node, last: Token | s.Node) -> Place:
    start = first.place if isinstance(first, s.Node) else place_of(first)
    end = last.place if isinstance(last, s.Node) else place_of(last)
    return start[0], end[1]


@v_args(inline=True)
class _TreeBuilder(Transformer[Token, s.Node]):
    def given(self, subject: s.Node, word: Token, condition: s.Node) -> s.Node:
        return s.Given(subject, condition, bar=word.type == "BAR", place=_from(subject, condition))

    def conditional(self, word: Token, condition: s.Node, then: s.Node, otherwise: s.Node) -> s.Node:
        return s.If(condition, then, otherwise, place=_from(word, otherwise))

    def sheet_if(self, word: Token, _open: Token, *items: Any) -> s.Node:
        return s.If(*items[:3], place=_from(word, items[3]))

    def disjunction(self, *parts: s.Node) -> s.Node:
        return s.Logic("or", parts, place=_from(parts[0], parts[-1]))

    def conjunction(self, *parts: s.Node) -> s.Node:
        return s.Logic("and", parts, place=_from(parts[0], parts[-1]))

    def negated(self, word: Token, operand: s.Node) -> s.Node:
        return s.Not(operand, place=_from(word, operand))

    def chain(self, *items: Any) -> s.Node:
        operators = tuple("==" if sign == "=" else str(sign) for sign in items[1::2])
        return s.Comparison(items[::2], operators, place=_from(items[0], items[-1]))

    def within(self, operand: s.Node, members: s.Group) -> s.Node:
        return s.Within(operand, members.parts, place=_from(operand, members))

    def not_within(self, operand: s.Node, _word: Token, members: s.Group) -> s.Node:
        return s.Not(self.within(operand, members), place=_from(operand, members))

    def group(self, *items: Any) -> s.Node:
        parts = tuple(item for item in items if isinstance(item, s.Node))
        return s.Group(parts, place=_from(items[0], items[-1]))

    def members(self, inner: s.Node) -> s.Node:
        if not isinstance(inner, s.Range | s.Group):
            raise InputError(
                "After in comes a range such as 1..3 or a set such as {2, 3, 12}.", place=inner.place
            )
        return inner if isinstance(inner, s.Group) else s.Group((inner,), place=inner.place)

    def range(self, low: s.Node, high: s.Node) -> s.Node:
        return s.Range(low, high, place=_from(low, high))

    def sum(self, *items: Any) -> s.Node:
        return s.Sum(items[::2], ("+", *map(str, items[1::2])), place=_from(items[0], items[-1]))

    def binary(self, left: s.Node, sign: Token, right: s.Node) -> s.Node:
        return s.Binary(sign.value, left, right, place=_from(left, right))

    def signed(self, sign: Token, operand: s.Node) -> s.Node:
        return s.Negative(operand, place=_from(sign, operand)) if sign == "-" else operand

    def index(self, pool: s.Node, position: s.Node, end: Token) -> s.Node:
        return s.Index(pool, position, place=_from(pool, end))

    def modified(self, pool: s.Node, *modifiers: s.Modifier) -> s.Node:
        place = _from(pool, modifiers[-1])
        if isinstance(pool, s.Modified):
            return s.Modified(pool.pool, pool.modifiers + modifiers, place=place)
        return s.Modified(pool, modifiers, place=place)

    def modifier(self, word: Token, sign: Token | None, operand: s.Node | None) -> s.Node:
        kind, place = _SPELLINGS.get(word, str(word)), _from(word, operand or word)
        if kind == "r":
            raise InputError(
                "Tools disagree about a bare r. Write ro to reroll once, or rr to reroll until clear.",
                place=place,
            )
        if operand is None and kind in _NEEDS_OPERAND:
            example = _NEEDS_OPERAND[kind]
            raise InputError(
                f"{kind} needs a number right after it, as in {example} or {kind}(-1).", place=place
            )
        if operand is None and kind in ("kh", "kl", "dh", "dl"):
            operand = s.Numeral(1, place=place)
        return s.Modifier(kind, operand, "==" if sign in (None, "=") else str(sign), place=place)

    def operand(self, *items: Any) -> s.Node:
        if len(items) == 3:
            return self.bracketed(*items)
        return s.Fate(place=place_of(items[0])) if items[0].type == "FATE" else self.numeral(items[0])

    count = die = operand

    def dice(self, count: s.Node | None, letter: Token, die: s.Node) -> s.Node:
        return s.Dice(count or s.Numeral(1, place=place_of(letter)), die, place=_from(count or letter, die))

    def coins(self, count: s.Node | None, word: Token) -> s.Node:
        return self.dice(count, word, s.Coin(place=place_of(word)))

    def faces(self, *items: Any) -> s.Node:
        return s.Faces(items[1:-1], place=_from(items[0], items[-1]))

    def face(self, value: s.Node, weight: s.Node | None) -> s.Node:
        return s.Face(value, weight, place=_from(value, weight or value))

    def numeral(self, token: Token) -> s.Node:
        try:
            return s.Numeral(number_from(token), place=place_of(token))
        except InputError as error:
            raise error.at(place_of(token)) from None

    def text(self, token: Token) -> s.Node:
        return s.Text(str(token), place=place_of(token))

    def name(self, token: Token) -> s.Node:
        return s.Name(str(token), place=place_of(token))

    def call(self, name: Token, *items: Any) -> s.Node:
        arguments = tuple(item for item in items if isinstance(item, s.Node))
        return s.Call(str(name), arguments, place=_from(name, items[-1]))

    def over(
        self, name: Token, _open: Token, body: s.Node, variable: Token, sign: Token, *rest: Any
    ) -> s.Node:
        if sign not in ("=", "=="):
            raise InputError(f"Write {variable} = before the range.", place=place_of(sign))
        return s.Over(str(name), body, str(variable), rest[0], place=_from(name, rest[1]))

    def bracketed(self, opener: Token, inner: s.Node, closer: Token) -> s.Node:
        return replace(inner, place=_from(opener, closer))


@cache
def _grammar() -> lark.Lark:
    return stored_parser(_TreeBuilder()) or built_parser(_TreeBuilder())


def parse_tokens(tokens: Sequence[Token], text: str, start: str = "expression") -> s.Node:
    """The tree of some tokens, at least one, that were read from `text`."""
    _refuse_thousands_marks(tokens)
    try:
        tree: Any = _grammar().parse(tokens, start=start)
    except lark.UnexpectedToken as error:
        raise _unexpected(error, tokens, text) from None
    _refuse_split_faces(tree, tokens)
    return tree  # type: ignore[no-any-return]


def _unexpected(error: lark.UnexpectedToken, tokens: Sequence[Token], text: str) -> InputError:
    def typed(token: Token) -> str:
        start, end = place_of(token)
        if token.type in ("D", "AMOUNT", "FATE", "COUNT", "MODIFIER"):
            return re.split(r"\W", text[:start])[-1] + re.split(r"\W", text[start:])[0] or text[start:end]
        return text[start:end]

    token, accepted = error.token, error.accepts or error.expected
    index = next((i for i, other in enumerate(tokens) if other is token), len(tokens))
    previous = tokens[index - 1] if index else None
    if previous and previous.type == "IF" and accepted == {"LPAR"}:
        return InputError("Put brackets around this if.", place=place_of(previous))
    if token.type in ("$END", "RPAR"):
        for kind in ("_THEN", "_ELSE"):
            if kind in accepted:
                message = f"An if needs {kind[1:].lower()} here: if … then … else …"
                return InputError(message, place=place_of(tokens[index - 1]))
    if token.type == "$END":
        return InputError(f"Something is missing after {typed(tokens[-1])}.", place=place_of(tokens[-1]))
    advice = ""
    if token.type in ("GIVEN", "BAR"):
        advice = " One given is the most: join conditions with and."
    elif token.type in ("_COMMA", "RPAR") and any(
        (a.type, b.type) == ("IF", "LPAR") for a, b in pairwise(tokens[:index])
    ):
        advice = " IF takes a condition and two values, as in IF(x > 0, 1, 2). An if … then needs brackets."
    elif token.type == "_COMMA":
        advice = " Decimals take a point, and numbers take no thousands marks."
    elif previous and previous.type == "NAME" and token.type == "D":
        advice = f" For that many dice write ({previous})d6."
    elif previous and previous.type == "NUMBER" and token.type == "D":
        advice = " A count touches its dice, as in 2d6."
    elif token.type == "NAME" and re.fullmatch(r"(?i)\w+d[0-9]+", token):
        advice = " A computed count takes brackets, as in (n)d6."
    elif previous and token.type in _STARTS_A_VALUE:
        advice = " An operator such as + or * may be missing."
    where = f"after {typed(previous)}" if previous else "at the start"
    return InputError(f"Did not expect {typed(token)} {where}.{advice}", place=place_of(token))


def _thousands_error(first: Token, second: Token) -> InputError:
    message = f"{first},{second} has a thousands mark. Write {first}{second}, or put a space after the comma."
    return InputError(message, place=_from(first, second))


def _comma_groups(tokens: Sequence[Token]) -> Iterator[tuple[Token, Token]]:
    """Neighbours such as 1,500 that could be one number."""
    for first, comma, second in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if comma == "," and first.type == second.type == "NUMBER":
            touching = first.end_pos == comma.start_pos and comma.end_pos == second.start_pos
            if touching and re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}(\.[0-9]+)?", f"{first},{second}"):
                yield first, second


def _refuse_thousands_marks(tokens: Sequence[Token]) -> None:
    for first, second in _comma_groups(tokens):
        if second.startswith("0"):
            raise _thousands_error(first, second)


def _refuse_split_faces(tree: s.Node, tokens: Sequence[Token]) -> None:
    """`d{1,500: 1}` has a face with no weight touching one that has."""
    groups = {first.end_pos: (first, second) for first, second in _comma_groups(tokens)}
    for node in tree.walk() if groups else ():
        for left, right in pairwise(node.faces) if isinstance(node, s.Faces) else ():
            if left.place[1] in groups and (left.weight is None) != (right.weight is None):
                raise _thousands_error(*groups[left.place[1]])
