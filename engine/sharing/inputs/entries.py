"""What a description of inputs is made of."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.display import Grid

TESTS = {">=": "at least", "==": "exactly", "<=": "at most"}


class Setting(NamedTuple):
    label: str
    text: str


Entry = Setting | Grid
Entries = Iterator[Entry]


def settings(inputs: object, **labels: str) -> Entries:
    """One for each field that is named."""
    for field, label in labels.items():
        yield Setting(label, _text(getattr(inputs, field)))


def listing(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> Grid:
    """Without the rows and columns that are blank all through."""
    cells = [texts for row in rows if any(texts := [_text(value) for value in row])]
    kept = [column for column in range(len(headers)) if any(row[column] for row in cells)]
    return Grid(
        tuple(headers[column] for column in kept),
        tuple(tuple(row[column] for column in kept) for row in cells),
        text_columns=tuple(range(len(kept))),
    )


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)
