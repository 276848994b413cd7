"""Money, shares and prizes as short texts."""

from __future__ import annotations

from fractions import Fraction

from engine.core import formatting
from engine.core.numbers import Ball, Number, floor, ratio
from engine.display import Figure
from engine.workbook.bet import Pays

_LONGEST_CELL, _LONGEST_TYPED = 12, 4_000
_JACKPOT, _VAST = 10_000, 10**12


def cell(value: Number, digits: int = 6) -> str:
    """Exact if that is short enough for the whole table to fit the window."""
    for text in (formatting.decimal(value, 6), formatting.decimal(value, _LONGEST_CELL)):
        if not isinstance(value, Ball) and Fraction(text) == value and len(text) <= _LONGEST_CELL + 3:
            return text
    return formatting.short_fraction(value, 2 * digits) or f"≈ {formatting.decimal(value, usual=digits)}"


def money(amount: Number) -> str:
    text = cell(amount)
    return formatting.both(amount) if "/" in text else text


def readable(prize: Number) -> str:
    """A jackpot is given to the cent."""
    if prize < _JACKPOT:
        return money(prize)
    cents = to_cents(prize)
    return f"{'' if cents == prize else '≈ '}{formatting.decimal(cents, 20, grouped=True)}"


def brief(prize: Number) -> str:
    """As a cell, but with a jackpot's digits grouped."""
    return readable(prize) if _JACKPOT <= prize < _VAST else cell(prize)


def to_cents(amount: Number) -> Number:
    return ratio(floor(amount * 100 + Fraction(1, 2)), 100)


def prize_text(amount: str, pays: Pays) -> str:
    return amount if pays == "money" else f"{amount} {pays} 1"


def share_figure(label: str, share: Number) -> Figure:
    fraction = formatting.short_fraction(share)
    return Figure(label, formatting.percent(share), (fraction,) if "/" in fraction else ())


def share_text(share: Number) -> str:
    fraction = formatting.short_fraction(share, 2 * _LONGEST_CELL)
    return f"{fraction} ({formatting.percent(share)})" if "/" in fraction else formatting.percent(share)


def typed(value: Number) -> str:
    """For a field: exact unless that is far too long."""
    if not isinstance(value, Ball) and Fraction(digits := formatting.decimal(value, 20)) == value:
        return digits
    return formatting.short_fraction(value, _LONGEST_TYPED) or formatting.sure_decimal(value)
