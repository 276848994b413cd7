"""The box of sizes and cards. A few plain cards show as simple rows, and any other deck as a list."""

from __future__ import annotations

import re
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.display import Failure
from engine.forms import deck as forms
from engine.forms import deck_cards as cards
from engine.forms import deck_turns as turns
from engine.forms.deck_limits import MOST_ROWS
from engine.workbook.deck import DeckSheet
from gui.tabs.base import Tab
from gui.tabs.deck.cards.card_list import CardList
from gui.tabs.deck.cards.simple_rows import SimpleRows
from gui.tabs.deck.wrapping import Wrapping
from gui.widgets.choices import Button, Check
from gui.widgets.containers import Card
from gui.widgets.fields import WholeField
from gui.widgets.labels import Elided, ErrorLabel, Hint, plain_tip
from gui.widgets.layouts import row

_ROW_FIELD = re.compile(r"rows\.([0-9]+)\.(?:name|copies|held|gone)")
_SIZE_WIDTH = 66


class CardsPanel(Card):
    changed = Signal()
    """The user changed between the simple rows and the list."""

    def __init__(self, tab: Tab[DeckSheet], bring: QWidget) -> None:
        super().__init__()
        self._tab, self._goal = tab, 0
        self._wants_list = self._wants_marks = False
        self._sizes = {
            "size": WholeField("Deck size", 0, forms.LARGEST_COUNT),
            "hand": WholeField("Hand size", 0, forms.LARGEST_COUNT),
        }
        sizes = row()
        for name, field in self._sizes.items():
            field.setFixedWidth(_SIZE_WIDTH)
            field.edited.connect(partial(self._on_size_edited, name))
            sizes.addLayout(row(field.accessibleName(), field))
        self._size_message = ErrorLabel()
        self._rows, self._list = SimpleRows(tab), CardList(tab)
        self._list.selection_changed.connect(self._show_status)
        self.body.addWidget(Wrapping(row(sizes, None), row(bring, None)))
        for widget in (self._size_message, self._rows, self._list, self._marks_line(), self._last_line()):
            self.body.addWidget(widget)

    def _marks_line(self) -> QWidget:
        self._marks, self._marked = QWidget(), Hint()
        self._clear = Button("Clear marks", self._unmark)
        self._draws = WholeField("Cards still to draw")
        self._draws.setFixedWidth(_SIZE_WIDTH)
        self._draws.setToolTip(plain_tip("One for each turn to come. This changes Turn."))
        self._draws.edited.connect(self._on_draws_edited)
        self._then = QWidget()
        row("Then draw", self._draws, self._clear, on=self._then)
        row(self._marked, self._then, on=self._marks).setStretch(0, 1)
        return self._marks

    def _last_line(self) -> QWidget:
        self._status = Elided(look="hint")
        self._status.setMinimumWidth(self.fontMetrics().horizontalAdvance("and 000 other cards"))
        self._fit = Button("Fit size to list", self._fit_size)
        self._mid_game = Check("Mid-game")
        self._mid_game.setToolTip(plain_tip("Mark cards as in your hand, or gone from the deck"))
        self._mid_game.edited.connect(self._on_mid_game_chosen)
        self._as_list = Check("Tags and zones")
        self._as_list.setToolTip(plain_tip("Show the cards as a list, to tag them or move them"))
        self._as_list.edited.connect(self._on_list_chosen)
        self._add = Button("+ Add card", self._add_card)
        start = row(self._add, self._status, self._fit)
        start.setStretch(1, 1)
        return Wrapping(start, row(self._as_list, self._mid_game, None))

    @property
    def is_simple(self) -> bool:
        return forms.fits_simple_rows(self._tab.sheet) and not (self._wants_list or self._wants_marks)

    def show_cards(self, sheet: DeckSheet, goal: int) -> None:
        """The simple rows also show what that goal asks."""
        self._goal, is_simple = goal, self.is_simple
        has_marks = self._wants_marks or any(cards.marks(sheet.rows))
        self._sizes["size"].show_value(forms.deck_size(sheet))
        self._sizes["hand"].show_value(cards.shown_count(sheet.hand))
        self._rows.setVisible(is_simple)
        self._list.setVisible(not is_simple)
        if is_simple:
            self._rows.show_cards(sheet, goal)
        else:
            self._list.show_cards(sheet, with_marks=has_marks)
        self._as_list.setVisible(forms.fits_simple_rows(sheet) and not has_marks)
        self._as_list.show_value(not is_simple)
        self._add.setEnabled(len(sheet.rows) < MOST_ROWS)
        self._mid_game.show_value(has_marks)
        self._marks.setVisible(has_marks)
        self._show_marks(sheet)
        unnamed = forms.unnamed_cards(sheet)
        self._fit.setVisible(unnamed < 0 or (unnamed > 0 and len(sheet.rows) > forms.MOST_SIMPLE_ROWS))
        self._show_status()

    def show_failure(self, failure: Failure | None) -> bool:
        field, message = (failure.field, failure.message) if failure else ("", "")
        for name, size in self._sizes.items():
            size.mark_invalid(field == name)
        self._size_message.show_value(message if field in self._sizes else "")
        place = int(found[1]) if (found := _ROW_FIELD.fullmatch(field)) else None
        for view in (self._rows, self._list):
            view.show_error(place, message)
        return field in self._sizes or place is not None

    def _show_marks(self, sheet: DeckSheet) -> None:
        held, gone = cards.marks(sheet.rows)
        self._then.setVisible(bool(held or gone))
        self._draws.show_range(turns.first_draws(sheet.rules), forms.LARGEST_COUNT)
        self._draws.show_value(turns.ordinary_draws(sheet.rules))
        self._marked.setText(
            f"Whole hand: {held:,}. Gone: {gone:,}."
            if held or gone
            else "Click under In hand or Gone to say where the cards are now."
        )

    def _show_status(self) -> None:
        unnamed = forms.unnamed_cards(self._tab.sheet)
        if not self.is_simple and self._list.selected:
            self._status.setText(f"{self._list.selected:,} selected")
        elif unnamed > 0:
            self._status.setText("and 1 other card" if unnamed == 1 else f"and {unnamed:,} other cards")
        else:
            self._status.setText("" if self.is_simple else "Click to tag. Double-click to edit.")

    def _on_size_edited(self, name: str, size: int) -> None:
        label = f"Change {self._sizes[name].accessibleName().lower()}"
        self._tab.edit(label, replace(self._tab.sheet, **{name: str(size)}), merge=name)

    def _on_draws_edited(self, draws: int) -> None:
        sheet = self._tab.sheet
        turn = turns.turn_after(draws, turns.first_draws(sheet.rules))
        self._tab.edit("Change turn", turns.with_turn(sheet, turn), merge="draws")

    def _fit_size(self) -> None:
        self._tab.edit("Fit size to list", replace(self._tab.sheet, size=""))

    def _add_card(self) -> None:
        sheet = self._tab.sheet
        if self.is_simple:
            self._tab.edit("Add card", forms.with_new_row(sheet, self._goal))
        else:
            self._tab.edit("Add card", forms.with_new_card(sheet, 1, self._list.zone))
        (self._rows if self.is_simple else self._list).start_naming(len(sheet.rows))

    def _on_list_chosen(self, wanted: bool) -> None:
        self._wants_list = wanted
        self.changed.emit()

    def _on_mid_game_chosen(self, wanted: bool) -> None:
        self._wants_marks = wanted
        if not wanted:
            self._unmark()
        self.changed.emit()

    def _unmark(self) -> None:
        self._tab.edit("Clear marks", cards.unmarked(self._tab.sheet))
