"""What the engine answers with. The window and the command line both show these."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Literal

from engine.core.numbers import Ball, Number
from engine.core.reducing import reduced_rows
from engine.core.table import Outcome, Table


class Accuracy(StrEnum):
    """From best to worst."""

    EXACT = "exact"
    ROUNDED = "rounded"
    CUT_OFF = "cut off"
    NUMERICAL = "numerical"
    SIMULATED = "simulated"

    @staticmethod
    def of(*values: Number) -> Accuracy:
        return Accuracy.ROUNDED if any(isinstance(value, Ball) for value in values) else Accuracy.EXACT

    @staticmethod
    def worst(*accuracies: Accuracy) -> Accuracy:
        return max(accuracies, key=list(Accuracy).index, default=Accuracy.EXACT)


@dataclass(frozen=True)
class ValueResult:
    name: str
    value: Number | str
    accuracy: Accuracy
    kind: Literal["chance", "density", "number", "text"] = "number"
    omitted: Number = 0
    """For a result that was cut off, the chance that was left out of it."""

    @staticmethod
    def number(name: str, value: Number) -> ValueResult:
        return ValueResult(name, value, Accuracy.of(value))

    @staticmethod
    def chance(name: str, value: Number) -> ValueResult:
        return ValueResult(name, value, Accuracy.of(value), "chance")


@dataclass(frozen=True)
class TableResult:
    """A distribution. The chance held by the table's spans is omitted, never shared out among the rows."""

    name: str
    table: Table
    accuracy: Accuracy
    is_cut_as_asked: bool = False
    """The question itself set the depth that cut it off, so its fractions are exact for that question."""

    @cached_property
    def rows(self) -> list[tuple[Outcome, Number]]:
        """Outcomes in ascending order, each with its chance in lowest terms."""
        return reduced_rows(self.table)

    @property
    def omitted(self) -> Number:
        return self.table.unlisted_chance()


@dataclass(frozen=True)
class PointsResult:
    name: str
    points: list[tuple[Number, Number]]
    accuracy: Accuracy
    headings: tuple[str, str] = ("x", "y")


Result = ValueResult | TableResult | PointsResult


@dataclass
class Report:
    results: list[Result] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)
