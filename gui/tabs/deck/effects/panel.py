"""The cards that have effects, a way to add one, and the offer of presets for well-known cards."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial

from PySide6.QtWidgets import QWidget

from engine.deck.spelling import folded
from engine.display import Failure
from engine.forms import deck_effects as forms
from engine.forms.deck_presets import offered, preset_for
from engine.workbook.deck import DeckSheet
from gui import theme
from gui.tabs.base import Tab
from gui.tabs.deck.effects.effect_row import EffectRow
from gui.tabs.deck.rules.prompts import TagPrompt
from gui.widgets.choices import Button, Combo
from gui.widgets.containers import Card, RowList
from gui.widgets.labels import Hint, plain_tip
from gui.widgets.layouts import Flow, column, row

_LONGEST_OPTION = 40


class EffectsPanel(Card):
    def __init__(self, tab: Tab[DeckSheet]) -> None:
        super().__init__("Card effects")
        self._tab = tab
        self._open_card = ""
        """The name of the card whose editor shows."""
        self._is_typing = False
        self._prompt = TagPrompt(
            tab, lambda: [each for view in self._rows.rows for each in view.tags.pickers]
        )
        self._rows = RowList(self._new_row)
        self._add = Combo("Add an effect")
        self._add.setPlaceholderText("+ Add an effect to…")
        self._add.setFixedWidth(170)
        self._add.view().setMinimumWidth(280)
        self._add.edited.connect(self._on_card_chosen)
        self.header.insertWidget(2, self._add)
        self._offers = RowList(self._new_offer, layout=partial(Flow, across=theme.TIGHT))
        self._use_all = Button("Use all", self._use_presets)
        self._offer = QWidget()
        asking = row(Hint("These cards have ready-made effects. Click one to use it."), self._use_all)
        asking.setStretch(0, 1)
        column(asking, self._offers, on=self._offer, gap=theme.TIGHT)
        self.body.addWidget(self._offer)
        self.body.addWidget(self._rows)

    def show_value(self, sheet: DeckSheet) -> None:
        main = {index: card for index, card in enumerate(sheet.rows) if card.zone == "main"}
        # Text that is being typed may be empty for a moment.
        kept = self._open_card if self._is_typing else None
        indexes = [index for index, card in main.items() if card.effect.strip() or card.name == kept]
        asked = set[str]()
        for index, view in zip(indexes, self._rows.show_count(len(indexes)), strict=True):
            view.show_card(sheet, index, is_open=main[index].name == self._open_card)
            names = [name for name in forms.names_in_effect(main[index].effect) if folded(name) not in asked]
            asked.update(map(folded, names))
            view.tags.show_names(sheet, names)
        self._rows.setVisible(bool(indexes))
        self._prompt.drop_if_answered()
        others = sorted((i for i in main if i not in indexes), key=lambda index: folded(main[index].name))
        self._add.show_options({str(index): main[index].name[:_LONGEST_OPTION] for index in others})
        self._add.setCurrentIndex(-1)
        self._add.setEnabled(bool(others))
        presets = list(offered(sheet).values())
        for preset, button in zip(presets, self._offers.show_count(len(presets)), strict=True):
            button.setText(f"+ {preset.name}")
            button.setAccessibleName(f"Use the preset for {preset.name}")
            button.setToolTip(plain_tip(f"{forms.effect_reading(preset.effect)} {preset.leaves_out}"))
        self._use_all.setVisible(len(presets) > 1)
        self._offer.setVisible(bool(presets))

    def show_failure(self, failure: Failure | None) -> bool:
        field, message = (failure.field, failure.message) if failure else ("", "")
        at_fault = next((view for view in self._rows.rows if field == f"rows.{view.index}.effect"), None)
        is_asked = self._prompt.show_question(message if at_fault else "")
        for view in self._rows.rows:
            view.show_error(message if view is at_fault and not is_asked else "")
        return at_fault is not None

    def _new_row(self, _: int) -> EffectRow:
        view = EffectRow(self._tab)
        view.edited.connect(self._on_edited)
        view.toggled.connect(self._on_toggled)
        return view

    def _new_offer(self, place: int) -> Button:
        return Button("", lambda: self._use_presets(slice(place, place + 1)))

    def _use_presets(self, places: slice = slice(None)) -> None:
        sheet = self._tab.sheet
        self._tab.edit("Use preset", forms.with_presets(sheet, dict(list(offered(sheet).items())[places])))

    def _on_card_chosen(self, option: str) -> None:
        sheet, index = self._tab.sheet, int(option)
        preset = preset_for(sheet.rows[index])
        sheet = (
            forms.with_preset(sheet, index, preset) if preset else forms.with_effect(sheet, index, "draw 1")
        )
        self._open_card = sheet.rows[index].name
        self._tab.edit("Add effect", sheet)
        self._reveal(index)

    def _on_toggled(self, index: int) -> None:
        name = self._tab.sheet.rows[index].name
        self._open_card = "" if name == self._open_card else name
        self.show_value(self._tab.sheet)
        self._reveal(index)

    def _reveal(self, index: int) -> None:
        """An editor opens at the foot of the inputs, where it would not be seen."""
        for view in self._rows.rows:
            if view.index == index:
                view.reveal.start()

    def _on_edited(self, index: int, text: str, merge: Hashable) -> None:
        self._is_typing = merge == "text"
        label = "Change effect" if text or self._is_typing else "Remove effect"
        sheet = forms.with_effect(self._tab.sheet, index, text)
        self._tab.edit(label, sheet, None if merge is None else ("effect", index, merge))
        self._is_typing = False
        if not text and merge is None:
            # Removing text that was already emptied changes nothing in the sheet.
            self.show_value(sheet)
