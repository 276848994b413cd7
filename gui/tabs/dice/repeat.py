"""The Repeat view: what is tried again and again, and what it is tried for."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.display import Failure
from engine.forms.repeat import title, write_repeat
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_rolls import RollCard
from gui import theme
from gui.tabs.base import Tab
from gui.tabs.dice.ladder import Ladder
from gui.tabs.dice.tool_parts import (
    FieldLine,
    NumberField,
    add_to_rolls,
    has_room_in_rolls,
    show_in_editor,
    show_in_lines,
)
from gui.tabs.views import View
from gui.widgets.choices import Button, Combo, Segmented
from gui.widgets.containers import Card
from gui.widgets.formula_edit import FormulaEdit
from gui.widgets.labels import Hint, Label
from gui.widgets.layouts import Part, column
from gui.widgets.roll_builder import RollBuilder

_KINDS = {
    "total": "Until a total is reached",
    "level": "Until a level is reached",
    "once": "At least one success",
    "streak": "Several in a row",
}
_FIELDS = {
    "hit": "Chance that a try hits",
    "goal": "Total to reach",
    "cost": "Cost of a try",
    "once_chance": "Chance on each try",
    "streak_chance": "Chance on each try",
    "streak": "Successes in a row",
    "wanted": "Wanted chance",
}


class RepeatView(View[DiceSheet]):
    name = "repeat"
    title = "Repeat"

    def __init__(self, tab: Tab[DiceSheet]) -> None:
        super().__init__(tab)
        self._fields = {field: NumberField(name) for field, name in _FIELDS.items()}
        self._kind = Combo("Repeat until", _KINDS)
        self._builder, self._gain = RollBuilder(as_number=True), FormulaEdit("Roll text", "2d6 + 3")
        self._ladder, self._cost = Ladder(), self._line("cost")
        self._pages = {
            "total": _page(
                Hint("Such as the rounds to kill. Each try adds this roll:"),
                self._builder,
                self._gain,
                self._line("hit"),
                self._line("goal"),
            ),
            "level": _page(Hint("Such as upgrading an item. Every try is paid for."), self._ladder),
            "once": _page(Hint("Such as a rare drop."), self._line("once_chance")),
            "streak": _page(
                Hint("Such as a run of wins."), self._line("streak_chance"), self._line("streak")
            ),
        }
        inputs = Card(self._kind)
        for page in self._pages.values():
            inputs.body.addWidget(page)
        column(inputs, self._build_question(), self._build_formula(), on=self)
        for field, control in self._fields.items():
            control.edited.connect(partial(self._edit_field, field))
        self._kind.edited.connect(lambda kind: self.change("Change the question", kind=kind))
        self._builder.edited.connect(lambda text: self.change("Edit roll", "gain controls", gain=text))
        self._gain.edited.connect(lambda text: self.change("Edit roll", "gain text", gain=text))
        self._ladder.edited.connect(lambda levels, merge: self.change("Edit levels", merge, levels=levels))

    def show_sheet(self, sheet: DiceSheet) -> None:
        inputs = sheet.repeat
        self._kind.show_value(inputs.kind)
        for kind, page in self._pages.items():
            page.setVisible(kind == inputs.kind)
        for field, control in self._fields.items():
            control.show_value(getattr(inputs, field))
        self._builder.show_text(inputs.gain)
        self._gain.show_value(inputs.gain)
        self._ladder.show_value(inputs.levels)
        self._cost.setVisible(inputs.by_cost and inputs.kind == "total")
        self._measure.setVisible(inputs.kind in ("total", "level"))
        self._measure.show_value("cost" if inputs.by_cost else "tries")
        self._within.show_value(inputs.within)
        self._within_words.setText("Budget" if inputs.counts_cost else "Tries allowed")
        self._formula.setText(write_repeat(inputs))
        self._open.setEnabled(has_room_in_rolls(sheet))

    def can_simulate(self, sheet: DiceSheet) -> bool:
        return True

    def show_failure(self, failure: Failure | None) -> bool:
        return show_in_editor(self._gain, "gain", failure) | show_in_lines(self, failure)

    def marker_dragged(self, field: str, text: str) -> None:
        self._edit_field(self.tab.sheet.repeat.within_field, text)

    def _line(self, field: str) -> FieldLine:
        return FieldLine(_FIELDS[field], None, self._fields[field], fields={field: self._fields[field]})

    def _build_formula(self) -> Card:
        self._formula = Label(wrap=True).copyable()
        self._formula.setAccessibleName("Formula")
        self._open = Button("Open in Rolls", self._open_in_rolls)
        self._open.setToolTip("Add this text to the Rolls view, where it can be edited")
        card = Card("As a formula")
        card.header.insertWidget(2, self._open)
        card.body.addWidget(self._formula)
        return card

    def _build_question(self) -> Card:
        self._measure = Segmented("Count", {"tries": "Tries", "cost": "Cost"})
        self._within_words, self._within = Label(), NumberField("Within", "The most to spend")
        within = FieldLine(self._within_words, None, self._within, fields={"within": self._within})
        card = Card("Question")
        card.header.insertWidget(2, self._measure)
        card.body.addWidget(_page(self._cost, within, self._line("wanted")))
        self._measure.edited.connect(
            lambda count: self.change("Change the question", by_cost=count == "cost")
        )
        self._within.edited.connect(partial(self.marker_dragged, "within"))
        return card

    def _edit_field(self, field: str, text: str) -> None:
        self.change("Change a number", ("repeat", field), **{field: text})

    def _open_in_rolls(self) -> None:
        sheet = self.tab.sheet
        card = RollCard(title(sheet.repeat), write_repeat(sheet.repeat))
        if card not in sheet.rolls.cards:
            others = "\n".join(each.text for each in sheet.rolls.cards)
            card = RollCard(card.name, write_repeat(sheet.repeat, beside=others))
        add_to_rolls(self.tab, card, open_rolls=True)


def _page(*parts: Part) -> QWidget:
    page = QWidget()
    column(*parts, on=page, gap=theme.TIGHT)
    return page
