"""The Help menu."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from gui import dialogs
from gui.menus.commands import HELP, MENUS, Command, CommandSet

if TYPE_CHECKING:
    from gui.help.window import HelpWindow


class HelpCommands(CommandSet):
    commands = (
        Command(HELP, 1, "&Help on This View", "show_help", ("F1",)),
        Command(HELP, 1, "&Manual", "show_manual"),
        Command(HELP, 1, "&Language Reference", "show_language", ("Shift+F1",)),
        Command(HELP, 1, "&Keyboard Shortcuts", "show_shortcuts"),
        Command(HELP, 9, "&About Oddsmith", "show_about"),
    )

    def show_help(self) -> None:
        tab = self.desk.tab
        self._help.show_view(tab.sheet_name, tab.sheet.view)

    def show_manual(self) -> None:
        self._help.show_index()

    def show_language(self) -> None:
        self._help.show_language()

    def show_shortcuts(self) -> None:
        self._help.show_shortcuts()

    def show_about(self) -> None:
        from importlib.metadata import version

        dialogs.tell(
            self.window,
            f"Oddsmith {version('oddsmith')}\n\nExact odds for dice, decks, distributions and bets.\n\n"
            f"Free software under the MIT licence. It uses Qt and FLINT under the LGPL. {_notices()}",
        )

    def closed(self) -> None:
        if "_help" in vars(self):
            self._help.close()

    @cached_property
    def _help(self) -> HelpWindow:
        from gui.help.window import HelpWindow

        commands = (command for each in self.window.findChildren(CommandSet) for command in each.commands)
        return HelpWindow(self.window, _shortcuts_page(commands))


def _notices() -> str:
    folder = Path(sys.executable).resolve().with_name("licences")
    if folder.is_dir():
        return f"The licence notices of all its libraries are in {folder}"
    return "Each library's licence notice is installed with that library."


def _shortcuts_page(commands: Iterable[Command]) -> str:
    lines = ["# Keyboard shortcuts", "", "| Menu | Command | Keys |", "|---|---|---|"]
    last_menu = ""
    for command in sorted(commands, key=lambda each: (MENUS.index(each.menu), each.group)):
        if command.keys_on():
            menu = "" if command.menu == last_menu else f"**{_words(command.menu)}**"
            keys = " or ".join(f"`{_native(keys)}`" for keys in command.keys_on())
            lines.append(f"| {menu} | {_words(command.text)} | {keys} |")
            last_menu = command.menu
    return "\n".join(lines)


def _words(menu_text: str) -> str:
    return menu_text.replace("&", "").rstrip("…")


def _native(keys: str) -> str:
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
