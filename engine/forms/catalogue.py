"""Every example of every tab, casino games included, to search and to open."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.forms.bet_games import with_game
from engine.forms.deck_examples import filled_in, with_deck
from engine.workbook import Sheet, Workbook
from engine.workbook.deck import DeckSheet
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_rolls import ANYDICE, RollsInputs
from engine.workbook.examples import StoredExample, stored_examples
from engine.workbook.gambling import GamblingSheet
from engine.workbook.games import Game, games

SHEET_NAMES = ("dice", "deck", "distributions", "gambling")


class Example(NamedTuple):
    title: str
    about: str
    sheet_name: str
    view: str
    opened_in: Callable[[Any], Sheet]
    """Given its tab's sheet. What the example does not need stays as it is."""
    keywords: str = ""
    family: str = ""
    """Only a casino game has one."""

    @property
    def view_title(self) -> str:
        return "Find dice" if self.view == "find" else self.view.capitalize()

    def sheet_in(self, workbook: Workbook) -> Sheet:
        return self.opened_in(getattr(workbook, self.sheet_name))


@cache
def examples_of(sheet_name: str) -> tuple[Example, ...]:
    """The worked questions of one tab, view by view."""
    return tuple(
        Example(each.title, each.about, sheet_name, sheet.view, partial(_opened, each, sheet), each.keywords)
        for each, sheet in stored_examples(sheet_name)
    )


@cache
def casino_games() -> tuple[Example, ...]:
    return tuple(
        Example(
            game.title,
            game.about,
            "gambling",
            "bet",
            partial(_opened_game, game),
            f"{game.name} casino house edge",
            game.family,
        )
        for game in games()
    )


def catalogue() -> tuple[Example, ...]:
    return (*(example for name in SHEET_NAMES for example in examples_of(name)), *casino_games())


def matching(examples: Iterable[Example], query: str) -> list[Example]:
    """Those with a word that starts as each word of the query does. Matches in the title come first."""
    wanted = _words(query).split()

    def hits(text: str) -> int:
        words = _own_words(text)
        return sum(f" {word}" in words for word in wanted)

    found = (
        each
        for each in examples
        if hits(f"{each.title} {each.about} {each.keywords} {each.family} {each.sheet_name} {each.view}")
        == len(wanted)
    )
    return sorted(found, key=lambda each: -hits(each.title))


def _words(text: str) -> str:
    """Each after a space, with no case or accents. `D&D` and `hold'em` are one word each."""
    bare = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text.casefold()))
    return "".join(f" {word}" for word in re.findall(r"\w[\w&]*", bare))


_own_words = cache(_words)


def _opened(stored: StoredExample, example: Sheet, sheet: Sheet) -> Sheet:
    changes = {name: getattr(example, name) for name in ("view", *stored.sheet)}
    match example, sheet:
        case DeckSheet(), DeckSheet() if "rows" in changes:
            return with_deck(sheet, filled_in(example))
        case DiceSheet(view="rolls"), _:
            changes["rolls"] = _headed(changes["rolls"], stored.about)
        case _, GamblingSheet() if stored.preset:
            changes["bet"] = with_game(sheet.bet, {game.name: game for game in games()}[stored.preset])
        case _, GamblingSheet() if "bet" in changes:
            changes["bet"] = sheet.bet.with_wager(changes["bet"].wager)
    return replace(sheet, **changes)


def _headed(rolls: RollsInputs, about: str) -> RollsInputs:
    first, *others = rolls.cards
    if "\n" not in first.text:
        # A second line would put the roll beyond its controls.
        return rolls
    comment = f"\\ {about} \\" if first.notation == ANYDICE else f"# {about}"
    return replace(rolls, cards=(replace(first, text=f"{comment}\n{first.text}"), *others))


def _opened_game(game: Game, sheet: GamblingSheet) -> GamblingSheet:
    return replace(sheet, view="bet", bet=with_game(sheet.bet, game))
