"""What is asked of an estimate, and the careful words for the result."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from engine.core import formatting, limits
from engine.core.errors import InputError, in_field
from engine.core.numbers import Ball, Number, Rational, log10, magnitude, size_in_bits
from engine.design import fields
from engine.display import Figure
from engine.inference.means import Ends
from engine.workbook.infer import MeanInputs, ProportionInputs, Side

MOST_OBSERVATIONS = 10**9
_MOST_DIGITS = 300
_SIGNS = {"two-sided": "≠", "less": "<", "greater": ">"}
_WORDS = {"two-sided": "differs from", "less": "is below", "greater": "is above"}


def typed_number(text: str, field: str) -> Rational:
    if not text.strip():
        raise InputError("Type a number here.", field=field)
    value = fields.rational(text, field)
    with in_field(field):
        limits.check(size_in_bits(value) * 0.3, _MOST_DIGITS, "digits", "Use other units.")
    return value


def typed_count(text: str, field: str, least: int) -> int:
    value = typed_number(text, field)
    if value.denominator != 1 or value < least:
        raise InputError(f"This needs a whole number, {least} or more.", field=field)
    with in_field(field):
        limits.check(int(value), MOST_OBSERVATIONS, "observations", "Use a smaller sample.")
    return int(value)


def level_text(share: Number) -> str:
    return f"{formatting.decimal(share * 100, 15)}%"


def p_text(p: Number) -> str:
    """An uncertain thing never shows as 1."""
    text = formatting.decimal(p, usual=4)
    if len(text.partition("e-")[2]) > 9:
        return "< 1e-999999999"
    if text == "1" and (isinstance(p, Ball) or p != 1):
        return f"> 0.{'9' * formatting.at_most(4)}"
    return text


def digits_to_part(value: Number, error: Number) -> int:
    """Enough that the ends of a narrow interval round a large value do not read the same."""
    if not value or not error:
        return 5
    return max(5, min(17, 4 + int(log10(magnitude(value)) - log10(error))))


def digits_of_ends(needed: int) -> int:
    """The digits that an interval needs, with as many more or fewer as the user's choice adds to 5."""
    return min(max(needed, 15), needed + formatting.digits_shown(5) - 5)


@dataclass(frozen=True)
class Question:
    subject: str
    """Such as `the mean`."""
    symbol: str
    null: Rational | None
    """None if only an interval is wanted."""
    side: Side
    confidence: Rational
    written: Callable[[Number], str]

    @property
    def hypotheses(self) -> str:
        null = self.null_text
        return f"H₀: {self.symbol} = {null} against H₁: {self.symbol} {_SIGNS[self.side]} {null}"

    @property
    def null_text(self) -> str:
        assert self.null is not None
        return self.written(self.null) if self.symbol.startswith("p") else formatting.plain(self.null)

    def ends_text(self, ends: Ends) -> str:
        low, high = (None if end is None else self.written(end) for end in ends)
        return f"at most {high}" if low is None else f"at least {low}" if high is None else f"{low} to {high}"

    def interval_figure(self, ends: Ends, method: str = "") -> Figure:
        named = f" for {self.subject}" if self.null is None else ""
        return Figure(f"{level_text(self.confidence)} {method}interval{named}", self.ends_text(ends))

    def p_figure(self, p: Number) -> Figure:
        longer = formatting.short_fraction(p) or formatting.decimal(p, 15)
        also = () if longer in (p_text(p), "1") or len(longer) > 32 else (longer,)
        return Figure(f"p-value of {self.hypotheses}", p_text(p), also)

    def rejects(self, p: Number) -> bool:
        return p <= 1 - self.confidence

    def verdict(self, p: Number) -> Figure:
        level = f"at the {level_text(1 - self.confidence)} level"
        if self.rejects(p):
            claim = "Evidence against H₀"
            reason = f"{level}, the data suggest that {self.subject} {_WORDS[self.side]} {self.null_text}"
        else:
            claim, reason = "No evidence against H₀", f"{level}, which does not show that H₀ is true"
        return Figure("Verdict", claim, (reason,), claim=claim)

    def meaning(self, p: Number) -> str:
        size, outcome = ("at most", "rejected") if self.rejects(p) else ("more than", "not rejected")
        return (
            f"If H₀ were true, a result at least this extreme would have a chance of "
            f"{formatting.percent(p)}. That is {size} {level_text(1 - self.confidence)}, so H₀ is {outcome}. "
            "A p-value is not the chance that H₀ is true."
        )

    @property
    def coverage(self) -> str:
        return f"{level_text(self.confidence)} of intervals that are made this way hold the true value."


def read_confidence(inputs: MeanInputs | ProportionInputs) -> Rational:
    confidence = typed_number(inputs.confidence, "confidence")
    if not Fraction(1, 2) < confidence < 1:
        raise InputError("A confidence lies above 50% and below 100%. Write it as 95%.", field="confidence")
    return confidence


def read_side(inputs: MeanInputs | ProportionInputs) -> Side:
    return inputs.side if inputs.goal == "test" else "two-sided"
