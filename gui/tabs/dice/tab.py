"""The Dice tab."""

from engine.workbook.dice import DiceSheet
from gui.tabs.dice.events import EventsView
from gui.tabs.dice.find import FindView
from gui.tabs.dice.grid import GridView
from gui.tabs.dice.repeat import RepeatView
from gui.tabs.dice.rolls import RollsView
from gui.tabs.views import ViewsTab


class DiceTab(ViewsTab[DiceSheet]):
    sheet_name = "dice"
    view_types = (RollsView, EventsView, GridView, RepeatView, FindView)

    def has_time_limit(self, sheet: DiceSheet) -> bool:
        return sheet.view != "rolls" or not sheet.rolls.has_program
