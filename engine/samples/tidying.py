"""Takes out of typed or saved text what is neither a title nor a value."""

from __future__ import annotations

import re

from engine.core.cells.numerals import is_number
from engine.core.textfiles import with_plain_line_ends
from engine.samples.units import units_in, without_units

_COMMENT = re.compile(r"^(?:# |// ).*", re.MULTILINE)
_LABEL = re.compile(r"\s*[^\W\d][^\n:=,;\t]*(?::|=|<-) *(?=[-+.\[({c0-9][^\n]*\s*\Z)")
_OPENING = re.compile(
    r"\s*(?:(?:>|[^\W\d])[^\n\d,;\t\[{]*\n\s*)??"  # A title, or the prompt that printed the list.
    r"(?:(?:Out\[[0-9]+\]|[^\W\d][^\n:=,;\t\[({]*)(?::|=|<-)\s*)?"
    r"(?:(?P<call>[A-Za-z][\w.]*\((?=\s*[\[(])|c\()|(?=[\[({]))"
)
_CLOSING = re.compile(r"[])}](?P<options>(?:,\s*\w+ ?= ?(?:\([^()]*\)|[^,()]+))+\))?\s*;?\s*\Z")
_NESTED = re.compile(r"[\[{]\s*[\[({]|\(\s*[\[(]|\[[^][]*\],?\s*\[")
_NUMPY_SCALAR = re.compile(r"\b(?:np|numpy)\.\w+\(([^()]*)\)")
_R_INTEGER = re.compile(r"(?<=[0-9])L\b")
_SPACED_ITEMS = re.compile(r";|[^\s][ \t]+[^\s]")
_NO_BRACKETS = str.maketrans("[](){}", "      ")
LIST_END = 200
"""The characters at the end of a text in which a list is closed."""
_RULE = re.compile(r"^[ |:+]*[-=_]{3}[-=_ |:+]*$", re.MULTILINE)


def tidied(text: str) -> str:
    """Without comments, rules, units and the brackets of a pasted list. Every line keeps its number."""
    text = without_units(_without_remarks(text))
    if (items := _list_items(text)) is not None:
        return items
    label = _LABEL.match(text)
    return text[label.end() :] if label else text


def dropped_units(text: str) -> list[str]:
    return units_in(_without_remarks(text))


def is_list(text: str) -> bool:
    """Such as `[1, 2]`, `c(1, 2)` or `array([1, 2])`: one sample, however its lines are broken."""
    return _list_items(_without_remarks(text)) is not None


def _without_remarks(text: str) -> str:
    text = with_plain_line_ends(text).lstrip("\ufeff")
    if count_comments(text):
        text = _COMMENT.sub("", text)
    return _RULE.sub("", text) if _holds_any(text, "---", "===", "___") else text


def _list_items(text: str) -> str | None:
    opening = _OPENING.match(text)
    closing = opening and _CLOSING.search(text, max(opening.end(), len(text) - LIST_END))
    if not opening or not closing:
        return None
    listed = text[opening.end() : closing.start() + 1]
    if "np." in listed or "numpy." in listed:
        listed = _NUMPY_SCALAR.sub(r"\1", listed)
    is_code = bool(opening["call"] or _NESTED.match(listed))
    # Accountants write −4 as (4), and a header may start with a unit in brackets.
    if not is_code and (
        is_number(listed[:LIST_END]) or {"[": "]", "(": ")", "{": "}"}[listed[0]] in listed[:-1]
    ):
        return None
    items = _R_INTEGER.sub("", listed.translate(_NO_BRACKETS)) if is_code else listed[1:-1]
    # Only where something else parts the items, as in `[1,5; 2,5]`, can a comma be part of a number.
    if is_code or not _SPACED_ITEMS.search(items):
        items = items.replace(",", ", ")
    return "\n" * opening[0].count("\n") + items


def _holds_any(text: str, *signs: str) -> bool:
    """A search for one character is many times quicker, and mostly settles it."""
    return any(sign[0] in text and sign in text for sign in signs)


def count_comments(text: str) -> int:
    return len(_COMMENT.findall(text)) if _holds_any(text, "# ", "// ") else 0
