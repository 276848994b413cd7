"""A command is declared once. Its entry gives its menu item, its shortcut and its row in the help."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gui.desk import Desk

FILE, EDIT, VIEW, EXAMPLES, HELP = MENUS = ("&File", "&Edit", "&View", "E&xamples", "&Help")
_MAC_ROLES = {"Quit": QAction.MenuRole.QuitRole, "About": QAction.MenuRole.AboutRole}
"""By a command's first word. macOS moves these to the application menu, and nothing else."""


class Command(NamedTuple):
    menu: str
    group: int
    """Groups come in this order, with a line between them."""
    text: str
    method: str
    """Of its `CommandSet`."""
    keys: tuple[str, ...] = ()
    is_submenu: bool = False
    """If so, the method is given the empty submenu to fill, each time it opens."""
    mac_keys: tuple[str, ...] = ()
    """Where macOS has other keys. There, Ctrl stands for Command and Meta for Control."""

    def keys_on(self, platform: str = sys.platform) -> tuple[str, ...]:
        return self.mac_keys if platform == "darwin" and self.mac_keys else self.keys


class CommandSet(QObject):
    """Commands that share a purpose, and the state behind them."""

    commands: ClassVar[tuple[Command, ...]]

    def __init__(self, window: QMainWindow, desk: Desk) -> None:
        super().__init__(window)
        self.window, self.desk, self.document = window, desk, desk.document
        self.actions = {command.method: self._action(command) for command in self.commands}

    def may_close(self) -> bool:
        return True

    def menu_opening(self) -> None:
        """A menu that holds some of these commands is about to show."""

    def closed(self) -> None:
        """The user has closed the window."""

    def _action(self, command: Command) -> QAction:
        method = getattr(self, command.method)
        if command.is_submenu:
            menu = QMenu(command.text, self.window, toolTipsVisible=True)
            menu.aboutToShow.connect(partial(_refill, menu, method))
            return menu.menuAction()
        action = QAction(command.text, self.window)
        action.setShortcuts([QKeySequence(keys) for keys in command.keys_on()])
        action.setMenuRole(_MAC_ROLES.get(command.text.replace("&", "").split()[0], QAction.MenuRole.NoRole))
        action.triggered.connect(method)
        return action


def _refill(menu: QMenu, fill: Callable[[QMenu], None]) -> None:
    menu.clear()
    for submenu in menu.findChildren(QMenu):
        submenu.deleteLater()
    fill(menu)


def fill_menu_bar(window: QMainWindow, command_sets: Sequence[CommandSet]) -> None:
    entries = [(command, each.actions[command.method]) for each in command_sets for command in each.commands]
    entries.sort(key=lambda entry: entry[0].group)
    for title in MENUS:
        menu, group = window.menuBar().addMenu(title), None
        for each in command_sets:
            if any(command.menu == title for command in each.commands):
                menu.aboutToShow.connect(each.menu_opening)
        for command, action in entries:
            if command.menu == title:
                if group not in (None, command.group):
                    menu.addSeparator()
                menu.addAction(action)
                group = command.group
