"""Which of several goals a tool is about."""

from __future__ import annotations

from PySide6.QtCore import Signal

from engine.forms.deck_tools import goal_options
from engine.workbook.deck import DeckSheet
from gui.tabs.deck.narrow_combo import NarrowCombo


class GoalChoice(NarrowCombo):
    chosen = Signal(object)
    """A position among the goals, or None for the headline."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.edited.connect(lambda value: self.chosen.emit(int(value) if value else None))

    def show_goals(self, sheet: DeckSheet, position: int | None) -> None:
        options = goal_options(sheet)
        self.show_options(options)
        self.show_value(str(position) if str(position) in options else "")
