"""A family's declared formulas, filled with the user's numbers as LaTeX."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction
from string import Template

from engine.core import formatting
from engine.core.family_forms import FamilyForm
from engine.core.numbers import Ball, Number, sharp
from engine.questions import latex
from engine.questions.distributions.subject import Subject

_GREEK = {"λ": r"\lambda", "μ": r"\mu", "σ": r"\sigma", "θ": r"\theta", "α": r"\alpha"}


def tex(value: Number) -> str:
    """A decimal where that is exact and short, as it was most likely typed."""
    text = formatting.plain(value)
    return _signed(text if re.fullmatch(r"-?[\d.]{1,14}", text) else latex.number(value))


def _signed(text: str) -> str:
    """Outside braces, a sign is spaced as a subtraction."""
    return f"{{{text}}}" if text.startswith("-") else text


def given_percent(share: Number) -> str:
    """A share that was typed, or is half of one, is not padded with zeros."""
    text = formatting.plain(share * 100)
    is_whole_text = not isinstance(share, Ball) and re.fullmatch(r"[\d.]{1,14}", text)
    return f"{text}%" if is_whole_text and Fraction(text) == share * 100 else formatting.percent(share)


def bracketed(value: Number) -> str:
    return _in_brackets(tex(value))


def _in_brackets(text: str) -> str:
    return text if re.fullmatch(r"[\d.]+", text) else rf"\left({text}\right)"


def worth(value: Number) -> str:
    """The end of an equation: its sign and the value."""
    return f"{latex.equals(value)} {tex(sharp(value))}"


def decimal_worth(value: Number) -> str:
    """As `worth`, but never a fraction."""
    text = formatting.decimal(sharp(value))
    sign = "=" if not isinstance(value, Ball) and "e" not in text and Fraction(text) == value else r"\approx"
    return f"{sign} {rounded(value)}"


def rounded(value: Number) -> str:
    digits, _, exponent = formatting.decimal(sharp(value)).partition("e")
    return _signed(rf"{digits} \times 10^{{{exponent}}}" if exponent else digits)


def filled(subject: Subject, template: str, x: Number | None = None) -> str:
    """With no x, that stays a letter."""
    assert subject.form
    names = (parameter.name for parameter in subject.form.parameters)
    texts = dict(zip(names, map(tex, subject.parameters), strict=True))
    texts |= {} if x is None else {"x": tex(x)}
    return _substituted(template, texts | {f"{name}_": _in_brackets(text) for name, text in texts.items()})


def in_symbols(form: FamilyForm, template: str) -> str:
    """With the letter in each parameter's label, or else its name."""
    texts: dict[str, str] = {}
    for parameter in form.parameters:
        letter = parameter.label.rpartition(", ")[2]
        word = rf"\mathrm{{{parameter.name.partition('_')[0]}}}"
        symbol = f" {_GREEK.get(letter, letter) if len(letter) == 1 else word} "
        texts |= {parameter.name: symbol, f"{parameter.name}_": symbol}
    return _substituted(template, texts)


def _substituted(template: str, texts: Mapping[str, str]) -> str:
    return Template(template).substitute({"x": "x", "x_": "x", **texts})
