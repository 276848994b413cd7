"""The Dice tab."""

from typing import Any

from engine.workbook.dice import DiceSheet
from gui.tabs.views import View, ViewsTab


class DiceTab(ViewsTab[DiceSheet]):
    sheet_name = "dice"

    @property
    def view_types(self) -> tuple[type[View[Any]], ...]:
        # The program opens on this tab, and its first plot need not wait for the formula language.
        from gui.tabs.dice import events, find, grid, repeat, rolls

        return rolls.RollsView, events.EventsView, grid.GridView, repeat.RepeatView, find.FindView

    def has_time_limit(self, sheet: DiceSheet) -> bool:
        return sheet.view != "rolls" or not sheet.rolls.has_program
