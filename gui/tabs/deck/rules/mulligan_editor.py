"""The kind of mulligan, and the rules that say which hands are kept."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import cast

from msgspec import structs
from PySide6.QtWidgets import QWidget

from engine.core.limits import DECK_SIZE
from engine.deck.mulligans import KeepRule, Kind, Mulligan
from engine.forms import deck_rules as forms
from engine.forms.deck_limits import MOST_KEEP_RULES
from engine.workbook.deck import DeckSheet
from gui import theme
from gui.tabs.base import Tab
from gui.tabs.deck.rules.condition_editor import ConditionEditor
from gui.tabs.deck.wrapping import Wrapping
from gui.widgets.choices import Button, Combo, RemoveButton
from gui.widgets.containers import RowList
from gui.widgets.fields import WholeField
from gui.widgets.labels import ErrorLabel, Hint
from gui.widgets.layouts import column, row

_KINDS = {
    "": "None", "london": "London", "paris": "Paris", "vancouver": "Vancouver",
    "redraw": "Redraw the hand", "swap": "Swap any cards", "until": "Redraw until…",
}  # fmt: skip


class KeepRow(QWidget):
    def __init__(self, tab: Tab[DeckSheet], index: int) -> None:
        super().__init__()
        self._tab, self._index = tab, index
        self._size = Combo("Hands that the rule is for")
        self._condition = ConditionEditor(tab, "Keep rule")
        self.message = ErrorLabel()
        remove = RemoveButton("Remove keep rule")
        heading = row("Keep", self._size, "only with", None, remove)
        column(heading, self._condition, self.message, on=self, gap=theme.TIGHT)
        self._size.edited.connect(self._on_size_chosen)
        self._condition.edited.connect(self._on_condition_edited)
        remove.clicked.connect(lambda: self._edit("Remove keep rule"))

    def show_value(self, sheet: DeckSheet) -> None:
        rule = forms.keep_of(sheet.rules.keep[self._index])
        sizes = [*forms.keep_sizes(sheet), *([] if rule.size is None else [rule.size])]
        has_sizes = any(forms.keep_of(text).size is not None for text in sheet.rules.keep)
        rest = "any other hand" if has_sizes and rule.size is None else "any hand"
        self._size.show_options({"": rest} | {str(size): f"a hand of {size}" for size in sizes})
        self._size.show_value("" if rule.size is None else str(rule.size))
        self._condition.show_condition(sheet, rule.condition)

    @property
    def _rule(self) -> KeepRule:
        return forms.keep_of(self._tab.sheet.rules.keep[self._index])

    def _on_size_chosen(self, size: str) -> None:
        self._edit("Change keep rule", replace(self._rule, size=int(size) if size else None))

    def _on_condition_edited(self, condition: str) -> None:
        self._edit("Change keep rule", replace(self._rule, condition=condition))

    def _edit(self, label: str, *new: KeepRule) -> None:
        sheet, index = self._tab.sheet, self._index
        keep = (*sheet.rules.keep[:index], *map(str, new), *sheet.rules.keep[index + 1 :])
        changed = structs.replace(sheet, rules=structs.replace(sheet.rules, keep=keep))
        self._tab.edit(label, changed, merge=("keep", index) if new else None)


class MulliganEditor(QWidget):
    def __init__(self, tab: Tab[DeckSheet]) -> None:
        super().__init__()
        self._tab = tab
        self._kind = Combo("Mulligan", _KINDS)
        self._numbers = {
            "smallest": WholeField("Smallest hand", 0, DECK_SIZE),
            "free": WholeField("Free mulligans", 0, 99),
            "times": WholeField("Redraws", 1, 99),
        }
        self._shrinking, self._repeating, self._keeping = QWidget(), QWidget(), QWidget()
        row("down to", self._numbers["smallest"], "with", self._numbers["free"], "free", on=self._shrinking)
        row("at most", self._numbers["times"], "×", on=self._repeating)
        self._reading, self._message = Hint(), ErrorLabel()
        self._until = ConditionEditor(tab, "Redraw until")
        self._rules = RowList(partial(KeepRow, tab))
        self._choice = Hint()
        self._add = Button("+ Add keep rule", self._add_rule)
        adding = row(self._add, self._choice)
        adding.setStretch(1, 1)
        column(self._rules, adding, on=self._keeping, gap=theme.TIGHT)
        self._kind.setMinimumWidth(self._kind.sizeHint().width())
        line = Wrapping(
            row("Mulligan", self._kind, None), row(self._shrinking, self._repeating, None), spare=1
        )
        column(line, self._reading, self._until, self._message, self._keeping, on=self, gap=theme.TIGHT)
        self._kind.edited.connect(self._on_kind_chosen)
        self._until.edited.connect(partial(self._on_part_edited, "condition"))
        for part, field in self._numbers.items():
            field.setFixedWidth(56)
            field.edited.connect(partial(self._on_part_edited, part))

    def show_value(self, sheet: DeckSheet) -> None:
        mulligan = forms.mulligan_of(sheet.rules.mulligan)
        kind = mulligan.kind if mulligan else ""
        self._kind.show_value(kind)
        self._shrinking.setVisible(kind in forms.SHRINKING)
        self._repeating.setVisible(kind == "redraw")
        self._until.setVisible(kind == "until")
        self._reading.show_value(forms.mulligan_reading(mulligan) if mulligan else "")
        if mulligan:
            for part, field in self._numbers.items():
                field.show_value(getattr(mulligan, part))
            self._until.show_condition(sheet, mulligan.condition)
        self._keeping.setVisible(bool(kind) and (kind != "until" or bool(sheet.rules.keep)))
        self._rules.show_value([sheet] * len(sheet.rules.keep))
        self._rules.setVisible(bool(sheet.rules.keep))
        self._add.setEnabled(len(sheet.rules.keep) < MOST_KEEP_RULES)
        which = "A size with no rule is" if sheet.rules.keep else "With no rule, a hand is"
        is_covered = kind == "until" or any(forms.keep_of(text).size is None for text in sheet.rules.keep)
        self._choice.setText("" if is_covered else f"{which} kept if that is best for the goal.")

    def show_error(self, field: str, message: str) -> bool:
        labels = {"mulligan": self._message} | {
            f"keep.{n}": r.message for n, r in enumerate(self._rules.rows)
        }
        for name, label in labels.items():
            label.show_value(message if name == field else "")
        return field in labels

    def _on_kind_chosen(self, kind: str) -> None:
        sheet = self._tab.sheet
        self._edit(forms.usual_mulligan(sheet, cast(Kind, kind)) if kind else None)

    def _on_part_edited(self, part: str, value: int | str) -> None:
        if mulligan := forms.mulligan_of(self._tab.sheet.rules.mulligan):
            self._edit(replace(mulligan, **{part: value}), merge=part)  # type: ignore[arg-type]

    def _edit(self, mulligan: Mulligan | None, merge: str | None = None) -> None:
        """With no mulligan the keep rules rest unseen, and come back with the next."""
        sheet = self._tab.sheet
        rules = structs.replace(sheet.rules, mulligan=str(mulligan or ""))
        self._tab.edit("Change mulligan", structs.replace(sheet, rules=rules), merge)

    def _add_rule(self) -> None:
        sheet = self._tab.sheet
        rules = structs.replace(sheet.rules, keep=(*sheet.rules.keep, str(forms.usual_keep(sheet))))
        self._tab.edit("Add keep rule", structs.replace(sheet, rules=rules))
