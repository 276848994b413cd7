"""Numbers as typed in controls, and their places on a slider or an axis. Answers never use the floats."""

from __future__ import annotations

import math
import re
from decimal import Decimal

from engine.core.errors import InputError
from engine.core.odds import odds_as_fraction

_WHOLE = re.compile(r"[-+]?([0-9]+|[1-9][0-9]{0,2}([, \u00a0\u202f][0-9]{3})+)")


def whole_number(text: str, name: str, least: int, most: int, *, comma_is_decimal: bool = False) -> int:
    """What was typed in the field called `name`."""
    text = text.strip().replace("−", "-")
    if not text:
        raise InputError(f"“{name}” is empty. Type a whole number.")
    if not _WHOLE.fullmatch(text):
        raise InputError(f"“{name}” must be a whole number.")
    digits = re.sub(r"[,\s]", "", text)
    if comma_is_decimal and text.count(",") == 1:
        raise InputError(f"“{name}” must be a whole number. For {digits[:20]}, type it with no comma.")
    # Unlike `int`, it reads any number of digits.
    value = Decimal(digits)
    if value < least:
        raise InputError(f"“{name}” must be {least:,} or more.")
    if value > most:
        raise InputError(f"“{name}” can be {most:,} at most.")
    return int(value)


def position_of(text: str) -> float | None:
    """Roughly where a plain number, fraction or percentage lies; None for any other text.

    >>> position_of("35%"), position_of("1/4"), position_of("sqrt(2)")
    (0.35, 0.25, None)
    """
    try:
        text = odds_as_fraction(text).strip().replace("−", "-")
        top, slash, bottom = text.removesuffix("%").partition("/")
        value = float(top) / (float(bottom) if slash else 1) / (100 if text.endswith("%") else 1)
    except (InputError, ValueError, ZeroDivisionError):
        return None
    return value if math.isfinite(value) else None


def text_at(position: float, step: float, *, percent: bool = False) -> str:
    """The nearest multiple of `step`, with no trace of binary rounding.

    >>> text_at(0.30000000000000004, 0.1), text_at(0.349, 0.01, percent=True)
    ('0.3', '35%')
    """
    value = (round(position / step) * Decimal(f"{step:.12g}") * (100 if percent else 1)).normalize()
    text = f"{value:f}" if abs(value.adjusted()) < 20 else f"{value:e}"
    return f"{text}%" if percent else text
