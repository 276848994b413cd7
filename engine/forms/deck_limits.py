"""Holds a deck to what a workbook can store, so that no edit leads to work that cannot be saved."""

from __future__ import annotations

from engine.core.limits import DECK_SIZE
from engine.workbook.checks import LONGEST_LIST, LONGEST_TEXT
from engine.workbook.deck import DeckSheet

MOST_GOALS = MOST_KEEP_RULES = 50
MOST_ROWS = 2 * DECK_SIZE


def limit_passed(sheet: DeckSheet) -> str:
    """The limit, as a sentence, or nothing. It is quick enough to ask at every key."""
    texts = (sheet.playing_cards, sheet.play_for, *sheet.rules.keep, *(goal.text for goal in sheet.goals))
    sizes = (
        (len(sheet.goals), MOST_GOALS, "goals"),
        (len(sheet.rules.keep), MOST_KEEP_RULES, "keep rules"),
        (len(sheet.rows), MOST_ROWS, "rows of cards"),
        (max((len(row.tags) for row in sheet.rows), default=0), LONGEST_LIST, "tags on a card"),
        (max(map(len, texts)), LONGEST_TEXT, "characters in a field"),
    )
    return next(
        (f"A workbook holds at most {most:,} {what}." for size, most, what in sizes if size > most), ""
    )
