"""One card that has an effect: what it does in plain words, and its editor when that is asked for."""

from __future__ import annotations

from collections.abc import Hashable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.forms import deck_effects as forms
from engine.forms.deck_presets import preset_for
from engine.workbook.deck import DeckSheet
from gui import theme
from gui.tabs.base import Tab
from gui.tabs.deck.effects.editor import EffectEditor
from gui.tabs.deck.rules.tag_picker import TagPickers
from gui.tabs.deck.scrolling import Reveal
from gui.widgets.choices import Button, RemoveButton
from gui.widgets.labels import Elided, ErrorLabel, Hint, Label
from gui.widgets.layouts import column, row


class EffectRow(QWidget):
    edited = Signal(int, str, object)
    """The card's row, its new text, and the key that merges a run of edits."""
    toggled = Signal(int)

    def __init__(self, tab: Tab[DeckSheet]) -> None:
        super().__init__()
        self._tab, self.index = tab, 0
        self._name = Elided(look="strong")
        self._open, self._remove = Button("Edit", lambda: self.toggled.emit(self.index)), RemoveButton()
        self._open.setCheckable(True)
        self._editor: EffectEditor | None = None
        self._reading, self._caveat, self.message = Label(wrap=True), Hint(), ErrorLabel()
        self._restore = Button("Restore preset", self._restore_preset)
        self.tags, self.reveal = TagPickers(tab), Reveal(tab.inputs_scroll, self)
        heading = row(self._name, self._restore, self._open, self._remove, gap=theme.TIGHT)
        heading.setStretch(0, 1)
        self._layout = column(heading, self.message, self._reading, self._caveat, self.tags, on=self, gap=2)
        self._remove.clicked.connect(lambda: self._emit(""))

    def show_card(self, sheet: DeckSheet, index: int, *, is_open: bool) -> None:
        self.index, card = index, sheet.rows[index]
        self.setAccessibleName(f"Effect of {card.name}")
        self._name.setText(card.name)
        self._open.setAccessibleName(f"Edit the effect of {card.name}")
        self._open.setChecked(is_open)
        self._remove.setAccessibleName(f"Remove the effect of {card.name}")
        self._reading.show_value(forms.effect_reading(card.effect) or ("" if is_open else card.effect))
        preset = preset_for(card)
        is_changed = preset is not None and forms.effect_of(preset.effect) != forms.effect_of(card.effect)
        self._caveat.show_value(
            "" if not preset else "Changed from the preset." if is_changed else preset.leaves_out
        )
        self._restore.setVisible(is_changed)
        if is_open and self._editor is None:
            # Most effects are never opened, and an editor is some forty widgets.
            self._editor = EffectEditor(self._tab)
            self._editor.edited.connect(self._emit)
            self._layout.insertWidget(1, self._editor)
            self._editor.setContentsMargins(0, 2, 0, theme.TIGHT)
        if self._editor:
            self._editor.setVisible(is_open)
            if is_open:
                self._editor.show_effect(sheet, card.effect)

    def show_error(self, message: str) -> None:
        self.message.show_value(message)
        if self._editor:
            self._editor.text.mark_invalid(bool(message))

    def _emit(self, text: str, merge: Hashable = None) -> None:
        self.edited.emit(self.index, text, merge)

    def _restore_preset(self) -> None:
        if preset := preset_for(self._tab.sheet.rows[self.index]):
            self._emit(preset.effect)
