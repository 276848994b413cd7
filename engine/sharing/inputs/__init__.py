"""The inputs that the open view reads, in words and as they were typed."""

from __future__ import annotations

from engine.sharing.inputs import deck, dice, distributions, gambling
from engine.sharing.inputs.entries import Entries, Entry, Setting
from engine.workbook import Sheet
from engine.workbook.deck import DeckSheet
from engine.workbook.dice import DiceSheet
from engine.workbook.distributions import DistributionsSheet


def described(sheet: Sheet) -> tuple[Entry, ...]:
    """Whatever was left blank is left out."""
    return tuple(
        entry
        for entry in _entries(sheet)
        if (entry.text.strip() if isinstance(entry, Setting) else entry.rows)
    )


def _entries(sheet: Sheet) -> Entries:
    if isinstance(sheet, DiceSheet):
        return dice.entries(sheet)
    if isinstance(sheet, DeckSheet):
        return deck.entries(sheet)
    if isinstance(sheet, DistributionsSheet):
        return distributions.entries(sheet)
    return gambling.entries(sheet)
