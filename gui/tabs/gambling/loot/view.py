"""The Loot view: pulling for copies of an item, or for a whole set."""

from __future__ import annotations

from functools import partial

from engine.display import Failure
from engine.workbook.gambling import GamblingSheet
from gui import theme
from gui.tabs.base import Tab
from gui.tabs.gambling.faults import blame
from gui.tabs.gambling.loot.banner_card import BannerCards
from gui.tabs.gambling.loot.set_card import SetCard
from gui.tabs.views import View
from gui.widgets.choices import Combo, Segmented
from gui.widgets.containers import Card
from gui.widgets.fields import NumberText
from gui.widgets.labels import ErrorLabel
from gui.widgets.layouts import column, row


class LootView(View[GamblingSheet]):
    name, title = "loot", "Loot"

    def __init__(self, tab: Tab[GamblingSheet]) -> None:
        super().__init__(tab)
        self._goal = Segmented("Goal", {"copies": "Copies of one item", "set": "A whole set"})
        self._limited_by = Combo("Limited by", {"pulls": "Pulls", "budget": "Budget"})
        self._fields = {
            "pulls": NumberText("Pulls allowed", width=90),
            "budget": NumberText("Budget", width=90),
            "cost": NumberText("Cost of a pull", "none", width=76),
        }
        self._message, self._banner, self._set = ErrorLabel(), BannerCards(self), SetCard(self)
        pulls, budget, cost = self._fields.values()
        question = Card()
        question.body.addWidget(self._goal)
        question.body.addLayout(row(self._limited_by, pulls, budget, None, "Cost of a pull", cost))
        question.body.addWidget(self._message)
        column(question, self._banner, self._set, on=self, gap=theme.TIGHT + 2)
        self._goal.edited.connect(lambda goal: self.change("Change goal", goal=goal))
        self._limited_by.edited.connect(lambda limit: self.change("Change limit", limited_by=limit))
        for name, field in self._fields.items():
            field.edited.connect(partial(self._set_field, name))

    def show_sheet(self, sheet: GamblingSheet) -> None:
        inputs = sheet.loot
        self._goal.show_value(inputs.goal)
        self._limited_by.show_value(inputs.limited_by)
        for name, field in self._fields.items():
            field.show_value(getattr(inputs, name))
            field.setVisible(name in ("cost", inputs.limited_by))
        self._banner.show_inputs(inputs.banner)
        self._banner.setVisible(inputs.goal == "copies")
        self._set.show_inputs(inputs.collection)
        self._set.setVisible(inputs.goal == "set")

    def show_failure(self, failure: Failure | None) -> bool:
        field, message = (failure.field, failure.message) if failure else ("", "")
        shown = [part.show_error(field, message) for part in (self._banner, self._set)]
        return blame(self._fields, self._message, field, message) or any(shown)

    def marker_dragged(self, field: str, text: str) -> None:
        self._set_field(field, "0" if text.startswith("-") else text)

    def can_simulate(self, sheet: GamblingSheet) -> bool:
        return True

    def _set_field(self, name: str, text: str) -> None:
        self.change(f"Change {name}", name, **{name: text})
