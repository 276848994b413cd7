"""The formula editor, with readings that speak of cards."""

from __future__ import annotations

from engine.forms.deck_reading import goal_reading
from engine.forms.playing_cards import CardsForm
from engine.forms.playing_cards_reading import read_form
from engine.formula.reading import Reading
from gui.widgets.formula_edit import FormulaEdit


class GoalEdit(FormulaEdit):
    _first_draws = 0

    def __init__(self) -> None:
        super().__init__("Goal", "Land in 2..4 and (Ace or King)", most_lines=6)
        # It would offer the functions of dice formulas.
        self.completer.setEnabled(False)

    def show_goal(self, text: str, first_draws: int) -> None:
        """`first_draws` are the ordinary draws of turn 1, by which the reading names turns."""
        if first_draws != self._first_draws:
            self._first_draws = first_draws
            self._refresh()
        self.show_value(text)

    def reading_of(self, text: str) -> Reading:
        return Reading(goal_reading(text, self._first_draws))


class CardsFormulaEdit(FormulaEdit):
    def __init__(self) -> None:
        super().__init__("Formula", CardsForm().text(), lines=2, most_lines=8)

    def reading_of(self, text: str) -> Reading:
        usual, form = super().reading_of(text), read_form(text)
        return Reading(form.reading(), usual.warnings) if form else usual
