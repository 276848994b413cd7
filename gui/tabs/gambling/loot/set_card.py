"""The items of a set, in rows of equal rarity."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.workbook.gambling import GamblingSheet
from engine.workbook.loot import MOST_GROUPS, MOST_ITEMS, ItemGroup, SetInputs, group_field
from gui import theme
from gui.tabs.gambling.faults import blame
from gui.tabs.views import View
from gui.widgets.choices import Button, Combo, RemoveButton
from gui.widgets.containers import Card, RowList
from gui.widgets.fields import NumberText, TextField, WholeField
from gui.widgets.labels import ErrorLabel, Hint
from gui.widgets.layouts import column, row

_WIDTH = 80
_RATES = {
    "each": "each item's chance",
    "shared": "a row's chance, shared by its items",
    "weights": "each item's weight",
}
_LEFT_OVER = "Any chance left over gives nothing from the set."
_SCALED = "Every pull gives an item of the set, in proportion to the weights."


class _GroupRow(QWidget):
    def __init__(self, index: int) -> None:
        super().__init__()
        self._index = index
        self.fields: dict[str, TextField | WholeField] = {
            "name": TextField("Row name", "Name"),
            "items": WholeField("Items", 1, MOST_ITEMS),
            "rate": NumberText("Rate", width=_WIDTH),
            "owned": WholeField("Owned", 0, MOST_ITEMS),
        }
        for part in ("items", "owned"):
            self.fields[part].setFixedWidth(_WIDTH)
        self.remove_button, self._message = RemoveButton("Remove row"), ErrorLabel()
        line = row(*self.fields.values(), self.remove_button, gap=theme.TIGHT)
        line.setStretch(0, 1)
        column(line, self._message, on=self, gap=2)

    def show_value(self, group: ItemGroup) -> None:
        for part, field in self.fields.items():
            field.show_value(getattr(group, part))

    def show_error(self, field: str, message: str) -> bool:
        """Whether the message is now in sight."""
        fields = {group_field(self._index, part): control for part, control in self.fields.items()}
        return blame(fields, self._message, field, message) and not self.visibleRegion().isEmpty()


class SetCard(Card):
    def __init__(self, view: View[GamblingSheet]) -> None:
        super().__init__("Items, by rarity")
        self._view = view
        self._rates_are, self._meaning = Combo("A rate is", _RATES), Hint()
        self._rates_are.edited.connect(lambda meaning: self._change("Change rates", rates_are=meaning))
        self._groups, self._message = RowList(self._make_row, gap=2), ErrorLabel()
        self._add_button = Button("+ Add row", self._add)
        self.header.insertWidget(2, self._add_button)
        headers = [Hint(text, wrap=False) for text in ("Items", "Rate", "Owned")]
        for header in headers:
            header.setFixedWidth(_WIDTH)
        head = row(None, *headers, gap=theme.TIGHT)
        head.setContentsMargins(0, 0, self.remove_button.width() + theme.TIGHT, 0)
        parts = (row("A rate is", self._rates_are, None), self._message, head, self._groups, self._meaning)
        self.body.addLayout(column(*parts, gap=theme.TIGHT))

    @property
    def _inputs(self) -> SetInputs:
        return self._view.tab.sheet.loot.collection

    def show_inputs(self, inputs: SetInputs) -> None:
        self._rates_are.show_value(inputs.rates_are)
        self._meaning.setText(_SCALED if inputs.rates_are == "weights" else _LEFT_OVER)
        self._groups.show_value(inputs.groups[: MOST_GROUPS + 1])
        self._add_button.setEnabled(len(inputs.groups) < MOST_GROUPS)

    def show_error(self, field: str, message: str) -> bool:
        self._message.show_value(message if field == "groups" else "")
        shown = [line.show_error(field, message) for line in self._groups.rows]
        return any(shown) or (field == "groups" and not self._rates_are.visibleRegion().isEmpty())

    def _change(self, undo_label: str, merge: Hashable = None, **changes: object) -> None:
        self._view.change(undo_label, merge, collection=replace(self._inputs, **changes))

    def _make_row(self, index: int) -> _GroupRow:
        line = _GroupRow(index)
        for part, field in line.fields.items():
            field.edited.connect(partial(self._on_edited, index, part))
        line.remove_button.clicked.connect(lambda: self._remove(index))
        return line

    def _on_edited(self, index: int, part: str, value: object) -> None:
        groups = list(self._inputs.groups)
        groups[index] = replace(groups[index], **{part: value})
        self._change("Change items", (index, part), groups=tuple(groups))

    def _add(self) -> None:
        new = ItemGroup(rate="1" if self._inputs.rates_are == "weights" else "1%")
        self._change("Add row", groups=(*self._inputs.groups, new))
        self._groups.rows[-1].fields["name"].setFocus()

    def _remove(self, index: int) -> None:
        groups = self._inputs.groups
        self._change("Remove row", groups=groups[:index] + groups[index + 1 :])
