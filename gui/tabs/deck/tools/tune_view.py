"""The Tune view: a tool, its inputs, and the results that can be applied to the deck."""

from __future__ import annotations

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.core import limits
from engine.display import Answer, Failure, Offer
from engine.forms import deck_tools as forms
from engine.workbook.deck import DeckSheet
from gui.tabs.base import Tab
from gui.tabs.deck.bringing.bar import BringBar
from gui.tabs.deck.card_choice import CardChoice
from gui.tabs.deck.tools.bounds import BoundsPanel
from gui.tabs.deck.tools.goal_choice import GoalChoice
from gui.tabs.deck.tools.offers import OffersCard
from gui.tabs.views import View
from gui.widgets.choices import Button, Check, Segmented
from gui.widgets.containers import Card
from gui.widgets.fields import NumberText, WholeField
from gui.widgets.labels import ErrorLabel, Hint
from gui.widgets.layouts import column, row

_TOOLS = {"one card": "One card", "fewest": "Fewest copies", "ratios": "Best ratios", "builds": "Two builds"}
_ABOUT = {
    "one card": "What one more or one fewer of each card does.",
    "fewest": "The fewest copies of a card that reach a target.",
    "ratios": "The best copies of several cards, within your bounds and at the present deck size.",
    "builds": "Pin this build. Then change the deck, or paste another list, and see the two side by side.",
}


class TuneView(View[DeckSheet]):
    name = "tune"
    title = "Tune"

    def __init__(self, tab: Tab[DeckSheet]) -> None:
        super().__init__(tab)
        self._shown: DeckSheet | None = None
        self._tool, self._about = Segmented("Tool", _TOOLS), Hint()
        self._tool.edited.connect(lambda tool: self._change("Change tool", tool=tool))
        self._goal = GoalChoice("Goal to tune")
        self._goal.chosen.connect(lambda goal: self._change("Tune another goal", goal=goal))
        self._goal_row = QWidget()
        row("Goal", self._goal, None, on=self._goal_row)
        self._bounds = BoundsPanel(tab)
        self._parts = {
            self._fewest_inputs(): ("fewest",),
            self._room_inputs(): ("one card", "fewest"),
            self._limit_inputs(): ("one card",),
            self._bounds: ("ratios",),
            self._pin_inputs(): ("builds",),
        }
        self._message = ErrorLabel()
        box = Card()
        for widget in (self._tool, self._about, self._goal_row, *self._parts, self._message):
            box.body.addWidget(widget)
        self._offers = OffersCard(self._apply)
        column(box, self._offers, on=self)

    def _fewest_inputs(self) -> QWidget:
        self._card, self._target = CardChoice("Card to add"), NumberText("Target", "90%", width=80)
        self._card.edited.connect(lambda card: self._change("Tune another card", card=card))
        self._target.edited.connect(lambda text: self._change("Change target", "target", target=text))
        holder = QWidget()
        row("Copies of", self._card, "to reach", self._target, on=holder)
        return holder

    def _room_inputs(self) -> QWidget:
        self._replaces = CardChoice("Replaces", tags=False, extra={"": "a card that the goal ignores"})
        self._replaces.edited.connect(lambda card: self._change("Replace another card", replaces=card))
        self._resizes = Check("Let the deck size change instead")
        self._resizes.edited.connect(lambda resizes: self._change("Change what is replaced", resizes=resizes))
        holder = QWidget()
        column(row("A copy trades places with", self._replaces), self._resizes, on=holder)
        return holder

    def _limit_inputs(self) -> QWidget:
        self._limit = WholeField("Copy limit", 0, limits.DECK_SIZE, least_text="none")
        self._limit.setToolTip("No change takes a card past this. A row that already has more is exempt.")
        self._limit.edited.connect(
            lambda most: self._change("Change limit", "limit", copy_limit=most or None)
        )
        holder = QWidget()
        row("Limit on the copies of a card", self._limit, None, on=holder)
        return holder

    def _pin_inputs(self) -> QWidget:
        pin = Button("Pin this build", lambda: self._change("Pin build", pinned=forms.pinned(self.tab.sheet)))
        self._swap = Button(
            "Swap the two", lambda: self.tab.edit("Swap builds", forms.swapped(self.tab.sheet))
        )
        self._unpin = Button("Unpin", lambda: self._change("Unpin build", pinned=None))
        holder = QWidget()
        column(row(pin, self._swap, self._unpin, None), row(BringBar(self.tab), None), on=holder)
        return holder

    def show_sheet(self, sheet: DeckSheet) -> None:
        tune = sheet.tune
        if sheet != self._shown:
            self._shown = sheet
            self._offers.outdate()
        self._tool.show_value(tune.tool)
        self._about.setText(_ABOUT[tune.tool])
        self._goal.show_goals(sheet, tune.goal)
        self._goal_row.setVisible(len(sheet.goals) > 1)
        for part, tools in self._parts.items():
            part.setVisible(tune.tool in tools)
        self._card.show_cards(sheet)
        if self._card.findData(tune.card) >= 0:
            self._card.show_value(tune.card)
        self._target.show_value(tune.target)
        self._replaces.show_cards(sheet)
        self._replaces.show_value(tune.replaces)
        self._replaces.setEnabled(not tune.resizes)
        self._resizes.show_value(tune.resizes)
        self._limit.show_value(tune.copy_limit or 0)
        self._bounds.show_value(sheet)
        for button in (self._swap, self._unpin):
            button.setEnabled(tune.pinned is not None)

    def show_answer(self, answer: Answer) -> None:
        if card := answer.fills.get("tune.card"):
            self._card.show_value(card)
        self._bounds.show_answer(answer)
        self._offers.show_value(answer.offers)

    def show_failure(self, failure: Failure | None) -> bool:
        field, message = (failure.field, failure.message) if failure else ("", "")
        is_placed = self._bounds.show_error(field, message)
        is_here = field.startswith("tune.") and not is_placed
        self._target.mark_invalid(field == "tune.target")
        self._message.show_value(message if is_here else "")
        return is_placed or is_here

    def _change(self, label: str, merge: str | None = None, **changes: object) -> None:
        sheet = self.tab.sheet
        self.tab.edit(label, replace(sheet, tune=replace(sheet.tune, **changes)), merge)

    def _apply(self, offer: Offer) -> None:
        sheet = forms.with_offer(self.tab.sheet, offer)
        if sheet.tune.tool == "ratios":
            sheet = self._bounds.with_bounds_kept(sheet)
        self.tab.edit("Apply result", sheet)
