"""Single results as labelled figures, and how exact they are in words."""

from __future__ import annotations

from engine.core import formatting
from engine.core.numbers import Ball, Number, to_float
from engine.core.results import Accuracy, Result, TableResult, ValueResult
from engine.display import Figure

_LONGEST_TYPED = 4_000


def chance_text(chance: Number) -> str:
    return formatting.percent(chance)


def chance_figure(label: str, chance: Number, colour: int | None = None) -> Figure:
    readings = (formatting.short_fraction(chance) or _long_chance(chance), formatting.one_in(chance))
    also = tuple(filter(None, readings))
    return Figure(label, formatting.percent(chance), also, colour, chance=chance_in_full(chance))


def chance_in_full(chance: Number) -> str:
    """As text to type. Nothing if too few of its digits are known."""
    if fraction := formatting.short_fraction(chance, _LONGEST_TYPED):
        return fraction
    # Digits of a chance that is nearly 1 would round it to certainty.
    lead, part = ("1 - ", 1 - chance) if to_float(chance) > 0.999 else ("", chance)
    return f"≈ {lead}{formatting.sure_decimal(part)}" if formatting.is_sure(part) else ""


def _long_chance(chance: Number) -> str:
    """As a decimal, unless that would read as certain."""
    digits = formatting.decimal(chance, 15)
    if digits != "1":
        return digits if formatting.is_sure(chance) else ""
    return f"1 − {formatting.decimal(1 - chance, 4)}" if formatting.is_sure(1 - chance) else ""


def number_figure(label: str, value: Number, colour: int | None = None) -> Figure:
    fraction = formatting.short_fraction(value)
    rounded = (
        fraction if fraction and "/" not in fraction and len(fraction) < 20 else formatting.decimal(value)
    )
    precise = fraction or formatting.sure_decimal(value).removesuffix(".0")
    if isinstance(value, Ball) and rounded == "0":
        return Figure(label, "≈ 0", colour=colour)
    also = () if precise == rounded else (precise,)
    return Figure(label, rounded, also, colour, exact=formatting.short_fraction(value, _LONGEST_TYPED))


def result_figure(result: ValueResult, colour: int | None = None) -> Figure:
    if isinstance(result.value, str):
        return Figure(result.name, result.value, colour=colour)
    if result.kind == "density":
        return number_figure(f"{result.name} (a density)", result.value, colour)
    return (chance_figure if result.kind == "chance" else number_figure)(result.name, result.value, colour)


def accuracy_text(*results: Result | Accuracy) -> str:
    worst = Accuracy.worst(*(each if isinstance(each, Accuracy) else each.accuracy for each in results))
    omitted = max(
        (each.omitted for each in results if isinstance(each, ValueResult | TableResult)),
        key=to_float,
        default=0,
    )
    left_out = f"a chance of {formatting.decimal(omitted, 2)} is left out" if omitted else ""
    if worst is Accuracy.CUT_OFF:
        return f"Cut off: {left_out}" if omitted else "Cut off"
    text = {Accuracy.ROUNDED: "Rounded: right to 15 digits or more"}.get(worst, worst.capitalize())
    return f"{text}; the list of results has no end, and {left_out}" if omitted else text
