"""The Gambling EV tab."""

from collections.abc import Hashable

from engine.workbook.gambling import GamblingSheet
from gui.tabs.bet_limit import refuses_bets
from gui.tabs.gambling.bet.view import BetView
from gui.tabs.gambling.evening.view import EveningView
from gui.tabs.gambling.loot.view import LootView
from gui.tabs.gambling.odds.view import OddsView
from gui.tabs.gambling.poker.view import PokerView
from gui.tabs.gambling.slots.view import SlotsView
from gui.tabs.views import ViewsTab


class GamblingTab(ViewsTab[GamblingSheet]):
    sheet_name = "gambling"
    view_types = (BetView, EveningView, PokerView, SlotsView, LootView, OddsView)
    inputs_width = 480
    """Room for an event's controls on one line."""

    def edit(self, undo_label: str, sheet: GamblingSheet, merge: Hashable = None) -> None:
        if not refuses_bets(sheet, self.results.notice):
            super().edit(undo_label, sheet, merge)
