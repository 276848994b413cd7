"""One step of an effect, which reads as a sentence from left to right."""

from __future__ import annotations

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.core.limits import DECK_SIZE
from engine.deck import effects as e
from engine.deck.spelling import quoted
from engine.forms.deck_effects import USUAL_STEPS, kind_of
from engine.forms.deck_tagging import names_among
from engine.workbook.deck import DeckSheet
from gui import theme
from gui.tabs.deck.card_choice import CardChoice
from gui.tabs.deck.rules.play_editor import Arrows
from gui.widgets.choices import Check, Combo, RemoveButton
from gui.widgets.fields import WholeField
from gui.widgets.labels import Label
from gui.widgets.layouts import column, row

_KINDS = {kind: kind.capitalize() for kind in USUAL_STEPS} | {"look": "Look at", "search": "Search for"}


class StepRow(QWidget):
    edited = Signal(object)
    removed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._step: e.Step = e.Shuffle()
        self._kind = Combo("Step", _KINDS)
        self._cards, self._take = WholeField("Cards", 1, DECK_SIZE), WholeField("Take", 0, DECK_SIZE)
        self._take_word = Label("take")
        self._among = CardChoice("Which cards", extra={"": "any card"})
        self._random, self._else_hand = Check("At random"), Check("If too few, the whole hand")
        self.arrows, self._remove = Arrows("Do this step"), RemoveButton("Remove step")
        self._discarding = QWidget()
        self._lay_out()
        self._kind.edited.connect(self._on_kind_chosen)
        self._among.edited.connect(self._on_among_chosen)
        for control in (self._cards, self._take, self._random, self._else_hand):
            control.edited.connect(lambda: self._emit(getattr(self._step, "among", "")))
        self._remove.clicked.connect(self.removed)

    def _lay_out(self) -> None:
        for field in (self._cards, self._take):
            field.setFixedWidth(50)
        self._kind.setSizePolicy(self._remove.sizePolicy())
        self._among.setMinimumWidth(70)
        sentence = (self._kind, self._cards, self._take_word, self._take, self._among)
        line = row(*sentence, None, self.arrows, self._remove, gap=theme.TIGHT)
        line.setStretch(line.indexOf(self._among), 100)
        row(self._random, self._else_hand, None, on=self._discarding).setContentsMargins(theme.WIDE, 0, 0, 0)
        column(line, self._discarding, on=self, gap=2)

    def show_step(self, sheet: DeckSheet, step: e.Step, place: int, count: int) -> None:
        self._step, kind = step, kind_of(step)
        self._kind.show_value(kind)
        cards = getattr(step, "cards", None)
        self._cards.setVisible(cards is not None)
        self._cards.show_value(cards or 1)
        for widget in (self._take_word, self._take):
            widget.setVisible(kind == "look")
        if isinstance(step, e.Look):
            self._take.show_range(0, step.cards)
            self._take.show_value(step.take)
        self._discarding.setVisible(kind == "discard")
        self._random.show_value(getattr(step, "random", False))
        self._else_hand.show_value(getattr(step, "else_hand", False))
        # A first discard is a cost, which is paid in full or not at all.
        self._else_hand.setVisible(place > 0 or self._else_hand.value())
        self._among.setVisible(kind in ("look", "search", "discard"))
        self._among.show_cards(sheet)
        self._show_among(names_among(getattr(step, "among", "")))
        self.arrows.show_place(place, count)
        self._remove.setEnabled(count > 1)

    def _show_among(self, names: list[str]) -> None:
        self._among.show_value(names[0] if len(names) == 1 else "")
        if len(names) > 1:
            # Only the text can name several, and it is kept until another choice is made here.
            self._among.setPlaceholderText(" or ".join(names))
            self._among.setCurrentIndex(-1)

    def _on_kind_chosen(self, kind: str) -> None:
        if kind != kind_of(self._step):
            self.edited.emit(USUAL_STEPS[kind])

    def _on_among_chosen(self, name: str) -> None:
        self._emit(quoted(name) if name else "")

    def _emit(self, among: str) -> None:
        cards = self._cards.value()
        match self._step:
            case e.Look():
                self.edited.emit(e.Look(cards, min(cards, self._take.value()), among))
            case e.Search():
                self.edited.emit(e.Search(among))
            case e.Discard():
                self.edited.emit(e.Discard(cards, among, self._random.value(), self._else_hand.value()))
            case e.Draw() | e.Banish() | e.Mill():
                self.edited.emit(type(self._step)(cards))
