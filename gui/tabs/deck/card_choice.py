"""A drop-down list of the deck's tags and cards."""

from __future__ import annotations

from collections.abc import Mapping

from PySide6.QtWidgets import QComboBox, QSizePolicy

from engine.deck.spelling import folded
from engine.forms.deck_cards import choices
from engine.workbook.deck import DeckSheet
from gui.tabs.deck.narrow_combo import NarrowCombo
from gui.widgets.labels import plain_tip


class CardChoice(NarrowCombo):
    """Its value is a plain name, not yet quoted for a goal. Call `show_cards`, then `show_value`.

    `extra` options come first, such as `{"": "any card"}`. A name that the deck lacks is still shown.
    """

    def __init__(
        self, name: str = "Card or tag", *, tags: bool = True, extra: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(name)
        self._has_tags, self._extra = tags, dict(extra or {})
        self._known: Mapping[str, str] = {}
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(12)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_cards(self, sheet: DeckSheet) -> None:
        self._known = choices(sheet.rows, self._has_tags)
        self.show_options({**self._extra, **self._known})

    def show_value(self, value: str) -> None:
        options = {**self._extra, **self._known}
        if value not in options:
            value = next((name for name in self._known if folded(name) == folded(value)), value)
            if value:
                options.setdefault(value, f"{value} (not in the deck)")
        self.show_options(options)
        super().show_value(value)
        self.setToolTip(plain_tip(self.currentText()))
