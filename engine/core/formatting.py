"""Numbers as text, always from the exact value: a float would turn 1e-400 into 0."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from typing import NamedTuple

from engine.core.numbers import Ball, Number, Rational, digits_of, ratio, to_arb, with_enough_precision

FULL_DIGITS = 17
_LONGEST_FRACTION = 32
_MOST_NINES = 10


class Digits(NamedTuple):
    """The user's choice of significant digits."""

    wanted: int
    only_if_fewer: bool = False
    """For an answer that is not known to be right past its usual digits."""


_choice: ContextVar[Digits | None] = ContextVar("digits", default=None)


@contextmanager
def using(choice: Digits | None) -> Iterator[None]:
    token = _choice.set(choice)
    try:
        yield
    finally:
        _choice.reset(token)


def digits_shown(usual: int, sure: int = FULL_DIGITS) -> int:
    """The user's choice, but no more than are `sure`. With no choice, the `usual` number."""
    if (choice := _choice.get()) is None:
        return usual
    return max(1, min(choice.wanted, sure, usual if choice.only_if_fewer else sure))


def at_most(usual: int) -> int:
    """The digits for a float or an estimate, which the user's choice can only shorten."""
    return digits_shown(usual, sure=usual)


def _digits_for(value: Number, usual: int) -> int:
    if isinstance(value, Ball):
        # Three bits are kept back, since the last digit of 9.99 needs that many more than that of 1.00.
        return digits_shown(usual, (value.sure_bits - 3) * 3 // 10)
    return digits_shown(usual)


def exact(value: Rational) -> str:
    """An integer or a reduced fraction, however long."""
    top = digits_of(value.numerator)
    return top if value.denominator == 1 else f"{top}/{digits_of(value.denominator)}"


def _significant(value: Number, digits: int) -> tuple[str, int]:
    """The leading digits of a number other than 0, rounded half up, and the power of ten of the first."""
    if isinstance(value, Ball) or max(abs(value.numerator), value.denominator).bit_length() > 4000:
        middle = with_enough_precision(lambda: abs(to_arb(value)).mid())
        mantissa, _, tens = middle.mid_rad_10exp(digits + 20)
        text, power = _significant(int(mantissa), digits)
        return text, power + int(tens)
    top, bottom = abs(value.numerator), value.denominator
    # The logarithm may be one out either way, so this has at least one digit to spare.
    shift = digits + 1 - math.floor(math.log10(top) - math.log10(bottom))
    leading = str(top * 10**shift // bottom if shift >= 0 else top // (bottom * 10**-shift))
    power = len(leading) - 1 - shift
    text = str((int(leading[: digits + 1]) + 5) // 10)
    return (text[:digits], power + 1) if len(text) > digits else (text, power)


def decimal(
    value: Number, digits: int = 0, *, usual: int = 6, keep_zeros: bool = False, grouped: bool = False
) -> str:
    """Rounded to significant digits, with an exponent when very large or small.

    Unless `digits` fixes them, the digits are those that the user chose, or else the `usual` number.
    """
    if not value or (isinstance(value, Ball) and value.arb.contains(0)):
        return "0"
    digits = digits or _digits_for(value, usual)
    text, power = _significant(value, digits)
    negative = value.arb.mid() < 0 if isinstance(value, Ball) else value < 0
    sign = "-" if negative else ""
    if digits <= power < 15:
        text, power = _significant(value, power + 1)
        text = text.ljust(power + 1, "0")
    if -7 <= power < max(15, digits):
        padded = "0" * -power + text
        whole, tail, exponent = padded[: max(power, 0) + 1], padded[max(power, 0) + 1 :], ""
        whole = f"{int(whole):,}" if grouped else whole
    else:
        whole, tail, exponent = text[0], text[1:], f"e{digits_of(power)}"
    tail = tail if keep_zeros else tail.rstrip("0")
    return f"{sign}{whole}{'.' if tail else ''}{tail}{exponent}"


def sure_decimal(value: Number) -> str:
    """Every digit that is right, up to 17, and always with a point or an exponent."""
    digits = FULL_DIGITS
    if isinstance(value, Ball):
        digits = max(1, min(digits, value.sure_bits * 3 // 10))
    text = decimal(value, digits)
    return text if "." in text or "e" in text else f"{text}.0"


def full(value: Number) -> str:
    return sure_decimal(value) if isinstance(value, Ball) else exact(value)


def short_fraction(value: Number, longest: int = _LONGEST_FRACTION) -> str:
    """The exact value if it is short enough to read, else nothing."""
    if isinstance(value, Ball) or value.numerator.bit_length() + value.denominator.bit_length() > 4 * longest:
        return ""
    text = exact(value)
    return text if len(text) <= longest else ""


def plain(value: Number | str) -> str:
    """As a person would write it: 7, 3.5, 1/3 or 1.41421. It names an outcome, so its digits are fixed."""
    if isinstance(value, str):
        return value or '""'
    if type(value) is int and value.bit_length() < 200:
        return str(value)
    if isinstance(value, Ball) or not (fraction := short_fraction(value, 24)):
        return decimal(value, 6)
    return decimal(value, 24) if 10**12 % value.denominator == 0 else fraction


def both(value: Number) -> str:
    """The exact value beside its decimal, as in `21/2 = 10.5` or `1/3 ≈ 0.333333`."""
    fraction, rounded = short_fraction(value), decimal(value)
    if not fraction:
        return rounded
    if "/" not in fraction:
        return fraction
    return f"{fraction} {'=' if Fraction(rounded) == value else '≈'} {rounded}"


def is_sure(value: Number) -> bool:
    """Whether its first four digits are known."""
    return not isinstance(value, Ball) or value.sure_bits >= 14


def percent(share: Number, digits: int = 0, *, usual: int = 4) -> str:
    """Never 0% for a possible thing, nor 100% for an uncertain one. The digits are as for `decimal`."""
    if not isinstance(share, Ball) and share in (0, 1):
        return f"{share * 100}%"
    if isinstance(share, Ball) and not is_sure(share):
        return f"< {decimal(Ball(share.arb.abs_upper()) * 110, 2)}%"
    digits = digits or _digits_for(share, usual)
    for shown in range(digits, max(digits, _MOST_NINES) + 1):
        text = decimal(share * 100, shown, keep_zeros=True)
        if text != "100" and text.rstrip("0") != "100.":
            return f"{text}%"
    return "> 100%" if not isinstance(share, Ball) and share > 1 else "> 99.9999999%"


def one_in(chance: Number, digits: int = 0) -> str:
    if not chance:
        return "never"
    if not isinstance(chance, Ball) and chance == 1:
        return "always"
    if not is_sure(chance):
        return ""
    odds = decimal(ratio(1, chance), digits, usual=4, grouped=True)
    return "nearly always" if odds == "1" else f"1 in {odds}"
