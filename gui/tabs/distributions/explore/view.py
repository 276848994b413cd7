"""The Explore view's controls: a distribution, a region of it, and the formula that they write."""

from __future__ import annotations

from engine.core.family_forms import FORMS
from engine.display import Answer, Failure
from engine.forms.explore import power_of_ten
from engine.workbook.distributions import DistributionsSheet
from gui.tabs.base import Tab
from gui.tabs.distributions.explore.compare_card import CompareCard
from gui.tabs.distributions.explore.law_card import LawCard
from gui.tabs.distributions.explore.region_card import RegionCard
from gui.tabs.distributions.formula_view import add_lines
from gui.tabs.views import View
from gui.widgets.choices import Button, Segmented
from gui.widgets.containers import Card
from gui.widgets.labels import Label
from gui.widgets.layouts import column, row

_PLOTS = {"density": "Mass", "cumulative": "Cumulative", "tail": "Tail"}


class ExploreView(View[DistributionsSheet]):
    name, title = "explore", "Explore"

    def __init__(self, tab: Tab[DistributionsSheet]) -> None:
        super().__init__(tab)
        self._region = RegionCard(self)
        self._cards = (LawCard(self), self._region, CompareCard(self))
        self._is_log = False
        column(*self._cards, self._build_formula(), on=self)
        # A segmented choice rounds off its last button, so the one with a z-table is another.
        self._plots = {
            False: Segmented("Plot kind", _PLOTS),
            True: Segmented("Plot kind", _PLOTS | {"z-table": "z-table"}),
        }
        for plots in self._plots.values():
            plots.edited.connect(lambda plot: self.change("Change plot", plot=plot))
        row(*self._plots.values(), on=self.tools)
        tab.results.plot.heat_map.picked.connect(self._on_cell)

    def show_sheet(self, sheet: DistributionsSheet) -> None:
        inputs = sheet.explore
        for card in self._cards:
            card.show_inputs(inputs)
        for is_normal, plots in self._plots.items():
            plots.setVisible(is_normal == inputs.is_normal)
            plots.show_value(inputs.shown_plot)
        if inputs.family != "roll":
            form = FORMS.get(inputs.family)
            self._name_heights(is_density=form.continuous if form else inputs.family != "table")

    def show_answer(self, answer: Answer) -> None:
        self._formula.setText(answer.fills["formula"])
        self._is_log = answer.fills.get("axis") == "log"
        for card in self._cards:
            card.show_fills(answer.fills)
        if answer.chart and answer.chart.series:
            self._name_heights(is_density=answer.chart.series[0].kind == "curve")

    def show_failure(self, failure: Failure | None) -> bool:
        self._formula_card.setEnabled(failure is None)
        placed = [card.show_failure(failure) for card in self._cards]
        return any(placed)

    def marker_dragged(self, field: str, text: str) -> None:
        self._region.move_bound("Drag bound", field, power_of_ten(text) if self._is_log else text, field)

    def can_simulate(self, sheet: DistributionsSheet) -> bool:
        return True

    def _name_heights(self, *, is_density: bool) -> None:
        for plots in self._plots.values():
            plots.buttons["density"].setText("Density" if is_density else "Mass")

    def _build_formula(self) -> Card:
        self._formula = Label(look="code", wrap=True).copyable()
        self._formula.setAccessibleName("Written formula")
        self._formula_card = Card("As a formula")
        self._formula_card.header.insertWidget(2, Button("Add to Formula", self._on_taken))
        self._formula_card.body.addWidget(self._formula)
        return self._formula_card

    def _on_taken(self) -> None:
        add_lines(self.tab, self._formula.text())

    def _on_cell(self, down: int, across: int) -> None:
        answer = self.tab.answer
        if self.isVisible() and answer and answer.chart and (table := answer.chart.heat_map):
            for field, text in answer.offers[down * len(table.columns) + across].fills.items():
                self._region.move_bound("Pick a z-score", field, text)
