"""AnyDice as a notation. It is run, not translated, so this is only what an editor needs of it."""

from __future__ import annotations

import re

from engine.anydice import syntax as s
from engine.anydice.parser import parse
from engine.core.errors import InputError
from engine.formula.reading import Reading

NOT_STANDARD = "This is an AnyDice program. It runs only in Rolls on the Dice tab, as the notation AnyDice."
_COMMENT = re.compile(r"\\[^\\]*\\")
_OPENING = re.compile(
    r"^[ \t]*(?:output(?:[ \t]+[-#!\w]|[ \t]*[\[({0-9])|function[ \t]*:[^{}=]{0,200}\{"
    r'|loop[ \t]+[A-Z_]+[ \t]+over\b|(?:set|legacy)[ \t]*")',
    re.MULTILINE,
)


def looks_like_anydice(text: str) -> bool:
    """Whether it has a statement that AnyDice has, even if it also has mistakes."""
    return bool(_OPENING.search(_COMMENT.sub("", text))) or any(
        isinstance(node, s.Output) for node in _nodes(text)
    )


def reading(text: str) -> Reading:
    nodes = _nodes(text)
    outputs = sum(isinstance(node, s.Output) for node in nodes)
    if not outputs:
        return Reading()
    parts = [_counted(outputs, "output")]
    if any(
        isinstance(inner, s.Output) for node in nodes if isinstance(node, s.Loop) for inner in node.walk()
    ):
        parts = ["outputs in a loop"]
    if functions := sum(isinstance(node, s.Function) for node in nodes):
        parts.insert(0, _counted(functions, "function"))
    return Reading(f"A program with {' and '.join(parts)}.")


def _nodes(text: str) -> list[s.Node]:
    try:
        return [node for statement in parse(text) for node in statement.walk()]
    except InputError:
        return []


def _counted(count: int, noun: str) -> str:
    return f"one {noun}" if count == 1 else f"{count} {noun}s"
