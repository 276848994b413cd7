"""A figure of the window as a result: its fullest reading, and no more accuracy than that can claim."""

from __future__ import annotations

import re
from decimal import MAX_EMAX, MIN_EMIN, ROUND_DOWN, Context, Decimal
from fractions import Fraction

from engine.core.numbers import simplest
from engine.core.results import Accuracy, ValueResult
from engine.display import Figure
from engine.workbook.bet import ROUGHLY

_DECIMAL = re.compile(r"([-+]?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?)(%?)")
_FRACTION = re.compile(r"-?\d+/\d+")
_MAY_BE_ROUNDED = re.compile(r"≈|\d\.\d|\de[-+]?\d")
_PROMISED_DIGITS = 15
_ARITHMETIC = Context(prec=40, rounding=ROUND_DOWN, Emin=MIN_EMIN, Emax=MAX_EMAX)


def result_of(figure: Figure, accuracy_in_words: str) -> ValueResult:
    name, of_view = figure.label or "Verdict", _accuracy(figure, accuracy_in_words)
    # In a view that is rounded, a fraction is one of the parts that are not.
    of_fraction = Accuracy.EXACT if of_view is Accuracy.ROUNDED else of_view
    if figure.chance and not figure.chance.startswith(ROUGHLY):
        return ValueResult(name, simplest(Fraction(figure.chance)), of_fraction, "chance")
    if figure.exact:
        return ValueResult(name, simplest(Fraction(figure.exact)), of_fraction)
    shown = _decimal(figure.text)
    if figure.claim or (shown is None and not figure.chance):
        text = figure.text or figure.claim
        of_words = Accuracy.ROUNDED if _MAY_BE_ROUNDED.search(text) else Accuracy.EXACT
        return ValueResult(name, text, Accuracy.worst(of_view, of_words), "text")
    if figure.chance:
        accuracy = Accuracy.worst(of_view, Accuracy.ROUNDED)
        return ValueResult(name, _rough_chance(figure.chance), accuracy, "chance")
    assert shown is not None
    for reading in filter(_FRACTION.fullmatch, figure.also[:1]):
        if _agree(fraction := Fraction(reading), shown):
            return ValueResult(name, fraction, of_fraction)
    is_long = len(shown.as_tuple().digits) >= _PROMISED_DIGITS
    of_digits = Accuracy.ROUNDED if is_long else Accuracy.NUMERICAL
    return ValueResult(name, _written(shown), Accuracy.worst(of_view, of_digits))


def _accuracy(figure: Figure, in_words: str) -> Accuracy:
    for accuracy in Accuracy:
        if in_words.startswith(accuracy.capitalize()):
            return accuracy
    # The view mixes methods, and says so in a note.
    if figure.chance:
        return Accuracy.EXACT
    return Accuracy.SIMULATED if Accuracy.SIMULATED in in_words else Accuracy.NUMERICAL


def _decimal(text: str) -> Decimal | None:
    if not (found := _DECIMAL.fullmatch(text.replace("−", "-"))):
        return None
    try:
        return Decimal(found[1].replace(",", "")).scaleb(-2 if found[2] else 0, _ARITHMETIC)
    except ArithmeticError:
        return None


def _rough_chance(typed: str) -> str:
    """One that is nearly 1 is typed as its distance from 1."""
    _, complement, digits = typed.removeprefix(ROUGHLY).strip().rpartition("1 - ")
    if not complement:
        return digits
    # Rounding down keeps an uncertain thing from reading as 1.
    return _written(_ARITHMETIC.subtract(1, _decimal(digits) or _ARITHMETIC.next_plus(0)))


def _agree(fraction: Fraction, shown: Decimal) -> bool:
    """A second reading may be of something else, such as the count behind a test."""
    quotient = _ARITHMETIC.divide(fraction.numerator, fraction.denominator)
    return abs(quotient - shown) <= abs(quotient) / 1000


def _written(value: Decimal) -> str:
    """With a point or an exponent, which is how a reader tells it from an exact number."""
    text = str(value).lower().replace("e+", "e")
    return text if "." in text or "e" in text else f"{text}.0"
