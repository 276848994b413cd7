"""Buttons that open a menu."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMenu

from engine.forms.bet_games import game_wager
from engine.workbook.bet import Wager
from engine.workbook.games import games
from gui import theme
from gui.widgets.choices import Button
from gui.widgets.labels import plain_tip


class MenuButton(Button):
    """Qt's own would wait inside the click until its menu closed."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.items = QMenu(self)
        self.setIcon(theme.icon("down"))
        self.setIconSize(QSize(10, 10))
        self.clicked.connect(self.show_items)

    def show_items(self) -> None:
        self.items.popup(self.mapToGlobal(self.rect().bottomLeft()))


class GamesButton(MenuButton):
    """The ready-made games, by family. They are read at the first click."""

    def __init__(self, on_chosen: Callable[[Wager], object]) -> None:
        super().__init__("Games")
        self.setToolTip("Roulette, craps and other ready-made bets")
        self._on_chosen = on_chosen

    def show_items(self) -> None:
        if self.items.isEmpty():
            self._fill()
        super().show_items()

    def _fill(self) -> None:
        families: dict[str, QMenu] = {}
        for game in games():
            if game.family not in families:
                families[game.family] = QMenu(
                    game.family.replace("&", "&&"), self.items, toolTipsVisible=True
                )
                self.items.addMenu(families[game.family])
            choose = partial(self._on_chosen, game_wager(game))
            action = families[game.family].addAction(game.title.replace("&", "&&"), choose)
            action.setToolTip(plain_tip(game.about))
