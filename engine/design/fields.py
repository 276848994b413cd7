"""Typed fields as the exact numbers that the design tools need."""

from __future__ import annotations

from engine.core.errors import InputError, in_field
from engine.core.numbers import Ball, Rational
from engine.core.odds import odds_as_fraction
from engine.formula.session import number

_WAYS_TO_WRITE = "Write it as 35%, 0.35 or 7/20."


def rational(text: str, field: str) -> Rational:
    with in_field(field):
        value = number(odds_as_fraction(text))
    if isinstance(value, Ball):
        raise InputError("This needs a whole number, a decimal or a fraction.", field=field)
    return value


def not_negative(text: str, field: str) -> Rational:
    if (value := rational(text, field)) < 0:
        raise InputError("This cannot be below 0.", field=field)
    return value


def positive(text: str, field: str) -> Rational:
    if (value := rational(text, field)) <= 0:
        raise InputError("This must be above 0.", field=field)
    return value


def whole(text: str, field: str, least: int) -> int:
    value = rational(text, field)
    if value.denominator != 1 or value < least:
        raise InputError(f"This needs a whole number, {least} or more.", field=field)
    return int(value)


def chance(text: str, field: str) -> Rational:
    if not 0 <= (value := rational(text, field)) <= 1:
        is_percentage = 1 < value <= 100 and text.strip().replace(".", "", 1).isdecimal()
        advice = f"For a percentage, write {text.strip()}%." if is_percentage else _WAYS_TO_WRITE
        raise InputError(f"A chance lies between 0 and 1. {advice}", field=field)
    return value


def possible_chance(text: str, field: str) -> Rational:
    if not (value := chance(text, field)):
        raise InputError("With a chance of 0 this never happens. Make it above 0.", field=field)
    return value
