"""The playing-cards view: what is drawn, what is asked of it, and the formula that these write."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from msgspec import structs
from PySide6.QtWidgets import QPushButton, QWidget

from engine.display import Failure
from engine.forms.playing_cards import MOST_COPIES, MOST_DRAWN, RANKS, CardsForm, Condition
from engine.forms.playing_cards_reading import read_form
from engine.workbook.deck import DeckSheet
from gui.tabs.base import Tab
from gui.tabs.deck.condition_row import ConditionRow
from gui.tabs.deck.editors import CardsFormulaEdit
from gui.tabs.views import View
from gui.widgets.choices import Button, Segmented
from gui.widgets.containers import Card, RowList
from gui.widgets.fields import WholeField
from gui.widgets.labels import ErrorLabel, Hint, set_look
from gui.widgets.layouts import column, row

_FIRST_SMALL_DECK = ("J", "Q", "K", "A")


class PlayingCardsView(View[DeckSheet]):
    name = "playing cards"
    title = "Playing cards"

    def __init__(self, tab: Tab[DeckSheet]) -> None:
        super().__init__(tab)
        self._form = CardsForm()
        """The last one that the controls could show."""
        self._controls = QWidget()
        column(self._draw_box(), self._conditions_box(), on=self._controls)
        column(self._controls, self._formula_box(), on=self)

    def _draw_box(self) -> Card:
        self._deck = Segmented("Kind of deck", {"full": "Full deck of 52", "small": "Small deck"})
        self._deck.edited.connect(self._on_deck_chosen)
        self._copies = WholeField("Copies of each", 1, MOST_COPIES)
        self._copies.edited.connect(self._on_copies_edited)
        self._copies_line = QWidget()
        row("Copies of each", self._copies, on=self._copies_line)
        self._ranks = {rank: self._rank_button(rank) for rank in RANKS}
        self._ranks_line = QWidget()
        row(*self._ranks.values(), on=self._ranks_line, gap=0)
        self._drawn = WholeField("Cards drawn", 1, MOST_DRAWN)
        self._drawn.edited.connect(self._on_drawn_edited)
        self._replacement = Segmented(
            "Replacement", {"without": "Without replacement", "with": "With replacement"}
        )
        self._replacement.edited.connect(self._on_replacement_chosen)
        self._drawn_message = ErrorLabel()
        box = Card()
        box.body.addLayout(row(self._deck, None, self._copies_line))
        box.body.addWidget(self._ranks_line)
        box.body.addLayout(row("Draw", self._drawn, self._replacement, None))
        box.body.addWidget(self._drawn_message)
        return box

    def _rank_button(self, rank: str) -> QPushButton:
        button = QPushButton(rank)
        button.setCheckable(True)
        button.setAccessibleName(f"{rank} in the deck")
        button.setMinimumWidth(1)
        button.setStyleSheet("padding-left: 0; padding-right: 0")
        set_look(button, "first" if rank == RANKS[0] else "last" if rank == RANKS[-1] else "middle")
        button.clicked.connect(self._on_rank_clicked)
        return button

    def _conditions_box(self) -> Card:
        self._conditions = RowList(self._condition_row)
        box = Card("Chance of")
        box.body.addWidget(self._conditions)
        box.body.addWidget(Button("+ Add condition", self._add_condition))
        return box

    def _condition_row(self, index: int) -> ConditionRow:
        view = ConditionRow(is_first=not index)
        view.edited.connect(partial(self._on_condition_edited, index))
        view.removed.connect(partial(self._on_condition_removed, index))
        return view

    def _formula_box(self) -> Card:
        self._formula = CardsFormulaEdit()
        self._formula.edited.connect(self._on_formula_typed)
        self._typed_only = QWidget()
        explanation = Hint("The controls cannot show this formula, so it is kept as typed.")
        row(explanation, Button("Back to the controls", self._restore), on=self._typed_only).setStretch(0, 1)
        box = Card("Formula")
        for widget in (self._formula, self._typed_only):
            box.body.addWidget(widget)
        return box

    def show_sheet(self, sheet: DeckSheet) -> None:
        text = sheet.playing_cards
        form = read_form(text)
        self._formula.show_value(text)
        self._controls.setEnabled(form is not None)
        self._typed_only.setVisible(form is None)
        self._form = form or self._form
        self._show_form(self._form)

    def _show_form(self, form: CardsForm) -> None:
        self._deck.show_value("small" if form.small else "full")
        for line in (self._copies_line, self._ranks_line):
            line.setVisible(bool(form.small))
        self._copies.show_value(form.copies)
        for rank, button in self._ranks.items():
            button.setChecked(rank in form.small)
        self._drawn.show_value(form.drawn)
        self._replacement.show_value("with" if form.replace else "without")
        views = self._conditions.show_count(len(form.conditions))
        for view, condition in zip(views, form.conditions, strict=True):
            view.show_condition(condition, has_suits=not form.small, removable=len(views) > 1)

    def show_failure(self, failure: Failure | None) -> bool:
        field, message = (failure.field, failure.message) if failure else ("", "")
        self._drawn.mark_invalid(field == "drawn")
        self._drawn_message.show_value(message if field == "drawn" else "")
        rows = {f"condition {index}": view for index, view in enumerate(self._conditions.rows)}
        for name, view in rows.items():
            view.show_error(message if field == name else "")
        self._formula.show_error(
            message if field == "playing_cards" else "", failure.place if failure else None
        )
        return field in ("drawn", *rows, "playing_cards")

    def _write(self, label: str, form: CardsForm, merge: object = None) -> None:
        self.tab.edit(label, structs.replace(self.tab.sheet, playing_cards=form.text()), merge)
        # A click that changes no text, such as on a small deck's last card, must spring back.
        self._show_form(self._form)

    def _on_deck_chosen(self, deck: str) -> None:
        small = (self._form.small or _FIRST_SMALL_DECK) if deck == "small" else ()
        self._write("Change deck", replace(self._form, small=small).with_conditions(self._form.conditions))

    def _on_rank_clicked(self) -> None:
        chosen = tuple(rank for rank, button in self._ranks.items() if button.isChecked())
        self._write("Change deck", replace(self._form, small=chosen or self._form.small))

    def _on_copies_edited(self, copies: int) -> None:
        self._write("Change copies", replace(self._form, copies=copies), "copies of each")

    def _on_drawn_edited(self, drawn: int) -> None:
        self._write("Change cards drawn", replace(self._form, drawn=drawn), "cards drawn")

    def _on_replacement_chosen(self, choice: str) -> None:
        self._write("Change replacement", replace(self._form, replace=choice == "with"))

    def _add_condition(self) -> None:
        conditions = [*self._form.conditions, Condition(rank="Ace")]
        self._write("Add condition", self._form.with_conditions(conditions))

    def _on_condition_edited(self, index: int) -> None:
        conditions = list(self._form.conditions)
        conditions[index] = self._conditions.rows[index].value()
        self._write("Change condition", self._form.with_conditions(conditions, index), ("condition", index))

    def _on_condition_removed(self, index: int) -> None:
        conditions = self._form.conditions
        self._write(
            "Remove condition", self._form.with_conditions(conditions[:index] + conditions[index + 1 :])
        )

    def _on_formula_typed(self, text: str) -> None:
        self.tab.edit("Edit formula", structs.replace(self.tab.sheet, playing_cards=text), "playing cards")

    def _restore(self) -> None:
        self._write("Go back to the controls", self._form)
