"""The Deck view: the cards, the goals, the rules of the game, and what the cards do."""

from __future__ import annotations

from engine.deck import wants
from engine.display import Answer, Failure
from engine.workbook.deck import DeckSheet
from gui.tabs.base import Tab
from gui.tabs.deck.bringing.bar import BringBar
from gui.tabs.deck.cards.panel import CardsPanel
from gui.tabs.deck.effects.panel import EffectsPanel
from gui.tabs.deck.goals.panel import GoalsPanel
from gui.tabs.deck.jump_bar import JumpBar
from gui.tabs.deck.rules.panel import RulesPanel
from gui.tabs.deck.rules.tag_picker import TagPicker
from gui.tabs.deck.scrolling import Reveal
from gui.tabs.deck.tools.plot_chooser import PlotChooser
from gui.tabs.views import View
from gui.widgets.layouts import column


class DeckView(View[DeckSheet]):
    name = "deck"
    title = "Deck"

    def __init__(self, tab: Tab[DeckSheet]) -> None:
        super().__init__(tab)
        self.bring = BringBar(tab)
        self._cards, self._goals = CardsPanel(tab, self.bring), GoalsPanel(tab)
        self._rules, self._effects = RulesPanel(tab), EffectsPanel(tab)
        self.parts: dict[str, CardsPanel | GoalsPanel | RulesPanel | EffectsPanel] = {
            "Cards": self._cards,
            "Goals": self._goals,
            "Rules": self._rules,
            "Effects": self._effects,
        }
        self._reveals = {name: Reveal(tab.inputs_scroll, part) for name, part in self.parts.items()}
        column(*self.parts.values(), on=self)
        self._plot, self._jumps = PlotChooser(tab), JumpBar(tab.inputs_scroll, self.parts)
        column(self._plot, on=self.tools)
        for panel in (self._cards, self._goals):
            panel.changed.connect(lambda: self._show_cards_and_goals(tab.sheet))

    def show_sheet(self, sheet: DeckSheet) -> None:
        self._show_cards_and_goals(sheet)
        for panel in (self.bring, self._rules, self._effects, self._plot, self._jumps):
            panel.show_value(sheet)

    def left(self) -> None:
        self._jumps.show_value(self.tab.sheet)

    def show_answer(self, answer: Answer) -> None:
        self._plot.show_answer(answer)

    def show_failure(self, failure: Failure | None) -> bool:
        if failure:
            self._plot.show_unanswered(self.tab.sheet)
        placed = [panel.show_failure(failure) for panel in (self.bring, *self.parts.values())]
        return any(placed)

    def lead_to(self, failure: Failure) -> None:
        """Scroll to the cards that it asks for, or else to the part that shows it."""
        pickers = self.findChildren(TagPicker)
        asking = [each for each in pickers if wants.cards_called(each.tag) in failure.message]
        at_fault = [name for name, panel in self.parts.items() if panel.show_failure(failure)]
        if asking := [each for each in asking if each.isVisibleTo(self)]:
            asking[0].unfold()
        elif at_fault:
            self._reveals[at_fault[0]].start()

    def _show_cards_and_goals(self, sheet: DeckSheet) -> None:
        self._cards.show_cards(sheet, self._goals.open_goal)
        self._goals.show_goals(sheet, has_simple_rows=self._cards.is_simple)
