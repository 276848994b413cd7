"""The limits of a workbook's file and of a report."""

from pathlib import Path

from engine.core import limits
from engine.sharing.inputs import distributions as reported
from engine.workbook import Workbook, checks, formats
from engine.workbook.blocks import Block
from engine.workbook.data import DataSet, Page
from engine.workbook.deck import CardRow, DeckSheet, NamedGoal, Rules
from engine.workbook.dice_events import MOST_EVENTS
from engine.workbook.dice_rolls import RollCard, RollsInputs
from engine.workbook.explore import MOST_OVERLAYS
from tests.fuzz.sheets import changed, data
from tests.limits.stating import Limit, command, in_controls, refused


def _saved(path, **fields):
    """Written past the checks of saving, as an editor would."""
    Path("book.odds").write_bytes(formats.json_bytes(formats.to_plain(changed(Workbook(), path, **fields))))
    return command("run", "book.odds")


def _file_of(megabytes):
    with Path("book.odds").open("wb") as file:
        file.truncate((megabytes - 1) * 10**6 + 1)
    return command("run", "book.odds")


def _list(words, most, path, name, entry):
    return Limit("files", words, most, refused(lambda n: _saved(path, **{name: (entry,) * n}), "to {:,}"))


def _longest(*field):
    return checks._LENGTHS[field][1]


def _is_printed_whole(lines):
    return "more characters" not in repr(list(reported.entries(data("1\n" * lines))))


LIMITS = [
    Limit("sharing", "lines of a data set", reported._MOST_DATA_LINES, in_controls(_is_printed_whole)),
    Limit("files", "The file", limits.FILE_BYTES // 10**6, refused(_file_of, "limit of {} MB")),
    Limit("files", "one field", checks.LONGEST_TEXT, refused(lambda n: _saved("deck", size="1" * n))),
    Limit(
        "files",
        "A whole number",
        checks.LARGEST_WHOLE,
        refused(lambda n: _saved("deck.advice", seed=n), "to {:,}"),
    ),
    Limit(
        "files",
        "first turn's draws",
        checks._LARGEST[Rules, "first_turn_draws"],
        refused(lambda n: _saved("deck.rules", first_turn_draws=(0, n)), "to {:,}"),
    ),
    Limit(
        "files",
        "extra cards",
        checks._LARGEST[Rules, "second_hand_bonus"],
        refused(lambda n: _saved("deck.rules", second_hand_bonus=n), "to {:,}"),
    ),
    Limit(
        "files",
        "cards in its hand",
        limits.DECK_SIZE,
        refused(lambda n: _saved("deck", hand=str(n))),
    ),
    _list("Rows of a deck", _longest(DeckSheet, "rows"), "deck", "rows", CardRow("Ash")),
    _list(
        "Sheets of data", _longest(DataSet, "pages"), "distributions.data.values", "pages", Page(Block("1"))
    ),
    _list("Rolls", _longest(RollsInputs, "cards"), "dice.rolls", "cards", RollCard()),
    _list("goals", _longest(DeckSheet, "goals"), "deck", "goals", NamedGoal("Ash")),
    _list("keeping a hand", _longest(Rules, "keep"), "deck.rules", "keep", "Ash"),
    _list("Events", MOST_EVENTS, "dice.events", "events", "roll > 1"),
    _list("overlays", MOST_OVERLAYS, "distributions.explore", "overlays", "d6"),
    _list("Any other list", checks.LONGEST_LIST, "gambling.slots", "reels", "Bar"),
]
