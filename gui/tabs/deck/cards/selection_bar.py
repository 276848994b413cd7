"""What can be done to the selected cards, all at once."""

from __future__ import annotations

from typing import cast

from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from engine.deck.spelling import folded
from engine.forms import deck_cards as cards
from engine.workbook.deck import DeckSheet, Zone
from gui import theme
from gui.tabs.base import Tab
from gui.tabs.deck.cards.tag_renamer import TagRenamer
from gui.tabs.deck.wrapping import Wrapping
from gui.widgets.choices import Button, Combo
from gui.widgets.layouts import column, row

_ONE_COPY = "one copy to "
_TAG_WIDTH = 104


class SelectionBar(QWidget):
    def __init__(self, tab: Tab[DeckSheet]) -> None:
        super().__init__()
        self._tab = tab
        self._selected: list[int] = []
        self._known: list[str] = []
        self._tag = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self._tag.setAccessibleName("Tag name")
        self._tag.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._tag.setMinimumWidth(_TAG_WIDTH)
        # Inline completion would turn a new tag "Ramp" into the old "Ramp spell".
        self._tag.setCompleter(None)  # type: ignore[arg-type]
        editor = self._tag.lineEdit()
        assert editor
        editor.setPlaceholderText("Tag name")
        editor.returnPressed.connect(self._add_tags)
        self._tag.editTextChanged.connect(self._show_choices)
        self._add, self._drop = Button("Tag", self._add_tags), Button("Untag", self._drop_tags)
        self._move = Combo("Move to")
        self._move.setFixedWidth(96)
        self._move.view().setMinimumWidth(190)
        self._move.edited.connect(self._on_moved)
        remove = Button("Remove", self.remove)
        self._renamer = TagRenamer(tab)
        self._renamer.renamed.connect(self._tag.setEditText)
        self._rename = Button("Rename tag", lambda: self._renamer.start(self._known_tag()))
        self._rename.setToolTip("Give this tag a new name, on every card and in every goal")
        tagging = row(self._tag, self._add, self._drop, self._rename, gap=theme.TIGHT)
        tagging.setStretch(0, 1)
        line = Wrapping(tagging, row(self._move, remove, None, gap=theme.TIGHT), gap=theme.TIGHT)
        column(line, self._renamer, on=self, gap=theme.TIGHT)

    def show_selection(self, selected: list[int], zone: Zone) -> None:
        self._selected = selected
        self.setVisible(bool(selected))
        if (known := cards.all_tags(self._tab.sheet.rows)) != self._known:
            typed, self._known = self._tag.currentText(), known
            self._tag.clear()
            self._tag.addItems(known)
            self._tag.setEditText(typed)
        others: dict[str, str] = {other: name for other, name in cards.ZONES.items() if other != zone}
        single = {_ONE_COPY + other: f"{name}, one copy" for other, name in others.items()}
        self._move.show_options({"": "Move to"} | others | single)
        self._move.show_value("")
        self._show_choices()

    def remove(self) -> None:
        self._tab.edit("Remove cards", cards.without_rows(self._tab.sheet, self._selected))

    def _typed(self) -> list[str]:
        text = self._tag.currentText()
        # A tag that came with a list may hold a comma.
        return [text] if text in self._known else cards.read_tags(text)

    def _known_tag(self) -> str:
        """The one tag that is typed, if the deck has it."""
        typed = [*map(folded, self._typed())]
        return next((tag for tag in self._known if [folded(tag)] == typed), "")

    def _show_choices(self) -> None:
        self._rename.setEnabled(bool(self._known_tag()))
        self._renamer.hide()
        rows, typed = self._tab.sheet.rows, set(map(folded, self._typed()))
        owned = set(map(folded, cards.all_tags(rows[place] for place in self._selected)))
        self._add.setEnabled(bool(typed))
        self._drop.setEnabled(bool(typed & owned))

    def _add_tags(self) -> None:
        self._tab.edit("Tag cards", cards.tagged(self._tab.sheet, self._selected, self._typed()))

    def _drop_tags(self) -> None:
        self._tab.edit("Untag cards", cards.untagged(self._tab.sheet, self._selected, self._typed()))

    def _on_moved(self, choice: str) -> None:
        if choice:
            zone, one_copy = cast(Zone, choice.removeprefix(_ONE_COPY)), choice.startswith(_ONE_COPY)
            self._tab.edit(
                "Move cards", cards.moved(self._tab.sheet, self._selected, zone, one_copy=one_copy)
            )
        self._move.show_value("")
