"""The Deck tab, which switches between its views."""

from __future__ import annotations

from msgspec.structs import replace

from engine.display import Answer, Failure
from engine.workbook.deck import DeckSheet, Tuning
from gui.tabs.base import Tab
from gui.tabs.deck.deck_view import DeckView
from gui.tabs.deck.jump_bar import JumpBar
from gui.tabs.deck.playing_cards_view import PlayingCardsView
from gui.tabs.deck.rules.prompts import ElsewherePrompt
from gui.tabs.deck.tools.advice_view import AdviceView
from gui.tabs.deck.tools.plot_chooser import PlotChooser
from gui.tabs.deck.tools.tune_view import TuneView
from gui.widgets.choices import Segmented


class DeckTab(Tab[DeckSheet]):
    sheet_name = "deck"
    inputs_width = 540

    def build(self) -> None:
        deck = self._deck = DeckView(self)
        self.bring, self._plot = deck.bring, PlotChooser(self)
        self._views: dict[str, DeckView | TuneView | AdviceView | PlayingCardsView] = {
            "deck": deck,
            "tune": TuneView(self),
            "advice": AdviceView(self),
            "playing cards": PlayingCardsView(self),
        }
        self._choice = Segmented("View", {name: name.capitalize() for name in self._views})
        self._choice.edited.connect(lambda name: self.edit("Change view", replace(self.sheet, view=name)))
        for widget in (self._choice, *self._views.values()):
            self.inputs.addWidget(widget)
        self.plot_tools.addWidget(self._plot)
        self._elsewhere = ElsewherePrompt(self, self._go_to_failure)
        self._open_view = self.sheet.view
        self._jumps = JumpBar(self.inputs_scroll, deck.parts)

    def show_sheet(self, sheet: DeckSheet) -> None:
        self._choice.show_value(sheet.view)
        if sheet.view != self._open_view:
            # The prompts of one view mean nothing over the answer of another.
            self._open_view = sheet.view
            self.show_failure(None)
        for name, view in self._views.items():
            view.setVisible(name == sheet.view)
        self._views[sheet.view].show_value(sheet)
        self._jumps.show_value(sheet)
        self._plot.setVisible(sheet.view == "deck")
        if sheet.view == "deck":
            self._plot.show_value(sheet)

    def show_failure(self, failure: Failure | None) -> bool:
        """Only the open view can place it. Tune and Advice lead to a mistake that was made in the deck."""
        for view in self._views.values():
            view.show_failure(None)
        self._elsewhere.show_message("")
        if failure and self.sheet.view == "deck":
            self._plot.show_unanswered(self.sheet)
        if self._views[self.sheet.view].show_failure(failure):
            return True
        if failure and failure.cause == "input" and failure.field and self.sheet.view in ("tune", "advice"):
            self._elsewhere.show_message(failure.message)
            return True
        return False

    def _go_to_failure(self) -> None:
        failure = self.failure
        self.edit("Change view", replace(self.sheet, view="deck"))
        if failure:
            self._deck.lead_to(failure)

    def show_answer(self, answer: Answer) -> None:
        super().show_answer(answer)
        view = self._views[self.sheet.view]
        if isinstance(view, TuneView | AdviceView):
            view.show_answer(answer)
        elif isinstance(view, DeckView):
            self._plot.show_answer(answer)

    def long_question(self, sheet: DeckSheet) -> Tuning | None:
        return Tuning(sheet) if sheet.view == "tune" else None

    def can_simulate(self, sheet: DeckSheet) -> bool:
        return sheet.view in ("deck", "playing cards")
