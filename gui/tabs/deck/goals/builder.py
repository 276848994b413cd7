"""The controls that write a goal."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from engine.forms.deck import new_need
from engine.forms.deck_goal import Combo, GoalForm, Need
from engine.workbook.deck import DeckSheet
from gui import theme
from gui.tabs.deck.goals.need_row import NeedRow, need_headings
from gui.tabs.deck.links import link
from gui.widgets.choices import Check
from gui.widgets.containers import RowList
from gui.widgets.labels import Heading, plain_tip
from gui.widgets.layouts import column, row


class _ComboRows(QWidget):
    """Conditions that must all hold. More can be put at the end of `footer`."""

    edited = Signal(Combo)

    def __init__(self, word: str) -> None:
        super().__init__()
        self._combo, self._sheet = Combo(), DeckSheet()
        self._needs = RowList(self._need_row, gap=theme.TIGHT)
        add = link("+ and", "Add a condition")
        add.clicked.connect(self._add_need)
        self._separate = Check("Separate cards")
        self._separate.setToolTip(plain_tip("One card cannot meet two of these conditions"))
        self._separate.edited.connect(lambda on: self.edited.emit(self._combo.with_separate(on)))
        self.footer = row(add, self._separate, gap=2)
        self.footer.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.headings = need_headings()
        column(*[Heading(word)] * bool(word), self.headings, self._needs, self.footer, on=self, gap=2)

    def _need_row(self, index: int) -> NeedRow:
        view = NeedRow()
        view.edited.connect(lambda need: self.edited.emit(self._combo.with_need(index, need)))
        view.removed.connect(lambda: self.edited.emit(self._combo.without_need(index)))
        return view

    def show_combo(self, combo: Combo, sheet: DeckSheet, *, removable: bool = True) -> None:
        self._combo, self._sheet = combo, sheet
        for view, need in zip(self._needs.show_count(len(combo.needs)), combo.needs, strict=True):
            view.show_need(need, sheet, removable=removable or len(combo.needs) > 1)
        self._separate.show_value(combo.separate)
        self._separate.setVisible(combo.separate or sum(need.is_role for need in combo.needs) > 1)

    def _add_need(self) -> None:
        needs = self._combo.needs
        self.edited.emit(self._combo.with_need(len(needs), new_need(self._sheet, needs)))


class GoalBuilder(QWidget):
    edited = Signal(GoalForm)

    def __init__(self) -> None:
        super().__init__()
        self.form, self._sheet = GoalForm(), DeckSheet()
        self._combos = RowList(self._combo_box, gap=2)
        self._counted = NeedRow(is_count=True)
        self._counted.edited.connect(lambda need: self.edited.emit(replace(self.form, counted=need)))
        self._given = _ComboRows("given")
        self._given.edited.connect(lambda combo: self.edited.emit(replace(self.form, given=combo)))
        self._add_combo = link("+ or", "Add another combo that will do")
        self._add_combo.clicked.connect(self._on_combo_added)
        self._add_given = link("+ given", "Count only the hands that meet a condition")
        self._add_given.clicked.connect(self._on_given_added)
        self._is_count = Check("Count instead")
        self._is_count.setToolTip(plain_tip("The chance of each number of these cards"))
        self._is_count.edited.connect(self._on_count_chosen)
        self._tools, self._under_count = QWidget(), row()
        row(self._add_combo, self._add_given, self._is_count, on=self._tools, gap=2)
        column(self._combos, self._counted, self._under_count, self._given, on=self, gap=2)

    def _combo_box(self, index: int) -> _ComboRows:
        box = _ComboRows("or" if index else "")
        box.headings.setVisible(not index)
        box.edited.connect(partial(self._on_combo_edited, index))
        return box

    def show_form(self, form: GoalForm, sheet: DeckSheet) -> None:
        self.form, self._sheet = form, sheet
        combos = () if form.counted else form.combos or (Combo(),)
        for box, combo in zip(self._combos.show_count(len(combos)), combos, strict=True):
            box.show_combo(combo, sheet, removable=len(combos) > 1)
        # They share the last combo's line, since height is short.
        line = self._combos.rows[-1].footer if combos else self._under_count
        if line.indexOf(self._tools) < 0:
            line.addWidget(self._tools, 1)
            self._tools.show()
        self._given.headings.setVisible(not combos)
        self._counted.setVisible(form.counted is not None)
        if form.counted:
            self._counted.show_need(form.counted, sheet)
        self._given.setVisible(bool(form.given.needs))
        self._given.show_combo(form.given, sheet)
        self._add_combo.setVisible(bool(form.combos) and not form.counted)
        self._add_given.setVisible(bool(form.combos or form.counted) and not form.given.needs)
        self._is_count.show_value(form.counted is not None)

    def _new_need(self) -> Need:
        return new_need(self._sheet, [*self.form.needs, *filter(None, [self.form.counted])])

    def _on_combo_edited(self, index: int, combo: Combo) -> None:
        self.edited.emit(self.form.with_combo(index, combo))

    def _on_combo_added(self) -> None:
        self._on_combo_edited(len(self.form.combos), Combo((self._new_need(),)))

    def _on_given_added(self) -> None:
        self.edited.emit(replace(self.form, given=Combo((self._new_need(),))))

    def _on_count_chosen(self, is_count: bool) -> None:
        """The form holds on to its combos, so that they come back when the count is switched off."""
        form = self.form
        if is_count:
            first = form.combos[0].needs[0] if form.combos else self._new_need()
            self.edited.emit(replace(form, counted=Need(first.cards, where=first.where)))
        elif form.counted:
            self.edited.emit(replace(form, combos=form.combos or (Combo((form.counted,)),), counted=None))
