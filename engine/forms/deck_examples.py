"""The Deck tab's worked examples."""

from __future__ import annotations

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from engine.forms.deck_effects import with_presets
from engine.forms.deck_presets import offered, with_game
from engine.workbook.deck import DeckSheet
from engine.workbook.examples import stored_examples


class DeckExample(Struct, frozen=True):
    title: str
    about: str
    sheet: DeckSheet

    def opened_in(self, sheet: DeckSheet) -> DeckSheet:
        return with_deck(sheet, self.sheet)


@cache
def deck_examples() -> tuple[DeckExample, ...]:
    """Those of the Deck view."""
    return tuple(
        DeckExample(example.title, example.about, filled_in(sheet))
        for example, sheet in stored_examples("deck")
        if isinstance(sheet, DeckSheet) and sheet.view == "deck"
    )


def with_deck(sheet: DeckSheet, example: DeckSheet) -> DeckSheet:
    """The playing-cards view is no part of a deck, and keeps its formula."""
    return replace(example, playing_cards=sheet.playing_cards)


def filled_in(sheet: DeckSheet) -> DeckSheet:
    """With the rules of the game that it names, and the effects of the cards that have presets."""
    return with_presets(with_game(sheet, sheet.rules.game), offered(sheet))


def example_in(sheet: DeckSheet) -> DeckExample | None:
    """The one whose question the sheet still asks."""
    return next(
        (example for example in deck_examples() if _question(example.sheet) == _question(sheet)), None
    )


def _question(sheet: DeckSheet) -> object:
    return sheet.size, sheet.hand, sheet.rows, sheet.goals, sheet.rules, sheet.play_order
