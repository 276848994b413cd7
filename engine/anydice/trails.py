"""How each value outside a function came about, so that an output has the notes that are about it."""

from __future__ import annotations

from typing import NamedTuple

from engine.anydice import syntax as s
from engine.anydice.state import Mark

RULES = "settings and functions"
"""Stands among the variables for what every call and every `@` depends on."""


class Cut(NamedTuple):
    """A depth that was reached, with the setting that it had then."""

    mark: int
    depth: int


class Trail(NamedTuple):
    marks: int = 0
    cuts: frozenset[Cut] = frozenset()

    def joined(self, other: Trail) -> Trail:
        if not other.marks or other == self:
            return self
        return Trail(self.marks | other.marks, self.cuts | other.cuts) if self.marks else other

    def doubts(self) -> Trail:
        """What a condition hands on to all that it decides: not its methods, nor its rounded chances."""
        return Trail(self.marks & Mark.DOUBTS, self.cuts) if self.marks else self


def written_by(statement: s.Node) -> set[str]:
    """All that a statement outside functions might change, whichever way it goes."""
    if isinstance(statement, s.Setting | s.Function):
        return {RULES}
    own = {statement.name} if isinstance(statement, s.Assign | s.Loop) else set()
    if isinstance(statement, s.If | s.Branch | s.Loop):
        return own.union(*map(written_by, statement.children()))
    return own
