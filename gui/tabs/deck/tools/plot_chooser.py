"""What the deck view plots."""

from __future__ import annotations

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.display import Answer
from engine.forms.deck import goal_at
from engine.forms.deck_tagging import names_in, rows_called
from engine.workbook.deck import DeckSheet
from gui import theme
from gui.tabs.base import Tab
from gui.tabs.deck.card_choice import CardChoice
from gui.tabs.deck.narrow_combo import NarrowCombo
from gui.tabs.deck.tools.goal_choice import GoalChoice
from gui.widgets.layouts import row

_KINDS = {"count": "Count in hand", "turn": "By turn", "seen": "By cards seen", "copies": "By copies"}
_WIDEST_GOAL = 150


class PlotChooser(QWidget):
    def __init__(self, tab: Tab[DeckSheet]) -> None:
        super().__init__()
        self._tab = tab
        self._kind, self._card = NarrowCombo("What to plot", _KINDS), CardChoice("Card to plot")
        self._goal = GoalChoice("Goal to plot")
        self._goal.setMaximumWidth(_WIDEST_GOAL)
        self._kind.edited.connect(lambda kind: self._change(kind=kind))
        self._card.edited.connect(lambda card: self._change(card=card))
        self._goal.chosen.connect(lambda goal: self._change(goal=goal))
        row(self._kind, self._card, self._goal, on=self, gap=theme.TIGHT)

    def show_value(self, sheet: DeckSheet) -> None:
        self._kind.show_value(sheet.plot.kind)
        self._card.show_cards(sheet)
        if self._card.findData(sheet.plot.card) >= 0:
            self._card.show_value(sheet.plot.card)
        if sheet.plot.kind in ("turn", "seen"):
            self._card.hide()
        self._goal.show_goals(sheet, sheet.plot.goal)
        self._goal.setVisible(len(sheet.goals) > 1)

    def show_unanswered(self, sheet: DeckSheet) -> None:
        """No exact answer names the card, but a simulation may yet plot it."""
        goal = goal_at(sheet, sheet.plot.goal or 0)
        known = (name for name in (sheet.plot.card, *names_in(goal.text)) if rows_called(sheet, name))
        if card := next(known, ""):
            self._card.show_value(card)

    def show_answer(self, answer: Answer) -> None:
        if answer.chart or not answer.progress:
            card = answer.fills.get("plot.card")
            # A plot may be left out because of the card, which must then be there to change.
            is_left_out = answer.chart is None and self._kind.value() in ("count", "copies")
            self._card.setVisible(card is not None or is_left_out)
            if card:
                self._card.show_value(card)

    def _change(self, **changes: object) -> None:
        sheet = self._tab.sheet
        self._tab.edit("Change plot", replace(sheet, plot=replace(sheet.plot, **changes)))
