"""One roll of the Rolls view: its name, controls, text and sliders."""

from __future__ import annotations

from itertools import takewhile
from operator import eq

from msgspec.structs import replace
from PySide6.QtCore import Signal

from engine.display import Failure
from engine.forms.roll_reading import parses
from engine.forms.roll_words import from_words
from engine.notations import ANYDICE, NOTATIONS, is_plainly_anydice, other_notation
from engine.workbook.dice_rolls import RollCard
from gui import theme
from gui.tabs.dice.sliders import NumberSliders
from gui.widgets.choices import Button, Combo
from gui.widgets.containers import Card
from gui.widgets.fields import TextField
from gui.widgets.formula_edit import FormulaEdit
from gui.widgets.roll_builder import RollBuilder


def _is_pasted(before: str, after: str) -> bool:
    """Whether more than one character came in at once."""
    head = sum(takewhile(bool, map(eq, before, after)))
    tail = sum(takewhile(bool, map(eq, reversed(before[head:]), reversed(after[head:]))))
    return len(after) - head - tail > 1


class RollCardView(Card):
    edited = Signal(object, str)
    """With the new `RollCard` and the part of it that was edited."""

    def __init__(self) -> None:
        self._name = TextField("Roll name", "Name (optional)")
        super().__init__(self._name, removable=True)
        self._card = self._offered = RollCard()
        self._notation = Combo("Notation", NOTATIONS)
        self._notation.setToolTip("The notation that the text is written in")
        self._builder = RollBuilder(as_number=True)
        self._text = FormulaEdit("Roll text", "2d6 + 3")
        self._offer = Button("", self._take_offer)
        self.sliders = NumberSliders()
        self.header.insertWidget(2, self._notation)
        self.body.setSpacing(theme.GAP)
        for part in (self._builder, self._text, self._offer, self.sliders):
            self.body.addWidget(part)
        self._offer.hide()
        self._name.edited.connect(lambda name: self._edit("name", name=name, has_sample_name=False))
        self._notation.edited.connect(lambda notation: self._edit("notation", notation=notation))
        self._builder.edited.connect(
            lambda text: self._edit("kind" if self._builder.is_recasting else "controls", text=text)
        )
        self._text.edited.connect(self._on_text_edited)
        self.sliders.edited.connect(lambda text: self._edit("slider", text=text))

    def show_value(self, card: RollCard) -> None:
        if self._offer.isVisible() and card.text != self._card.text:
            self._offer.setEnabled(False)
        self._card, is_standard = card, card.notation == "standard"
        self._name.show_value(card.name)
        self._notation.show_value(card.notation)
        self._text.set_notation(card.notation)
        self._text.show_value(card.text)
        self._builder.setVisible(is_standard)
        if is_standard:
            self._builder.show_text(card.text)
        self.sliders.show_text(card.text if is_standard else "")

    def show_failure(self, failure: Failure | None) -> None:
        card = self._offered = self._card
        message, place = (failure.message, failure.place) if failure else ("", None)
        if failure and failure.cause == "input":
            if card.notation == "standard" and not parses(card.text) and (formula := from_words(card.text)):
                message, place = f"As a formula, this is written {formula}.", None
                self._offered = replace(card, text=formula)
                self._offer.setText(f"Use {formula}")
            elif notation := other_notation(card.text, card.notation):
                self._offered = replace(card, notation=notation)
                self._offer.setText(f"Read it as {NOTATIONS[notation]}")
        self._text.show_error(message, place)
        self._offer.setVisible(self._offered != card)
        self._offer.setEnabled(True)

    def start_typing(self) -> None:
        self._text.editor.setFocus()
        self._text.editor.selectAll()

    def _take_offer(self) -> None:
        self._text.editor.setFocus()
        if self._offered.notation == self._card.notation:
            self._edit("words", text=self._offered.text)
        else:
            self._edit("kind", notation=self._offered.notation)

    def _on_text_edited(self, text: str) -> None:
        """Only a paste changes the notation, since `output damage: d6` starts out like AnyDice when typed."""
        card = self._card
        if card.notation != ANYDICE and _is_pasted(card.text, text) and is_plainly_anydice(text):
            self._edit("kind", text=text, notation=ANYDICE)
        else:
            self._edit("text", text=text)

    def _edit(self, part: str, **changes: str | bool) -> None:
        self.edited.emit(replace(self._card, **changes), part)
