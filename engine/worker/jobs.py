"""Every kind of job. A job is a Struct; its type says which function answers it, and with what."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from msgspec import Struct

from engine.display import Answer
from engine.pictures import Illustrated, IllustratedSheet
from engine.simulating import OneRoll, Rolled, Simulated, Simulation
from engine.workbook import Sheet
from engine.workbook.deck import DeckSheet, Tuning
from engine.workbook.dice import DiceSheet
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.gambling import GamblingSheet


class Formulas(Struct, frozen=True):
    latex: tuple[str, ...]
    colour: str


class Typeset(Struct, frozen=True):
    latex: str
    colour: str
    svg: str
    """Empty if the formula could not be typeset."""


class WholeTable(Struct, frozen=True):
    question: Sheet | IllustratedSheet


class CommandLine(Struct, frozen=True):
    arguments: tuple[bytes, ...]
    """As bytes, because a file's name need not be valid text."""


class DataFile(Struct, frozen=True):
    path: bytes


class Opened(Struct, frozen=True):
    sheets: dict[str, str]


class Kind(NamedTuple):
    module: str
    """Named rather than imported, so that only a worker loads it."""
    function: str
    """Takes the job. If it is a generator, each thing it yields is sent as progress, and the last stands."""
    reply: type

    def load(self) -> Callable[[Any], Any]:
        function: Callable[[Any], Any] = getattr(import_module(self.module), self.function)
        return function


KINDS: dict[type, Kind] = {
    DiceSheet: Kind("engine.questions.dice.sheet", "answer", Answer),
    DeckSheet: Kind("engine.questions.deck.sheet", "answers", Answer),
    Tuning: Kind("engine.questions.deck.tuning", "tune", Answer),
    DistributionsSheet: Kind("engine.questions.distributions.sheet", "answer", Answer),
    IllustratedSheet: Kind("engine.questions.distributions.sheet", "answer", Illustrated),
    GamblingSheet: Kind("engine.questions.gambling.sheet", "answer", Answer),
    Simulation: Kind("engine.questions.simulation.running", "simulate", Simulated),
    OneRoll: Kind("engine.questions.simulation.running", "roll", Rolled),
    Formulas: Kind("engine.worker.typesetting", "typeset", Typeset),
    WholeTable: Kind("engine.worker.whole_table", "whole_table", Answer),
    DataFile: Kind("engine.worker.opening", "opened", Opened),
    CommandLine: Kind("engine.cli.running", "output_of", str),
}
