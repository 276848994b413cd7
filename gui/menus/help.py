"""The Help menu."""

from __future__ import annotations

from PySide6.QtGui import QKeySequence

from gui import dialogs
from gui.menus.commands import HELP, Command, CommandSet


class HelpCommands(CommandSet):
    commands = (
        Command(HELP, 1, "&Keyboard Shortcuts", "show_shortcuts", ("F1",)),
        Command(HELP, 9, "&About Oddsmith", "show_about"),
    )

    def show_shortcuts(self) -> None:
        native = QKeySequence.SequenceFormat.NativeText
        lines = [
            f"{command.text.replace('&', '').rstrip('…')}:  "
            + " or ".join(QKeySequence(keys).toString(native) for keys in command.keys)
            for each in self.window.findChildren(CommandSet)
            for command in each.commands
            if command.keys
        ]
        dialogs.tell(self.window, "\n".join(lines))

    def show_about(self) -> None:
        from importlib.metadata import version

        dialogs.tell(
            self.window,
            f"Oddsmith {version('oddsmith')}\n\nExact odds for dice, decks, distributions and bets.\n\n"
            "Free software under the MIT licence. It uses Qt and FLINT under the LGPL.",
        )
