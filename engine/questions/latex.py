"""Numbers as LaTeX, short enough for one line of working."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from engine.core import formatting
from engine.core.numbers import Number

_MOST_TERMS = 6


def _decimal(text: str) -> str:
    digits, _, exponent = text.partition("e")
    return rf"{digits} \times 10^{{{exponent}}}" if exponent else digits


def rounded(value: Number, digits: int = 0) -> str:
    """A decimal, even where a fraction would be short."""
    return _decimal(formatting.decimal(value, digits))


def number(value: Number) -> str:
    """A fraction if that is short, else a decimal."""
    top, _, bottom = formatting.short_fraction(value, 26).partition("/")
    if not bottom:
        return top or _decimal(formatting.decimal(value))
    return rf"{'-' if value < 0 else ''}\frac{{{top.lstrip('-')}}}{{{bottom}}}"


def equals(value: Number) -> str:
    """The sign that goes before `number(value)`."""
    return "=" if formatting.short_fraction(value, 26) else r"\approx"


def result(value: Number) -> str:
    """The end of a line: the sign and the value, then its decimal where it is a fraction."""
    shown, digits = f"{equals(value)} {number(value)}", formatting.decimal(value)
    if "/" not in formatting.short_fraction(value, 26) or "e" in digits:
        return shown
    sign = "=" if Fraction(digits) == value else r"\approx"
    return f"{shown} {sign} {digits}"


def chance(value: Number) -> str:
    """The fraction, where it is short, and the percentage."""
    percent = formatting.percent(value).removesuffix("%")
    shown = (
        rf"100\% - {number((1 - value) * 100)}\%" if percent.startswith(">") else rf"{_decimal(percent)}\%"
    )
    if not formatting.short_fraction(value, 26):
        return shown
    is_exact = percent[0].isdigit() and formatting.decimal(value * 100, 30) == formatting.decimal(
        value * 100, usual=4
    )
    sign = "=" if is_exact else r"\approx"
    return f"{number(value)} {sign} {shown}"


def choose(n: int | str, k: int | str) -> str:
    return rf"\binom{{{n}}}{{{k}}}"


def terms(parts: Sequence[str]) -> str:
    """A sum, with dots for its middle when it is long."""
    shown = parts if len(parts) <= _MOST_TERMS else [*parts[:3], r"\cdots", parts[-1]]
    return " + ".join(shown).replace("+ -", "- ") or "0"
