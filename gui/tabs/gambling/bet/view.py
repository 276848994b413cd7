"""The Bet view: a stake, its conventions, and a pay table or a formula."""

from __future__ import annotations

from engine.display import Answer, Failure
from engine.workbook.gambling import GamblingSheet
from gui import theme
from gui.tabs.base import Tab
from gui.tabs.gambling.bet.roll_card import RollCard
from gui.tabs.gambling.bet.solve_fold import SolveFold
from gui.tabs.gambling.bet.table_card import TableCard
from gui.tabs.gambling.bet.terms_card import TermsCard
from gui.tabs.views import View
from gui.widgets.layouts import column


class BetView(View[GamblingSheet]):
    name, title = "bet", "Bet"

    def __init__(self, tab: Tab[GamblingSheet]) -> None:
        super().__init__(tab)
        self._terms, self._solve = TermsCard(self), SolveFold(self)
        self._roll, self.table = RollCard(self), TableCard(self)
        column(self._terms, self._solve, self._roll, self.table, None, on=self, gap=theme.TIGHT + 2)

    def show_sheet(self, sheet: GamblingSheet) -> None:
        wager = sheet.bet.wager
        self._terms.show_inputs(sheet.bet)
        self._solve.show_inputs(sheet.bet)
        self._roll.show_wager(wager)
        self._roll.setVisible(wager.source == "table" and any(each.kind == "event" for each in wager.rows))
        self.table.show_wager(wager)

    def show_answer(self, answer: Answer) -> None:
        self._solve.show_answer(answer)
        self.table.show_offers(answer.offers)

    def can_simulate(self, sheet: GamblingSheet) -> bool:
        return not sheet.bet.is_comparing

    def show_failure(self, failure: Failure | None) -> bool:
        field, message, place = (failure.field, failure.message, failure.place) if failure else ("", "", None)
        self._roll.text.show_error(message if field == "roll" else "", place)
        shown = (self._terms.show_error(field, message), self.table.show_error(field, message, place))
        return field == "roll" or any(shown)
