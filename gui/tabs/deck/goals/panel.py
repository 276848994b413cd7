"""The box of the goals. The open one has its controls, its text, and a reading in plain words."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from engine.display import Failure
from engine.forms import deck as forms
from engine.forms import deck_turns as turns
from engine.forms.deck_goal import GoalForm, read_form
from engine.forms.deck_limits import MOST_GOALS
from engine.workbook.deck import DeckSheet
from gui.tabs.base import Tab
from gui.tabs.deck.editors import GoalEdit
from gui.tabs.deck.goals.builder import GoalBuilder
from gui.tabs.deck.goals.chooser import GoalChooser, goal_title
from gui.tabs.deck.scrolling import Reveal
from gui.widgets.choices import Button, Segmented
from gui.widgets.containers import Card, Fold
from gui.widgets.fields import WholeField
from gui.widgets.labels import ErrorLabel, Heading, Hint
from gui.widgets.layouts import row

_MOST_UNFOLDED = 12
"""Conditions. More would fill the screen, and be slow to show."""
_PAST_THE_ROWS = "The card rows cannot show this goal, so their ranges are off."
_PAST_THE_CONTROLS = "The controls cannot show this goal, so it is kept as typed."


class GoalsPanel(Card):
    changed = Signal()
    """What it should show has changed, though the sheet has not: another goal is open, say."""

    def __init__(self, tab: Tab[DeckSheet]) -> None:
        super().__init__()
        self._tab, self._open = tab, 0
        self._wants_builder = self._is_typing = False
        self._failure: Failure | None = None
        self._title, self._chooser = Heading(), GoalChooser()
        self._word = Segmented("Rows to meet", {"and": "Every row", "or": "Any row"})
        self._fold, self._builder = Fold("Combos, turns and more"), GoalBuilder()
        self._fold.body.addWidget(self._builder)
        self._text, self._elsewhere = GoalEdit(), ErrorLabel()
        self._keep_in_sight = Reveal(tab.inputs_scroll, self._text)
        self._typed_only, self._late = QWidget(), QWidget()
        self._why_kept = Hint()
        row(self._why_kept, Button("Start again", self._start_again), on=self._typed_only).setStretch(0, 1)
        self._late_words, self._catch_up = ErrorLabel(), Button("Play on", self._reach_deadlines)
        row(self._late_words, self._catch_up, on=self._late).setStretch(0, 1)
        add = self._add = Button("+ Add goal", self._add_goal)
        top = row(self._title, self._chooser, self._word, add)
        top.setStretch(1, 1)
        self._title.setMinimumHeight(add.sizeHint().height())
        for part in (self._title, self._word, add):
            top.setAlignment(part, Qt.AlignmentFlag.AlignTop)
        self.body.addLayout(top)
        for widget in (self._elsewhere, self._fold, self._text, self._typed_only, self._late):
            self.body.addWidget(widget)
        self._chooser.opened.connect(self._open_goal)
        self._chooser.named.connect(self._on_named)
        self._chooser.removed.connect(self._remove_goal)
        self._word.edited.connect(self._on_word_chosen)
        self._fold.edited.connect(self._on_unfolded)
        self._builder.edited.connect(self._on_built)
        self._text.edited.connect(self._on_typed)

    @property
    def open_goal(self) -> int:
        return max(0, min(self._open, len(self._tab.sheet.goals) - 1))

    def show_goals(self, sheet: DeckSheet, *, has_simple_rows: bool) -> None:
        goal = forms.goal_at(sheet, self.open_goal)
        self._title.setText("Goals" if len(sheet.goals) > 1 else "Goal")
        self._add.setEnabled(len(sheet.goals) < MOST_GOALS)
        is_named = len(sheet.goals) > 1 or goal.name or not has_simple_rows
        self._chooser.show_goals(sheet.goals if is_named else (), self.open_goal)
        in_rows = forms.row_goal(sheet, self.open_goal) if has_simple_rows else None
        self._word.setVisible(in_rows is not None and len(in_rows.asked) > 1)
        self._word.show_value(in_rows.word if in_rows else "")
        self._show_builder(goal.text, sheet, is_in_rows=in_rows is not None)
        has_controls = read_form(goal.text) is not None
        self._typed_only.setVisible(not has_controls or (has_simple_rows and in_rows is None))
        self._why_kept.setText(_PAST_THE_ROWS if has_controls else _PAST_THE_CONTROLS)
        self._text.show_goal(goal.text, turns.first_draws(sheet.rules))
        late = turns.late_turn(sheet.goals, sheet.rules)
        self._late.setVisible(bool(late))
        self._late_words.show_value(
            f"A goal names turn {late:,}, but the game stops at turn {sheet.rules.turn}."
        )
        self._catch_up.setText(f"Play on to turn {late:,}")
        self._catch_up.setAccessibleName(self._catch_up.text())

    def _show_builder(self, text: str, sheet: DeckSheet, *, is_in_rows: bool) -> None:
        # The form that wrote the text knows more than the text, such as the order of separate cards.
        form = self._builder.form if self._builder.form.text() == text else read_form(text)
        self._builder.setEnabled(form is not None)
        is_optional = is_in_rows or (form is not None and len(form.needs) > _MOST_UNFOLDED)
        # While the goal is being typed, the controls neither come nor go, which would move the text about.
        if not self._is_typing:
            self._fold.show_value(form is not None and (self._wants_builder or not is_optional))
            self._fold.button.setVisible(is_optional or form is None)
        self._fold.button.setEnabled(form is not None)
        if form and self._fold.value():
            self._builder.show_form(form, sheet)

    def show_failure(self, failure: Failure | None) -> bool:
        self._failure, goals = failure, self._tab.sheet.goals
        fields = [f"goals.{index}" for index in range(max(1, len(goals)))]
        self._text.show_error("")
        self._elsewhere.show_value("")
        if failure is None or failure.field not in fields:
            return False
        index = fields.index(failure.field)
        if turns.late_turn(goals[index : index + 1], self._tab.sheet.rules):
            # The line that offers to play on has said so already, in turns rather than draws.
            return True
        if index == self.open_goal:
            self._text.show_error(failure.message, failure.place)
        else:
            self._elsewhere.show_value(f"{goal_title(goals, index)}: {failure.message}")
        return True

    def _with_text(self, text: str) -> DeckSheet:
        return forms.with_goal(self._tab.sheet, self.open_goal, text=text)

    def _open_goal(self, index: int) -> None:
        self._open, self._builder.form, self._wants_builder = index, GoalForm(), False
        self.changed.emit()
        self.show_failure(self._failure)

    def _add_goal(self) -> None:
        self._tab.edit("Add goal", forms.with_new_goal(self._tab.sheet))
        self._open_goal(len(self._tab.sheet.goals) - 1)
        self._chooser.start_naming(self.open_goal)

    def _remove_goal(self) -> None:
        self._tab.edit("Remove goal", forms.without_goal(self._tab.sheet, self.open_goal))

    def _on_named(self, name: str) -> None:
        sheet = forms.with_goal(self._tab.sheet, self.open_goal, name=name)
        self._tab.edit("Name goal", sheet, merge=("goal name", self.open_goal))

    def _on_word_chosen(self, word: str) -> None:
        if shown := forms.row_goal(self._tab.sheet, self.open_goal):
            text = replace(shown, word="or" if word == "or" else "and").text()
            self._tab.edit("Change goal", self._with_text(text))

    def _on_unfolded(self, is_open: bool) -> None:
        self._wants_builder = is_open
        self.changed.emit()

    def _on_built(self, form: GoalForm) -> None:
        before, self._builder.form, self._wants_builder = self._builder.form, form, True
        sheet = self._with_text(form.text())
        if {need.by for need in form.needs} - {need.by for need in before.needs} - {None}:
            sheet = turns.reaching_deadlines(sheet)
        is_typed = isinstance(self.focusWidget(), WholeField)
        self._tab.edit("Change goal", sheet, merge=("goal range", self.open_goal) if is_typed else None)
        # A click that changes no text must still show.
        self.changed.emit()

    def _on_typed(self, text: str) -> None:
        self._is_typing = True
        self._tab.edit("Edit goal", self._with_text(text), merge=("goal", self.open_goal))
        self._is_typing = False
        # The conditions that it adds above would push it out of sight.
        self._keep_in_sight.start()

    def _start_again(self) -> None:
        self._tab.edit("Reset goal", self._with_text(forms.usual_goal(self._tab.sheet)))

    def _reach_deadlines(self) -> None:
        self._tab.edit("Change turn", turns.reaching_deadlines(self._tab.sheet))
