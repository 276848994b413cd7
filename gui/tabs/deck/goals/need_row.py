"""One condition of a goal: which cards, how many, where, and by when."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.forms.deck import new_need
from engine.forms.deck_cards import shown_count
from engine.forms.deck_goal import Need, Where
from engine.forms.deck_presets import aside_name
from engine.forms.deck_turns import first_draws, turn_after
from engine.workbook.deck import DeckSheet
from gui import theme
from gui.tabs.deck.card_choice import CardChoice
from gui.tabs.deck.headings import headings
from gui.tabs.deck.narrow_combo import NarrowCombo
from gui.tabs.deck.range_fields import FIELD_WIDTH, RangeFields
from gui.widgets.choices import Combo, RemoveButton
from gui.widgets.containers import RowList
from gui.widgets.labels import Hint
from gui.widgets.layouts import column, row

_WHERE = {"hand": "in hand", "names": "different names", "left": "left in the deck", "aside": "set aside"}
_WHERE_WIDTH, _BY_WIDTH, _NARROWEST = 128, 62, 76
_TURNS_OFFERED = 10
_ANOTHER = "\n"
"""No name can be this."""


def need_headings() -> QWidget:
    columns = (
        ("At least", FIELD_WIDTH, "The fewest that will do"),
        ("At most", FIELD_WIDTH, "The most that will do"),
        (
            "Counting",
            _WHERE_WIDTH,
            "Cards in hand, different names in hand, cards left in the deck, or prizes",
        ),
        ("By turn", _BY_WIDTH, "Test the hand on this turn, before any card is played"),
    )
    holder = headings("Card or tag", columns)
    card, _, _, where, _ = holder.findChildren(Hint)
    _share_room(card, where)
    return holder


def _share_room(card: QWidget, where: QWidget) -> None:
    """By a rule that ignores their text, so that the headings stay over their controls."""
    for part, share in ((card, 6), (where, 5)):
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        policy.setHorizontalStretch(share)
        part.setSizePolicy(policy)
        part.setMinimumWidth(_NARROWEST)
    where.setMaximumWidth(_WHERE_WIDTH)


class _PlusRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.choice, self.remove = CardChoice("Plus card or tag"), RemoveButton("Remove this card")
        line = row(Hint("plus", wrap=False), self.choice, self.remove, None, on=self, gap=theme.TIGHT)
        line.setContentsMargins(theme.GAP, 2, 0, 0)
        line.setStretch(1, 1)


class NeedRow(QWidget):
    edited = Signal(Need)
    removed = Signal()

    def __init__(self, *, is_count: bool = False) -> None:
        """A count has no range and no deadline."""
        super().__init__()
        self._need, self._sheet = Need(("",)), DeckSheet()
        self._card = CardChoice(extra={_ANOTHER: "Count another with it…"})
        self._range = RangeFields()
        self._where, self._by = NarrowCombo("Counting", _WHERE), Combo("By turn")
        self._by.setFixedWidth(_BY_WIDTH)
        self._remove = RemoveButton("Remove condition")
        self._more = RowList(self._plus_row, gap=0)
        line = row(self._card, self._range, self._where, self._by, self._remove, gap=theme.TIGHT)
        _share_room(self._card, self._where)
        column(line, self._more, on=self, gap=0)
        for control in (self._range, self._by, self._remove):
            control.setVisible(not is_count)
        self._card.edited.connect(partial(self._on_card_chosen, 0))
        self._range.edited.connect(self._on_range_edited)
        self._where.edited.connect(self._on_where_chosen)
        self._by.edited.connect(self._on_turn_chosen)
        self._remove.clicked.connect(self.removed)

    def _plus_row(self, index: int) -> _PlusRow:
        view = _PlusRow()
        view.choice.edited.connect(partial(self._on_card_chosen, index + 1))
        view.remove.clicked.connect(partial(self._on_card_removed, index + 1))
        return view

    def show_need(self, need: Need, sheet: DeckSheet, *, removable: bool = True) -> None:
        self._need, self._sheet = need, sheet
        more = self._more.show_count(len(need.cards) - 1)
        for choice, card in zip([self._card, *(view.choice for view in more)], need.cards, strict=True):
            choice.show_cards(sheet)
            choice.show_value(card)
        self._range.show_range(need.at_least, need.at_most)
        self._where.show_options(_WHERE | {"aside": aside_name(sheet.rules) or _WHERE["aside"]})
        self._where.show_value(need.where)
        self._show_deadline()
        self._remove.setEnabled(removable)

    def _show_deadline(self) -> None:
        """Each option's value is a number of draws."""
        first, by = first_draws(self._sheet.rules), self._need.by
        last = min(max(_TURNS_OFFERED, shown_count(self._sheet.rules.turn)), 10 * _TURNS_OFFERED)
        offered = sorted({0, by or 0, *range(first, first + last)})
        turns = {str(draws): str(turn_after(draws, first) or "start") for draws in offered}
        self._by.show_options({"": "–"} | turns)
        self._by.show_value("" if by is None else str(by))
        self._by.setEnabled(self._need.where in ("hand", "names"))

    def _on_card_chosen(self, index: int, name: str) -> None:
        cards = self._need.cards
        if name == _ANOTHER:
            cards += new_need(self._sheet, [self._need]).cards
        else:
            cards = (*cards[:index], name, *cards[index + 1 :])
        self.edited.emit(replace(self._need, cards=cards))

    def _on_card_removed(self, index: int) -> None:
        self.edited.emit(replace(self._need, cards=self._need.cards[:index] + self._need.cards[index + 1 :]))

    def _on_range_edited(self) -> None:
        at_least, at_most = self._range.value()
        self.edited.emit(replace(self._need, at_least=at_least, at_most=at_most))

    def _on_where_chosen(self, where: str) -> None:
        by = self._need.by if where in ("hand", "names") else None
        self.edited.emit(replace(self._need, where=cast(Where, where), by=by))

    def _on_turn_chosen(self, draws: str) -> None:
        self.edited.emit(replace(self._need, by=int(draws) if draws else None))
