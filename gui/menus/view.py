"""The View menu."""

from __future__ import annotations

from gui.menus.commands import VIEW, Command, CommandSet


class ViewCommands(CommandSet):
    commands = (Command(VIEW, 1, "&Next Tab", "next_tab", ("Ctrl+Tab",)),)

    def next_tab(self) -> None:
        self.desk.setCurrentIndex((self.desk.currentIndex() + 1) % self.desk.count())
