"""The Examples menu. Opening an example is an edit, so it can be undone."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from engine.workbook import Sheet
from engine.workbook.examples import Example, dice_examples
from engine.workbook.games import Game
from gui.menus.commands import EXAMPLES, Command, CommandSet
from gui.widgets.labels import plain_tip

if TYPE_CHECKING:
    from engine.forms.deck_examples import DeckExample


class ExampleCommands(CommandSet):
    commands = (
        Command(EXAMPLES, 2, "&Dice", "list_dice", is_submenu=True),
        Command(EXAMPLES, 2, "De&cks", "list_decks", is_submenu=True),
        Command(EXAMPLES, 2, "&Games", "list_games", is_submenu=True),
    )

    def list_dice(self, menu: QMenu) -> None:
        for example in dice_examples():
            _add(menu, example, partial(self._open_dice, example))

    def list_decks(self, menu: QMenu) -> None:
        from engine.forms.deck_examples import deck_examples

        for deck in deck_examples():
            _add(menu, deck, partial(self._open_deck, deck))

    def list_games(self, menu: QMenu) -> None:
        from gui.tabs.gambling.bet.games_menu import add_games

        add_games(menu, self._open_game)

    def _open_dice(self, example: Example) -> None:
        self._open("dice", example.opened_in(self.document.workbook.dice))

    def _open_deck(self, example: DeckExample) -> None:
        self._open("deck", example.opened_in(self.document.workbook.deck))

    def _open_game(self, game: Game) -> None:
        from engine.forms.bet_games import with_game

        sheet = self.document.workbook.gambling
        self._open("gambling", replace(sheet, view="bet", bet=with_game(sheet.bet, game)))

    def _open(self, sheet_name: str, sheet: Sheet) -> None:
        self.document.edit("Open example", sheet_name, sheet)
        self.desk.show_tab(sheet_name)


def _add(menu: QMenu, example: Example | DeckExample, on_chosen: Callable[[], None]) -> None:
    menu.addAction(example.title.replace("&", "&&"), on_chosen).setToolTip(plain_tip(example.about))
