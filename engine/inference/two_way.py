"""The two-way table that some chances of two events fix.

Each chance is a linear equation on the four cells: P(E | C) = p says P(E and C) − p P(C) = 0. As no cell is
negative, the tables that fit make a polytope, whose corners tell whether there are none, one or many.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from flint import fmpq_mat

from engine.core import formatting
from engine.core.errors import InputError
from engine.core.numbers import Rational, from_fmpq, simplest, to_fmpq
from engine.core.words import listed
from engine.inference.events import CELLS, CHANCES, Cells, Chance, Names


@dataclass(frozen=True)
class Fact:
    chance: Chance
    value: Rational
    field: str = ""


@dataclass(frozen=True)
class TwoWay:
    cells: tuple[Rational, ...]

    def total(self, cells: Cells) -> Rational:
        return simplest(sum(self.cells[cell] for cell in cells))

    def chance(self, chance: Chance) -> Rational | None:
        """None if its condition never happens."""
        below = self.total(chance.condition)
        return simplest(Fraction(self.total(chance.event)) / below) if below else None


def solve(facts: Sequence[Fact], names: Names) -> TwoWay:
    for size in range(2, len(facts) + 1):
        for some in combinations(facts, size):
            if not _can_hold(some):
                raise _contradiction(some, names)
    corners = _corners(facts)
    if len(corners) > 1:
        raise _too_little(facts, corners, names)
    return corners[0]


def _corners(facts: Sequence[Fact]) -> list[TwoWay]:
    """A corner is the only solution that leaves some set of cells empty."""
    equations: list[list[Rational]] = [[1, 1, 1, 1, 1]]
    for fact in facts:
        event, condition = fact.chance.event, fact.chance.condition
        equations.append([*((cell in event) - fact.value * (cell in condition) for cell in range(4)), 0])
    corners = []
    for size in range(1, 5):
        for used in combinations(range(4), size):
            reduced, rank = fmpq_mat([[to_fmpq(row[at]) for at in (*used, 4)] for row in equations]).rref()
            if rank == size and reduced[size - 1, size - 1] == 1:
                values = {cell: from_fmpq(reduced[row, size]) for row, cell in enumerate(used)}
                if min(values.values()) > 0:
                    corners.append(TwoWay(tuple(values.get(cell, 0) for cell in range(4))))
    return corners


def _values(chance: Chance, corners: Sequence[TwoWay]) -> list[Rational]:
    """A ratio of sums of cells is least and greatest at corners. Empty if the condition never happens."""
    return sorted({value for corner in corners if (value := corner.chance(chance)) is not None})


def _can_hold(facts: Sequence[Fact]) -> bool:
    corners = _corners(facts)
    return all(_values(fact.chance, corners) for fact in facts)


def _contradiction(facts: Sequence[Fact], names: Names) -> InputError:
    """For facts of which any fewer can hold. It blames the last that the others rule out."""
    lead = "These chances contradict each other."
    for blamed in reversed(facts):
        others = [fact for fact in facts if fact is not blamed]
        values = _values(blamed.chance, _corners(others))
        if values and not values[0] <= blamed.value <= values[-1]:
            allowed = f"be {_share(values[0])}" if len(values) == 1 else f"lie {_stretch(values)}"
            return InputError(
                f"{lead} With {_listed(others, names)}, {names.label(blamed.chance)} must {allowed}, "
                f"so it cannot be {_share(blamed.value)}.",
                field=blamed.field,
            )
    corners = _corners(facts)
    blamed = next(f for f in reversed(facts) if f.chance.condition_key and not _values(f.chance, corners))
    condition = names.words(blamed.chance.condition_key)
    return InputError(
        f"{lead} {_listed(facts, names)} can hold together only if “{condition}” never happens, "
        f"and then {names.label(blamed.chance)} has no meaning.",
        field=blamed.field,
    )


def _too_little(facts: Sequence[Fact], corners: Sequence[TwoWay], names: Names) -> InputError:
    blamed, reason = facts[-1], ""
    followers = (
        (fact, others)
        for size in range(1, len(facts))
        for fact in reversed(facts)
        for others in combinations([other for other in facts if other is not fact], size)
        if len(_values(fact.chance, _corners(others))) == 1
    )
    if found := next(followers, None):
        blamed, others = found
        reason = f" {names.label(blamed.chance)} adds nothing: it follows from {_listed(others, names)}."
    loose = next(each for each in (CHANCES["A"], CHANCES["B"], *CELLS) if len(_values(each, corners)) > 1)
    return InputError(
        f"These chances do not fix the rest.{reason} {names.label(loose)} could still lie anywhere "
        f"{_stretch(_values(loose, corners))}, so give that instead.",
        field=blamed.field,
    )


def _share(value: Rational) -> str:
    """Unrounded, so that a bound never reads the same as a value that it rules out."""
    percent = formatting.decimal(value * 100, 30)
    return f"{percent}%" if len(percent) < 25 else formatting.short_fraction(value) or f"about {percent}%"


def _stretch(values: Sequence[Rational]) -> str:
    return f"between {_share(values[0])} and {_share(values[-1])}"


def _listed(facts: Sequence[Fact], names: Names) -> str:
    return listed([f"{names.label(fact.chance)} = {_share(fact.value)}" for fact in facts])
