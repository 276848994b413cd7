"""The standard text being written: named numbers first, then each roll after the helpers it needs."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import count

from engine.core.errors import InputError, Place
from engine.formula import syntax as s
from engine.formula.lines import is_name, parse_expression


@dataclass(frozen=True)
class Translation:
    text: str
    notes: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    """The named numbers that stand for `@{attr}`, `@path` and their like, in order of first use."""
    origins: tuple[Place, ...] = ()
    """For each line of `text`, the part of the original that it came from. Empty for standard text."""

    def original_place(self, place: Place | None) -> Place | None:
        """Where in the original to point for an error at `place` in `text`."""
        if place is None or not self.origins:
            return place
        return self.origins[min(self.text.count("\n", 0, place[0]), len(self.origins) - 1)]


class Program:
    def __init__(self, values: Mapping[str, str], defined: Collection[str]) -> None:
        self.place: Place = (0, 0)
        """The roll being translated."""
        self._values = values
        self._attributes: dict[str, str] = {}
        self._numbers: list[tuple[str, Place]] = []
        self._lines: list[tuple[str, Place]] = []
        self._defined = defined
        self._taken = set(defined)
        self._untried: dict[tuple[str, bool], count[int]] = {}
        """For each stem, the numbers not yet tried."""
        self._notes: dict[str, None] = {}

    def translation(self) -> Translation:
        lines = self._numbers + self._lines
        text, origins = "\n".join(line for line, _ in lines), tuple(place for _, place in lines)
        return Translation(text, tuple(self._notes), tuple(self._attributes.values()), origins)

    def note(self, note: str) -> None:
        self._notes[note] = None

    def attribute(self, path: str, place: Place, default: str = "") -> str:
        """The name that stands for an attribute, defined on first use."""
        if path.casefold() in self._attributes:
            return self._attributes[path.casefold()]
        stem = re.sub(r"\W+", "_", path).strip("_")
        stem = stem if is_name(stem) else "n_" + re.sub(r"[^a-zA-Z0-9_]", "", stem)
        if stem in self._defined:
            return stem
        name = self._attributes[path.casefold()] = self._free_name(stem)
        value = " ".join(self._values.get(name, "").split())
        if not value:
            value = default or "0"
            self.note(f"{name} has no value yet, so it counts as {value}.")
        _check_number(name, value, place)
        self._numbers.append((f"{name} = {value}", place))
        return name

    def named(self, stem: str, text: str) -> str:
        """A name for one roll of `text`, so that it can be used twice."""
        if text.isdigit() or (text in self._taken and is_name(text)):
            return text
        name = self.helper_name(stem)
        self.define(f"{name} = {text}")
        return name

    def helper_name(self, stem: str) -> str:
        return self._free_name(f"{stem}_", numbered=True)

    def define(self, line: str) -> None:
        self._lines.append((line, self.place))

    def output(self, text: str, label: str, typed: str) -> None:
        """A roll under its label. One that leans on helpers is easier to know by what was typed."""
        label = _as_label(label or (typed if self._lines and self._lines[-1][1] == self.place else ""))
        # A one-word label is also a name, which must be free.
        if label.isidentifier() and (label in self._taken or not is_name(label)):
            label = f"{label} roll"
        self._taken.add(label)
        plain = re.fullmatch(r"[\w ]+", label) and not label.lower().startswith("for ")
        self.define(text if not label else f"{label}: {text}" if plain else f'"{label}": {text}')

    def _free_name(self, stem: str, *, numbered: bool = False) -> str:
        numbers = self._untried.setdefault((stem, numbered), count(1))
        names = (stem if number == 1 and not numbered else f"{stem}{number}" for number in numbers)
        name = next(name for name in names if name not in self._taken)
        self._taken.add(name)
        return name


def _as_label(words: str) -> str:
    return " ".join(words.replace('"', "").split()) if any(map(str.isalpha, words)) else ""


def _check_number(name: str, value: str, place: Place) -> None:
    try:
        tree = parse_expression(value)
    except InputError as error:
        raise InputError(
            f"The value of {name} does not read. {error.message}", field=name, place=place
        ) from None
    if not all(isinstance(node, s.Numeral | s.Negative | s.Sum | s.Binary) for node in tree.walk()):
        message = f"The value of {name} must be a number. Write dice in the roll itself."
        raise InputError(message, field=name, place=place)
