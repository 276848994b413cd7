"""The inputs of the Poker view."""

from __future__ import annotations

from msgspec.structs import replace

from engine.display import Answer, Failure
from engine.forms.poker import usual_pays, usual_title
from engine.workbook.gambling import GamblingSheet
from engine.workbook.poker import BET_NAME, FORMULA, PokerInputs
from gui.tabs.base import Tab
from gui.tabs.gambling.poker.hand_card import HandCard
from gui.tabs.gambling.poker.pay_card import PayCard
from gui.tabs.views import View
from gui.widgets.choices import Button, Segmented
from gui.widgets.layouts import column, row


class PokerView(View[GamblingSheet]):
    name, title = "poker", "Poker"

    def __init__(self, tab: Tab[GamblingSheet]) -> None:
        super().__init__(tab)
        self._question = Segmented("Question", {"game": "The whole game", "hand": "One hand"})
        self._question.edited.connect(lambda question: self.change("Change question", question=question))
        self._pays = PayCard()
        self._pays.usual.edited.connect(self._on_table_chosen)
        self._pays.coins.edited.connect(self._on_coins_edited)
        self._pays.pay_edited.connect(self._on_pay_edited)
        self._hand = HandCard()
        self._hand.text.edited.connect(lambda text: self.change("Type a hand", "hand", hand=text, held=()))
        self._hand.picked.connect(lambda text: self.change("Change the hand", hand=text, held=()))
        self._hand.hold_edited.connect(lambda held: self.change("Change the hold", held=held))
        self._use = Button("Use as the bet", self._use_as_bet)
        self._use.setToolTip("Open this game in the Bet view. The Evening view then plays it")
        self._fills: dict[str, str] = {}
        column(row(self._question, None, self._use), self._hand, self._pays, on=self)

    @property
    def _inputs(self) -> PokerInputs:
        return self.tab.sheet.poker

    def show_sheet(self, sheet: GamblingSheet) -> None:
        self._question.show_value(sheet.poker.question)
        self._pays.show_value(sheet.poker)
        self._hand.setVisible(sheet.poker.question == "hand")
        self._hand.show_value(sheet.poker)
        # The formula comes with the answer.
        self._use.setEnabled(False)

    def show_answer(self, answer: Answer) -> None:
        self._fills = answer.fills
        self._use.setEnabled(True)

    def show_failure(self, failure: Failure | None) -> bool:
        in_hand = failure is not None and failure.field == "hand"
        self._hand.show_error(failure.message if failure and in_hand else "")
        return self._pays.show_failure(failure) or in_hand

    def can_simulate(self, sheet: GamblingSheet) -> bool:
        return True

    def _on_table_chosen(self, title: str) -> None:
        if title:
            self.change("Choose a pay table", pays=usual_pays(title, self._inputs.coins))

    def _on_coins_edited(self, coins: int) -> None:
        """A usual table grows with the bet. The user's own numbers are never rewritten."""
        title = usual_title(self._inputs.pays, self._inputs.coins)
        pays = usual_pays(title, coins) if title else self._inputs.pays
        self.change("Change the coins", "coins", coins=coins, pays=pays)

    def _on_pay_edited(self, index: int, text: str) -> None:
        pays = self._inputs.pays
        self.change("Change a pay", ("pay", index), pays=(*pays[:index], text, *pays[index + 1 :]))

    def _use_as_bet(self) -> None:
        sheet = self.tab.sheet
        bet = sheet.bet.with_formula(self._fills[BET_NAME], self._fills[FORMULA])
        self.tab.edit("Use as the bet", replace(sheet, view="bet", bet=bet))
