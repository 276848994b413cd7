"""The Deck tab."""

from __future__ import annotations

from collections.abc import Hashable

from engine.display import Failure
from engine.forms.deck_limits import limit_passed
from engine.workbook.deck import DeckSheet, Tuning
from gui.tabs.deck.bringing.bar import BringBar
from gui.tabs.deck.deck_view import DeckView
from gui.tabs.deck.playing_cards_view import PlayingCardsView
from gui.tabs.deck.rules.prompts import ElsewherePrompt
from gui.tabs.deck.tools.advice_view import AdviceView
from gui.tabs.deck.tools.tune_view import TuneView
from gui.tabs.views import ViewsTab


class DeckTab(ViewsTab[DeckSheet]):
    sheet_name = "deck"
    view_types = (DeckView, TuneView, AdviceView, PlayingCardsView)
    inputs_width = 540

    def build(self) -> None:
        super().build()
        self._elsewhere = ElsewherePrompt(self, self._go_to_failure)

    @property
    def bring(self) -> BringBar:
        return self.view(DeckView).bring

    def edit(self, undo_label: str, sheet: DeckSheet, merge: Hashable = None) -> None:
        if limit := limit_passed(sheet):
            self.results.notice.show_value(f"Nothing was changed. {limit}")
            self.show_sheet(self.sheet)
        else:
            super().edit(undo_label, sheet, merge)

    def show_failure(self, failure: Failure | None) -> bool:
        """Tune and Advice lead to a mistake that was made in the deck."""
        self._elsewhere.show_message("")
        if super().show_failure(failure):
            return True
        if failure and failure.cause == "input" and failure.field and self.sheet.view in ("tune", "advice"):
            self._elsewhere.show_message(failure.message)
            return True
        return False

    def question(self, sheet: DeckSheet) -> DeckSheet:
        """Every view reads the deck, which has no field of its own."""
        return sheet

    def long_question(self, sheet: DeckSheet) -> Tuning | None:
        return Tuning(sheet) if sheet.view == "tune" else None

    def can_simulate(self, sheet: DeckSheet) -> bool:
        return sheet.view in ("deck", "playing cards")

    def _go_to_failure(self) -> None:
        failure = self.failure
        self.change_view("deck")
        if failure:
            self.view(DeckView).lead_to(failure)
