"""Which faces a modifier applies to."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from engine.core.errors import InputError
from engine.core.signs import COMPARISONS

_OPPOSITES = {"==": "!=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Condition(NamedTuple):
    comparison: str
    operand: str
    """Standard text that needs no brackets after a comparison."""

    @property
    def number(self) -> int | None:
        return int(self.operand) if self.operand.removeprefix("-").isdigit() else None

    @property
    def suffix(self) -> str:
        """As it follows a modifier."""
        return ("" if self.comparison == "==" else self.comparison) + operand_text(self.operand)


def operand_text(text: str) -> str:
    return text if text.isdigit() else f"({text})"


def members_text(values: Collection[int]) -> str:
    """`{1, 4..6}`."""
    runs = (
        [value for _, value in run] for _, run in groupby(enumerate(sorted(values)), lambda p: p[1] - p[0])
    )
    parts = (f"{run[0]}..{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)
    return f"{{{', '.join(parts)}}}"


@dataclass(frozen=True)
class Selection:
    """The faces that meet any of some conditions."""

    single: Condition | None
    """One condition that says it all, if there is one."""
    faces: frozenset[int] | None
    """Unknown when the die or a condition is computed."""

    @classmethod
    def meeting(cls, conditions: Sequence[Condition], possible: Collection[int] | None) -> Selection:
        plain = all(condition.number is not None for condition in conditions)
        only = conditions[0] if len(conditions) == 1 else None
        if possible is not None and plain:
            tests = [(COMPARISONS[condition.comparison], int(condition.operand)) for condition in conditions]
            faces = frozenset(face for face in possible if any(test(face, n) for test, n in tests))
            return cls(only, faces) if only else cls.of(faces, possible)
        if only:
            return cls(only, None)
        if plain and all(condition.comparison == "==" for condition in conditions):
            return cls(None, frozenset(int(condition.operand) for condition in conditions))
        raise InputError("Several conditions on one modifier need plain numbers and ordinary dice.")

    @classmethod
    def of(cls, faces: frozenset[int], possible: Collection[int]) -> Selection:
        others = set(possible) - faces
        single = None
        if len(faces) == 1:
            single = Condition("==", str(min(faces)))
        elif faces and (not others or max(faces) < min(others)):
            single = Condition("<=", str(max(faces)))
        elif faces and min(faces) > max(others):
            single = Condition(">=", str(min(faces)))
        return cls(single, faces)

    @property
    def is_empty(self) -> bool:
        return self.faces is not None and not self.faces

    def test(self, pool: str) -> str:
        if self.single:
            return f"{pool} {self.single.comparison} {self.single.operand}"
        return f"{pool} in {members_text(self.faces or ())}"

    def opposite(self, pool: str) -> str:
        if self.single:
            return f"{pool} {_OPPOSITES[self.single.comparison]} {self.single.operand}"
        return f"{pool} not in {members_text(self.faces or ())}"
