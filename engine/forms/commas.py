"""Commas in a field that takes one number. The workbook stores a point, and no marks between thousands."""

from __future__ import annotations

import re
from typing import NamedTuple

_LONGEST = 1_000
_NUMERAL = re.compile(r"[0-9.,]*[0-9][0-9.,]*")
_EITHER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_ONE_COMMA = re.compile(r"([0-9]*),([0-9]*)")
_GROUPED = {
    ",": re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?"),
    ".": re.compile(r"[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]*)?"),
}


class Typed(NamedTuple):
    text: str
    note: str = ""
    """How it was read, where it could have been meant another way."""


def with_points(typed: str, *, comma_is_decimal: bool) -> Typed:
    """Only `1,000` and its like depend on the locale. In brackets, a comma is a separator and stays.

    >>> with_points("12,5%", comma_is_decimal=False).text, with_points("max(1,5)", comma_is_decimal=True).text
    ('12.5%', 'max(1,5)')
    """
    if '"' in typed or len(typed) > _LONGEST:
        return Typed(typed)
    notes: list[str] = []

    def rewritten(found: re.Match[str]) -> str:
        before = typed[: found.start()]
        if sum(map(before.count, "([{")) > sum(map(before.count, ")]}")):
            return found[0]
        numeral = _numeral(found[0], comma_is_decimal)
        notes.extend(filter(None, [numeral.note]))
        return numeral.text

    return Typed(_NUMERAL.sub(rewritten, typed), " ".join(notes[:2]))


def _numeral(typed: str, comma_is_decimal: bool) -> Typed:
    """What fits no pattern is left for the field's own reader to refuse."""
    if _EITHER.fullmatch(typed):
        return _either(typed, comma_is_decimal)
    if parts := _ONE_COMMA.fullmatch(typed):
        return Typed(f"{parts[1] or 0}.{parts[2]}".removesuffix("."))
    for mark, pattern in _GROUPED.items():
        if pattern.fullmatch(typed):
            return Typed(typed.replace(mark, "").replace(",", ".").removesuffix("."))
    return Typed(typed)


def _either(typed: str, comma_is_decimal: bool) -> Typed:
    whole, decimal = re.sub("[.,]", "", typed), typed.replace(",", ".")
    short = decimal.rstrip("0").removesuffix(".")
    if comma_is_decimal:
        return Typed(decimal, f"“{typed}” is read as {short}. For {whole}, type it with no mark.")
    if "," in typed:
        return Typed(whole, f"“{typed}” is read as {whole}. For {short}, type a point.")
    return Typed(typed)
