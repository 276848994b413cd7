"""From a file or pasted text to a deck list. The content tells the format."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

from engine.core import limits
from engine.core.textfiles import read_text, with_plain_line_ends
from engine.deck.lists.hearthstone import read_hearthstone
from engine.deck.lists.leaders import with_leader_found
from engine.deck.lists.listing import NOT_A_ROW, DeckList, NoDeckError
from engine.deck.lists.markup import read_markup
from engine.deck.lists.passcodes import read_ydk, read_ydke
from engine.deck.lists.tables import read_table
from engine.deck.lists.text import read_text_list

# The colours of a terminal, control codes, byte-order and direction marks, and halves of characters.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\ud800-\udfff]"
)
_MISREAD_UTF8 = re.compile("[ÂÃ][^\x00-\x7f]|â€[^\x00-\x7f]")
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_READERS = (read_markup, read_ydke, read_hearthstone, read_ydk, read_table)
_IS_IT_A_LIST = "Is it a deck list?"
_FEWEST_ROWS_AMONG_PROSE = 10


def read_list_file(path: Path) -> DeckList:
    return read_list(list_text(path))


def list_text(path: Path) -> str:
    with suppress(OSError):
        limits.check(path.stat().st_size, 4 * limits.LIST_LENGTH, "bytes in a deck list", _IS_IT_A_LIST)
    return read_text(path)


def read_list(text: str) -> DeckList:
    limits.check(len(text), limits.LIST_LENGTH, "characters in a deck list", _IS_IT_A_LIST)
    text = _MISREAD_UTF8.sub(_mended, _INVISIBLE.sub("", with_plain_line_ends(text))).translate(_WIDE_DIGITS)
    limits.check(text.count("\n"), limits.LIST_LINES, "lines in a deck list", _IS_IT_A_LIST)
    listed = next(filter(None, (read(text) for read in _READERS)), None) or read_text_list(text)
    _check_is_a_deck(listed)
    copies = sum(entry.copies for entry in listed.entries)
    limits.check(copies, limits.DECK_SIZE, "cards in a deck", _IS_IT_A_LIST)
    return with_leader_found(listed.with_entries(listed.entries))


def _mended(garbled: re.Match[str]) -> str:
    """`PokÃ©gear` is UTF-8 that some program took for Windows-1252."""
    with suppress(UnicodeError):
        return garbled[0].encode("cp1252").decode()
    return garbled[0]


def _check_is_a_deck(listed: DeckList) -> None:
    advice = "Write a count and a name on each line, as in 3 Terraforming."
    if not listed.entries:
        raise NoDeckError(f"No line of this is a card in a deck. {advice}")
    rows, unread = len(listed.entries), sum(line.why == NOT_A_ROW for line in listed.skipped)
    if unread > max(5, (2 if rows < _FEWEST_ROWS_AMONG_PROSE else 20) * rows):
        raise NoDeckError(f"This is not a deck list: {unread:,} of its lines are not cards. {advice}")
