"""Which parts of a formula an editor colours. Text that is half typed is coloured as far as it can be."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from lark import Token

from engine.anydice import slips
from engine.anydice.tokens import tokens_of
from engine.core.errors import InputError
from engine.formula.lexer import KEYWORDS, Lexer, normalised, place_of
from engine.formula.lines import logical_lines
from engine.notations import ANYDICE

Kind = Literal["dice", "modifier", "number", "text", "keyword", "function", "label", "comment"]

_KINDS: dict[str, Kind] = {
    "COUNT": "dice", "D": "dice", "FATE": "dice", "COIN": "dice", "MODIFIER": "modifier",
    "CONDITION": "modifier", "NUMBER": "number", "STRING": "text",
    **dict.fromkeys(KEYWORDS.values(), "keyword"),
}  # fmt: skip
_QUOTE_OR_COMMENT = re.compile(r'"[^"\n]*"|(#[^\n]*)')
_FOR = re.compile(r"for(?=\s+\w+\s+in\b)", re.IGNORECASE)
_PASTED = re.compile(
    r"(?P<keyword>^[ \t]*[/!][a-z]+\b|\[\[|\]\])"
    # Bounded, or each of many unclosed braces would be followed to the end of the line.
    r"|(?P<label>[@?]\{[^}\n]{0,300}\}|@[\w.]+)"
    r"|(?P<comment>\[[^][\n]*\]|#(?!\w)[^\n]*)"
    r"|(?P<function>\b[a-z]{3,}(?=\())"
    r"|(?P<dice>(?<![a-z])[0-9]*d(?:[0-9]+|%|f(?![a-z]{3})))(?P<modifier>[a-z0-9!<>=]*)"
    r"|(?P<number>\b[0-9]+(?:\.[0-9]+)?)",
    re.IGNORECASE | re.MULTILINE,
)

_ANYDICE_KINDS: dict[str, Kind] = {
    "comment": "comment",
    "string": "text",
    "number": "number",
    "word": "function",
}
_ONE_LINE = re.compile(r"[^\n]+")


class Span(NamedTuple):
    start: int
    end: int
    kind: Kind


def spans(text: str, notation: str = "standard") -> list[Span]:
    """The coloured parts of `text`, in order."""
    if notation == ANYDICE:
        return list(_anydice(text))
    text = normalised(text)
    return sorted(_standard(text) if notation == "standard" else _pasted(text))


def _standard(text: str) -> Iterator[Span]:
    for found in _QUOTE_OR_COMMENT.finditer(text):
        if found[1]:
            yield Span(*found.span(), "comment")
    for start, end, colons in logical_lines(text):
        for colon in colons:
            start += len(text[start:colon]) - len(text[start:colon].lstrip())
            if loop := _FOR.match(text, start, colon):
                yield Span(*loop.span(), "keyword")
                yield from _expression(text, loop.end(), colon)
            else:
                yield Span(start, colon + 1, "label")
            start = colon + 1
        yield from _expression(text, start, end)


def _expression(text: str, start: int, end: int) -> Iterator[Span]:
    tokens: list[Token] = []
    with suppress(InputError):
        for tokens in Lexer(text, start, end).steps():  # noqa: B007
            pass
    kind: Kind | None = None
    for index, token in enumerate(tokens):
        if token.type == "NAME":
            called = index + 1 < len(tokens) and tokens[index + 1].type == "LPAR"
            kind = "function" if called else None
        elif token.type != "AMOUNT":  # An amount takes the colour of the die or modifier it belongs to.
            kind = _KINDS.get(token.type)
        if kind:
            yield Span(*place_of(token), kind)


def _anydice(text: str) -> Iterator[Span]:
    tokens, open_calls, in_name = tokens_of(text), 0, False
    words = ["", *(token.text for token in tokens), ""]
    for before, token, after in zip(words, tokens, words[2:], strict=False):
        kind = _ANYDICE_KINDS.get(token.kind)
        if token.kind == "word" and in_name:
            kind = "modifier" if before == ":" and token.text in ("n", "d", "s") else "function"
        elif token.text == "d" or (token.kind == "number" and "d" in (before, after) and not in_name):
            kind = "dice"
        elif token.text in slips.KEYWORDS and not open_calls:
            kind = "keyword"
        open_calls = max(0, open_calls + (token.text == "[") - (token.text == "]"))
        in_name = token.text != "{" and (in_name or (kind == "keyword" and token.text == "function"))
        if kind:
            yield from (Span(*line.span(), kind) for line in _ONE_LINE.finditer(text, token.start, token.end))


def _pasted(text: str) -> Iterator[Span]:
    kinds: tuple[Kind, ...] = ("keyword", "label", "comment", "function", "dice", "modifier", "number")
    for found in _PASTED.finditer(text):
        yield from (Span(*found.span(kind), kind) for kind in kinds if found[kind])
