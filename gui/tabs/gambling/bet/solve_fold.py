"""Solving for the prize, weight or scale that gives a chosen house edge."""

from __future__ import annotations

from functools import partial

from engine.display import Answer, Offer
from engine.workbook.bet import AS_TABLE, BetInputs
from engine.workbook.gambling import GamblingSheet
from gui import theme
from gui.tabs.views import View
from gui.widgets.choices import Button, Combo
from gui.widgets.containers import Card, Fold
from gui.widgets.fields import NumberText
from gui.widgets.labels import Elided, ErrorLabel
from gui.widgets.layouts import row


class SolveFold(Fold):
    def __init__(self, view: View[GamblingSheet]) -> None:
        super().__init__("Solve for a house edge")
        self._view = view
        self._offers: list[Offer] = []
        self._edge, self._unknown = NumberText("Wanted house edge", "0%", width=64), Combo("Solve for")
        self._message, self._result = ErrorLabel(), Elided(look="strong")
        self._result.setAccessibleName("Solution")
        self._buttons = [Button("Apply", partial(self._apply, index)) for index in range(2)]
        asking, answer = (
            row("For an edge of", self._edge, "change", self._unknown),
            row(self._result, *self._buttons),
        )
        asking.setStretch(3, 1)
        answer.setStretch(0, 1)
        card = Card()
        card.body.setSpacing(theme.TIGHT)
        card.body.addLayout(asking)
        card.body.addWidget(self._message)
        card.body.addLayout(answer)
        self.body.addWidget(card)
        self._edge.edited.connect(lambda text: view.change("Change wanted edge", "edge", wanted_edge=text))
        self._unknown.edited.connect(lambda field: view.change("Change what to solve for", solve_for=field))

    def show_inputs(self, inputs: BetInputs) -> None:
        """The solution on show was for other inputs, so it waits for the next answer."""
        self._edge.show_value(inputs.wanted_edge)
        self.setHidden(inputs.is_comparing)
        for control in (self._result, *self._buttons):
            control.setEnabled(False)

    def show_answer(self, answer: Answer) -> None:
        fills = answer.fills
        choices = {
            key.removeprefix("choice "): words for key, words in fills.items() if key.startswith("choice ")
        }
        self._unknown.show_options(choices)
        self._unknown.show_value(fills.get("solve_for", ""))
        self._edge.mark_invalid("problem" in fills)
        self._message.show_value(fills.get("problem", ""))
        self._result.setText(fills.get("solved", "–"))
        self._result.setEnabled(True)
        self._offers = [offer for offer in answer.offers if offer.label != AS_TABLE]
        for index, button in enumerate(self._buttons):
            button.setVisible(index < len(self._offers))
            button.setEnabled(True)
        for button, offer in zip(self._buttons, self._offers, strict=False):
            button.setText(offer.label)
            button.setAccessibleName(offer.label)

    def _apply(self, index: int) -> None:
        inputs = self._view.tab.sheet.bet
        self._view.set_inputs(
            "Apply solution", inputs.with_chosen(inputs.wager.filled(self._offers[index].fills))
        )
