"""The View menu."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu

from gui import settings, theme
from gui.desk import Desk
from gui.layout import Layout
from gui.menus.commands import VIEW, Command, CommandSet
from gui.tab_order import next_pane
from gui.tabs.views import ViewsTab

T = TypeVar("T")
_THEMES = {name: f"&{name.capitalize()}" for name in settings.THEMES}
_DIGITS: dict[int | None, str] = {None: "&Standard"}
_DIGITS |= {count: f"{count} Significant Digits" for count in settings.DIGITS}


class ViewCommands(CommandSet):
    commands = (
        Command(VIEW, 1, "&Dice", "show_dice", ("Ctrl+1",)),
        Command(VIEW, 1, "Dec&k", "show_deck", ("Ctrl+2",)),
        Command(VIEW, 1, "D&istributions", "show_distributions", ("Ctrl+3",)),
        Command(VIEW, 1, "Gambling &EV", "show_gambling", ("Ctrl+4",)),
        Command(VIEW, 2, "&Next Tab", "next_tab", ("Ctrl+Tab",), mac_keys=("Meta+Tab", "Ctrl+}")),
        Command(
            VIEW,
            2,
            "&Previous Tab",
            "previous_tab",
            ("Ctrl+Shift+Tab",),
            mac_keys=("Meta+Shift+Tab", "Ctrl+{"),
        ),
        Command(VIEW, 2, "Next &View", "next_view", ("Ctrl+PgDown",), mac_keys=("Ctrl+Alt+Right",)),
        Command(VIEW, 2, "Previous Vie&w", "previous_view", ("Ctrl+PgUp",), mac_keys=("Ctrl+Alt+Left",)),
        Command(VIEW, 2, "Next P&ane", "next_pane", ("F6",)),
        Command(VIEW, 3, "Di&gits", "list_digits", is_submenu=True),
        Command(VIEW, 3, "&Theme", "list_themes", is_submenu=True),
        Command(VIEW, 4, "&Full Screen", "toggle_full_screen", ("F11",), mac_keys=("Ctrl+Meta+F",)),
        Command(VIEW, 4, "&Reset Layout", "reset_layout"),
    )

    def __init__(self, window: QMainWindow, desk: Desk) -> None:
        super().__init__(window, desk)
        self.actions["toggle_full_screen"].setCheckable(True)
        self._digits = settings.digits()
        desk.runner.use_digits(self._digits)
        self._layout = Layout(window, desk)

    def menu_opening(self) -> None:
        self.actions["toggle_full_screen"].setChecked(self.window.isFullScreen())

    def closed(self) -> None:
        self._layout.save()

    def show_dice(self) -> None:
        self.desk.show_tab("dice")

    def show_deck(self) -> None:
        self.desk.show_tab("deck")

    def show_distributions(self) -> None:
        self.desk.show_tab("distributions")

    def show_gambling(self) -> None:
        self.desk.show_tab("gambling")

    def next_tab(self) -> None:
        self._step_tab(1)

    def previous_tab(self) -> None:
        self._step_tab(-1)

    def next_view(self) -> None:
        self._step_view(1)

    def previous_view(self) -> None:
        self._step_view(-1)

    def next_pane(self) -> None:
        tab = self.desk.tab
        next_pane((tab.inputs_scroll, tab.results.answer, tab.results.plot, tab.results.details))

    def list_digits(self, menu: QMenu) -> None:
        _add_choices(menu, _DIGITS, self._digits, self._use_digits)

    def list_themes(self, menu: QMenu) -> None:
        _add_choices(menu, _THEMES, theme.choice(), theme.choose)

    def toggle_full_screen(self) -> None:
        # Only this flag changes, so that a maximised window comes back maximised.
        self.window.setWindowState(self.window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def reset_layout(self) -> None:
        self._layout.reset()

    def _step_tab(self, step: int) -> None:
        self.desk.setCurrentIndex((self.desk.currentIndex() + step) % self.desk.count())

    def _step_view(self, step: int) -> None:
        if isinstance(tab := self.desk.tab, ViewsTab):
            names = [view.name for view in tab.view_types]
            tab.change_view(names[(names.index(tab.sheet.view) + step) % len(names)])

    def _use_digits(self, count: int | None) -> None:
        if count != self._digits:
            self._digits = count
            settings.remember_digits(count)
            self.desk.runner.use_digits(count)
            for tab in self.desk.built_tabs.values():
                tab.simulation.repeat_after_next_reply()
                tab.ask_again()


def _add_choices(menu: QMenu, words: Mapping[T, str], chosen: T, choose: Callable[[T], None]) -> None:
    group = menu.findChild(QActionGroup) or QActionGroup(menu)
    for value, text in words.items():
        action = menu.addAction(text, partial(choose, value))
        action.setCheckable(True)
        action.setChecked(value == chosen)
        group.addAction(action)
