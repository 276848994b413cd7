"""The Examples menu. Opening an example is an edit, so it can be undone."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from gui.menus.commands import EXAMPLES, Command, CommandSet
from gui.tabs.bet_limit import refuses_bets
from gui.widgets.labels import plain_tip

if TYPE_CHECKING:
    from engine.forms.catalogue import Example
    from gui.gallery import Gallery


class ExampleCommands(CommandSet):
    commands = (
        Command(EXAMPLES, 1, "&Browse…", "browse", ("Ctrl+B",)),
        Command(EXAMPLES, 2, "&Dice", "list_dice", is_submenu=True),
        Command(EXAMPLES, 2, "De&cks", "list_decks", is_submenu=True),
        Command(EXAMPLES, 2, "D&istributions", "list_distributions", is_submenu=True),
        Command(EXAMPLES, 2, "Gambling &EV", "list_gambling", is_submenu=True),
        Command(EXAMPLES, 3, "&Games", "list_games", is_submenu=True),
    )

    def browse(self) -> None:
        self._gallery.start()

    def list_dice(self, menu: QMenu) -> None:
        self._list_tab(menu, "dice")

    def list_decks(self, menu: QMenu) -> None:
        self._list_tab(menu, "deck")

    def list_distributions(self, menu: QMenu) -> None:
        self._list_tab(menu, "distributions")

    def list_gambling(self, menu: QMenu) -> None:
        self._list_tab(menu, "gambling")

    def list_games(self, menu: QMenu) -> None:
        from engine.forms.catalogue import casino_games

        self._list(menu, casino_games())

    def open(self, example: Example) -> None:
        sheet = example.sheet_in(self.document.workbook)
        if not refuses_bets(sheet, self.desk.tab.results.notice):
            self.document.edit("Open example", example.sheet_name, sheet)
            self.desk.show_tab(example.sheet_name)

    @cached_property
    def _gallery(self) -> Gallery:
        from gui.gallery import Gallery

        return Gallery(self.window, self.desk, self.open)

    def _list_tab(self, menu: QMenu, sheet_name: str) -> None:
        from engine.forms.catalogue import examples_of

        self._list(menu, examples_of(sheet_name))

    def _list(self, menu: QMenu, examples: Iterable[Example]) -> None:
        groups: dict[str, QMenu] = {}
        for example in examples:
            name = example.family or example.view_title
            if name not in groups:
                groups[name] = QMenu(name.replace("&", "&&"), menu, toolTipsVisible=True)
                menu.addMenu(groups[name])
            action = groups[name].addAction(example.title.replace("&", "&&"), partial(self.open, example))
            action.setToolTip(plain_tip(example.about))
