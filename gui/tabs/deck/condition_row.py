"""One condition on playing cards, which reads as a sentence from left to right."""

from __future__ import annotations

from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.forms.playing_cards import MOST_DRAWN, RANK_CHOICES, SUIT_CHOICES, Condition, Kind, Word
from gui import theme
from gui.tabs.deck.wrapping import Wrapping
from gui.widgets.choices import Combo, RemoveButton, Segmented
from gui.widgets.fields import WholeField
from gui.widgets.labels import ErrorLabel
from gui.widgets.layouts import column, row

_ONE_CARD = "card is"
_KINDS = {"at least": "At least", "exactly": "Exactly", "at most": "At most", _ONE_CARD: "Card no."}


class ConditionRow(QWidget):
    edited = Signal()
    removed = Signal()

    def __init__(self, *, is_first: bool) -> None:
        super().__init__()
        self._word = Segmented("Join", ("and", "or", "given"))
        self._kind = Combo("Which cards", _KINDS)
        self._number = WholeField("Number", 0, MOST_DRAWN)
        self._verb = Combo("Is or is not", {_ONE_CARD: "is", "card is not": "is not"})
        self._rank = Combo("Rank", list(RANK_CHOICES))
        self._suit = Combo("Suit", list(SUIT_CHOICES))
        self._remove = RemoveButton("Remove condition")
        self._message = ErrorLabel()
        controls = (self._kind, self._number, self._verb, self._rank, self._suit)
        for combo in (self._kind, self._verb):
            combo.setSizePolicy(self._number.sizePolicy())
        self._number.setFixedWidth(50)
        how_many = row(self._kind, self._number, self._verb, None, gap=theme.TIGHT)
        which = row(self._rank, self._suit, None, self._remove, gap=theme.TIGHT)
        line = Wrapping(how_many, which, gap=theme.TIGHT, spare=1)
        column(row(self._word, None), line, self._message, on=self, gap=0 if is_first else theme.GAP)
        self._word.setVisible(not is_first)
        for control in (self._word, *controls):
            control.edited.connect(self.edited)
        self._remove.clicked.connect(self.removed)

    def value(self) -> Condition:
        kind = self._verb.value() if self._kind.value() == _ONE_CARD else self._kind.value()
        word = cast(Word, self._word.value())
        return Condition(cast(Kind, kind), self._number.value(), self._rank.value(), self._suit.value(), word)

    def show_condition(self, condition: Condition, *, has_suits: bool, removable: bool) -> None:
        self._word.show_value(condition.word)
        self._kind.show_value(_ONE_CARD if condition.is_ordered else condition.kind)
        self._number.show_range(int(condition.is_ordered), MOST_DRAWN)
        self._number.show_value(condition.number)
        self._verb.show_value(condition.kind if condition.is_ordered else _ONE_CARD)
        self._verb.setVisible(condition.is_ordered)
        self._rank.show_value(condition.rank)
        self._suit.show_value(condition.suit)
        self._suit.setVisible(has_suits)
        self._remove.setEnabled(removable)

    def show_error(self, message: str) -> None:
        self._message.show_value(message)
