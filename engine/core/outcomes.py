"""Comparing outcomes, which may be numbers, text or spans."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from engine.core.errors import InputError
from engine.core.formatting import plain
from engine.core.numbers import Ball, Number, compare, floor
from engine.core.signs import COMPARISONS
from engine.core.spans import Span, as_span
from engine.core.table import Outcome

RATIONAL = frozenset({int, Fraction})


@dataclass(frozen=True, slots=True)
class Failed:
    """An outcome that is an error. It is raised only if the answer turns out to depend on it."""

    message: str


def comparison(sign: str, a: Outcome, b: Outcome) -> int | Span:
    """1 or 0, or a span of both where a span leaves it open."""
    if type(a) in RATIONAL and type(b) in RATIONAL:
        return int(COMPARISONS[sign](a, b))
    if type(a) is Span or type(b) is Span:
        return _span_comparison(sign, a, b)
    if type(a) is str or type(b) is str:
        if sign not in ("==", "!="):
            raise InputError(
                f'The text "{a if type(a) is str else b}" has no order, so {sign} cannot compare it.'
            )
        return int(COMPARISONS[sign](a, b))
    return int(COMPARISONS[sign](compare(a, b), 0))


def _span_comparison(sign: str, a: Outcome, b: Outcome) -> int | Span:
    known, other = (a, b) if type(a) is Span else (b, a)
    open_question = Span(0, 1, known.closing and type(other) is not Span)
    if type(other) is str:
        # Only a span with no ends can hide text.
        return open_question if known.low is None and known.high is None else int(sign == "!=")
    gap = as_span(a - b)
    lowest = -1 if gap.low is None else compare(gap.low, 0)
    highest = 1 if gap.high is None else compare(gap.high, 0)
    verdicts = {COMPARISONS[sign](each, 0) for each in range(lowest, highest + 1)}
    return int(verdicts.pop()) if len(verdicts) == 1 else open_question


@dataclass(frozen=True, slots=True)
class Test:
    """A condition on one value: any of the `clauses` holds, each being comparisons that all hold."""

    __test__ = False

    clauses: tuple[tuple[tuple[str, Outcome], ...], ...]

    @staticmethod
    def of(sign: str, operand: Outcome) -> Test:
        return Test((((sign, operand),),))

    def __call__(self, value: Outcome) -> int | Span:
        verdict: int | Span = 0
        for clause in self.clauses:
            holds: int | Span = 1
            for sign, operand in clause:
                # Text lies in no range of numbers.
                part = 0 if type(value) is str and len(clause) > 1 else comparison(sign, value, operand)
                if part != 1:
                    holds = part
                    if part == 0:
                        break
            if holds == 1:
                return 1
            verdict = holds or verdict
        return verdict


def number(value: Outcome, use: str) -> Number:
    """`use` finishes the sentence "… needs a number"."""
    if isinstance(value, int | Fraction | Ball):
        return value
    if type(value) is Span:
        raise Unsettled
    raise InputError(f'{use} needs a number, but got the text "{value}".')


def whole(value: Outcome, use: str, least: int | None = 0) -> int:
    amount = number(value, use)
    if isinstance(amount, Ball) and compare(amount, nearest := floor(amount)) == 0:
        amount = nearest
    if isinstance(amount, Ball) or amount.denominator != 1 or (least is not None and amount < least):
        kind = "a whole number" if least is None else f"a whole number, {least} or more"
        raise InputError(f"{use} must be {kind}, but it is {plain(amount)}.")
    return amount.numerator


class Unsettled(Exception):
    """A span stands where only a definite value will do, so the outcome is unknown."""
