"""A formula's last line as a function of its named numbers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from engine.core import limits
from engine.core.errors import InputError, in_field
from engine.core.formatting import decimal, plain
from engine.core.numbers import Number, Rational, simplest
from engine.core.results import TableResult, ValueResult
from engine.design import fields
from engine.design.conditions import is_condition
from engine.forms.sweeps import numbers_in
from engine.formula import syntax as s
from engine.formula.lines import is_name, parse
from engine.formula.program import Program
from engine.formula.session import Session
from engine.workbook.dice_tools import Subject, Sweep

MOST_VALUES = 200
_MOST_DIGITS = 40
TEST_WORDS = {"==": "exactly", ">=": "at least", "<=": "at most"}
Values = Mapping[str, Rational]


def swept_values(sweep: Sweep, field: str) -> list[Rational]:
    low, high = bounds_of(sweep, field)
    step = fields.positive(sweep.step, f"{field} step")
    count = (high - low) // step + 1
    with in_field(f"{field} step"):
        limits.check(count, MOST_VALUES, "values in a sweep", "Try a larger step or a shorter range.")
    return [simplest(low + turn * step) for turn in range(count)]


def bounds_of(sweep: Sweep, field: str) -> tuple[Rational, Rational]:
    low, high = fields.rational(sweep.low, f"{field} low"), fields.rational(sweep.high, f"{field} high")
    if low > high:
        raise InputError("A range runs from a lower number to a higher one.", field=f"{field} high")
    return low, high


def number_of(result: ValueResult) -> Number:
    if isinstance(result.value, str):
        raise InputError(f'This needs a number, but the last line gives "{result.value}".', field="text")
    return result.value


class Measured:
    """Each value goes into the `name = number` line itself, so every line and function sees it."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        with in_field("text"):
            self._lines = parse(subject.text)
            self._typed = numbers_in(subject.text) or {}
            self._last = _last_output(self._lines)
            if not self._typed:
                raise InputError("Name a number to vary, on a line of its own, as in dice = 5.")
            self.notes = Session([*self._lines, *self._value_line()]).notes
        self.numbers = {name: fields.rational(text, "text") for name, text in self._typed.items()}
        """As the formula has them."""
        self.name = self._last.label or self._last.text
        self._is_condition = is_condition(self._last.expression, Program(self._lines))

    def _value_line(self) -> list[s.Line]:
        """A named number that the roll is compared with is in use, though no line uses it."""
        value = self._subject.value.strip()
        return parse(value) if value in self._typed and self._subject.measure != "mean" else []

    @cached_property
    def _own_figure(self) -> ValueResult | None:
        """The last line's value, if it is one number such as P(…) and not a roll."""
        try:
            result = None if self._is_condition else Session(self._lines).result(self._last.expression)
        except InputError:
            is_statistic = Program(self._lines).averages(self._last.expression)
            if is_statistic and not isinstance(self._last.expression, s.Given):
                raise
            return None
        return result if isinstance(result, ValueResult) else None

    @property
    def is_roll(self) -> bool:
        """If not, the last line itself says what to measure."""
        with in_field("text"):
            return not self._is_condition and self._own_figure is None

    @property
    def is_chance(self) -> bool:
        if self.is_roll:
            return self._subject.measure != "mean"
        return self._own_figure is None or self._own_figure.kind == "chance"

    @property
    def label(self) -> str:
        if not self.is_roll:
            return f"Chance of {self.name}" if self._is_condition else self.name
        if not self.is_chance:
            return f"Mean of {self._last.label}" if self._last.label else "Mean"
        test = f"{TEST_WORDS[self._subject.test]} {self._subject.value.strip()}"
        return f"Chance that {self._last.label} is {test}" if self._last.label else f"Chance of {test}"

    @property
    def question(self) -> str:
        """What is worked out, as formula text."""
        text = self._last.text
        if not self.is_roll:
            return f"P({text})" if self._is_condition else text
        if not self.is_chance:
            return f"E({text})"
        return f"P(({text}) {self._subject.test} {self._subject.value.strip()})"

    def written(self, name: str, value: Rational) -> str:
        """A value in the form that its number was typed in."""
        if 10**_MOST_DIGITS % value.denominator:
            return plain(value)
        if self._typed[name].endswith("%"):
            return f"{decimal(value * 100, _MOST_DIGITS)}%"
        return decimal(value, _MOST_DIGITS)

    def setting(self, values: Values) -> str:
        return ", ".join(f"{name} = {self.written(name, value)}" for name, value in values.items())

    def at(self, values: Values) -> ValueResult:
        asked = self._asked
        with self._session(values) as session:
            if self.is_chance and self._own_figure is None:
                return session.chance(asked)
            result = session.result(asked)
            if not isinstance(result, ValueResult):
                raise InputError("The last line must be a roll for every value, or else for none.")
            number_of(result)
            return result

    def roll_at(self, values: Values) -> TableResult:
        with self._session(values) as session:
            result = session.result(self._last.expression, self.setting(values))
            assert isinstance(result, TableResult)
            return result

    @cached_property
    def _asked(self) -> s.Node:
        roll = self._last.expression
        if not self.is_roll:
            return roll
        if not self.is_chance:
            return s.Call("E", (roll,), place=roll.place)
        value = self._subject.value.strip()
        if is_name(value) and value not in self.numbers:
            raise InputError(f"Use a number, or one of {', '.join(self.numbers)}.", field="value")
        bound = s.Name(value) if value in self.numbers else s.Numeral(fields.rational(value, "value"))
        subject = roll.subject if isinstance(roll, s.Given) else roll
        test = s.Comparison((subject, bound), (self._subject.test,), place=subject.place)
        return replace(roll, subject=test) if isinstance(roll, s.Given) else test

    @contextmanager
    def _session(self, values: Values) -> Iterator[Session]:
        lines = [
            replace(line, expression=s.Numeral(simplest(Fraction(values[line.name]))))
            if isinstance(line, s.Definition) and line.name in values
            else line
            for line in self._lines
        ]
        with in_field("text"):
            try:
                yield Session(lines)
            except InputError as error:
                if values:
                    error.message = f"With {self.setting(values)}: {error.message}"
                raise


def _last_output(lines: list[s.Line]) -> s.Output:
    outputs = [line for line in lines if isinstance(line, s.Output)]
    if not outputs:
        raise InputError("End with a line to measure, such as (dice)d6.")
    if outputs[-1].loops:
        raise InputError("Leave out the for, and name its number, as in n = 3.", place=outputs[-1].place)
    return outputs[-1]
