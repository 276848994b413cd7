"""Numbers and verdicts in the words that every analysis uses."""

from __future__ import annotations

import math
from fractions import Fraction

from engine.core.formatting import at_most, decimal, percent, plain
from engine.core.numbers import Ball, Number
from engine.display import Figure
from engine.samples.sample import Sample

SMALLEST_P = 1e-300
EXACT = "Computed from the exact decimals, and rounded for display"


def as_latex(text: str) -> str:
    mantissa, _, power = text.partition("e")
    return rf"{mantissa} \times 10^{{{power}}}" if power else text


def value_latex(value: Number, digits: int = 0, *, related: bool = False) -> str:
    """A decimal; if `related`, after the sign = or ≈ that fits it."""
    text = decimal(value, digits)
    sign = "= " if not isinstance(value, Ball) and Fraction(text) == value else r"\approx "
    return sign * related + as_latex(text)


def rounded(value: float, digits: int = 4, *, keep_zeros: bool = False) -> str:
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "∞" if value > 0 else "-∞"
    return decimal(Fraction(value), at_most(digits) if digits <= 6 else digits, keep_zeros=keep_zeros)


def place(sample: Sample, offset: float) -> str:
    """A float that is measured from the sample's origin, as a value."""
    return (
        decimal(Fraction(offset) + sample.origin, sample.digits) if math.isfinite(offset) else rounded(offset)
    )


def axis_label(sample: Sample, name: str) -> str:
    return f"{name} − ({decimal(sample.origin, sample.digits)})" if sample.origin else name


def share_range(low: float, high: float) -> str:
    return f"{percent(Fraction(float(low)), 3)} to {percent(Fraction(float(high)), 3)}"


def p_text(p: float, least: float = SMALLEST_P) -> str:
    """`least` is how far down the method can be trusted."""
    text = rounded(p, 3) if p >= least else f"< {least:g}"
    return f"> 0.{'9' * at_most(3)}" if text == "1" and p < 1 else text


def rounding_doubt(sample: Sample) -> tuple[str, ...]:
    """For evidence against a curve, where it may be no more than the steps in the data."""
    words = f"The values go in steps of {plain(sample.grain)}. Such rounding can by itself give this verdict."
    return (words,) * sample.is_coarse


def significance(confidence: str) -> Fraction:
    return 1 - Fraction(confidence) / 100


def level_text(confidence: str) -> str:
    return f"{100 - int(confidence)}% level"


def no_evidence(claim: str, confidence: str) -> Figure:
    """The reason is short, as it shares a line with a claim that may hold a formula."""
    return Figure(
        "", "", (f"that does not prove it ({level_text(confidence)})",), claim=f"No evidence against {claim}"
    )
