"""The Rolls view: a list of cards, compared on one plot."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from engine.display import Answer, Failure
from engine.forms.recasting import after_recasting
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_rolls import ANYDICE, MOST_CARDS, RollCard, RollsInputs, card_field
from gui.tabs.base import Tab
from gui.tabs.dice.attributes import Attributes
from gui.tabs.dice.card import RollCardView
from gui.tabs.dice.contenders import Contenders
from gui.tabs.dice.pair import Pair, without
from gui.tabs.dice.target import TargetTools
from gui.tabs.views import View
from gui.widgets.choices import Button, Check
from gui.widgets.containers import RowList, reveal
from gui.widgets.labels import ErrorLabel
from gui.widgets.layouts import column, row


class RollsView(View[DiceSheet]):
    name = "rolls"
    title = "Rolls"

    def __init__(self, tab: Tab[DiceSheet]) -> None:
        super().__init__(tab)
        self._cards = RowList(self._make_card)
        self._add = Button("+ Add roll", self._add_card)
        self._attributes = Attributes()
        self._contest = Check("Head to head")
        self._contest.setToolTip("Win, tie and lose between two rolls")
        self._contenders = Contenders()
        self._contest_error = ErrorLabel()
        column(
            self._cards,
            self._attributes,
            row(self._add, None, self._contest),
            self._contenders,
            self._contest_error,
            on=self,
        )
        self._target = TargetTools()
        column(self._target, on=self.tools)
        self._contest.edited.connect(self._toggle_contest)
        self._attributes.edited.connect(self._fill_in)
        self._contenders.chosen.connect(self._set_contest)
        self._target.test.edited.connect(lambda test: self.change("Change the question", test=test))
        self._target.value.edited.connect(partial(self.marker_dragged, "value"))
        self._target.outcome.edited.connect(
            lambda outcome: self.change("Change the question", outcome=outcome)
        )
        self._target.cumulative.edited.connect(lambda on: self.change("Cumulative", cumulative=on))

    @property
    def _inputs(self) -> RollsInputs:
        return self.tab.sheet.rolls

    def show_sheet(self, sheet: DiceSheet) -> None:
        inputs = sheet.rolls
        self._cards.show_value(inputs.cards)
        for card in self._cards.rows:
            card.remove_button.setVisible(len(inputs.cards) > 1)
        self._add.setEnabled(len(inputs.cards) < MOST_CARDS)
        self._contenders.show_inputs(inputs)
        self._show_contest(inputs)
        self._target.show_inputs(inputs)
        self._attributes.show_values(dict(inputs.attributes))

    def show_answer(self, answer: Answer) -> None:
        self._target.show_answer(answer)
        self._contenders.show_answer(answer, self._inputs)
        self._show_contest(self._inputs)
        self._attributes.show_names(answer.fills["attributes"].split())
        for position, card in enumerate(self._cards.rows):
            colour = answer.fills.get(card_field(position))
            card.show_colour(int(colour) if colour else None)

    def show_failure(self, failure: Failure | None) -> bool:
        field, message = (failure.field, failure.message) if failure else ("", "")
        cards = {card_field(position): card for position, card in enumerate(self._cards.rows)}
        for name, card in cards.items():
            card.show_failure(failure if name == field else None)
        self._target.show_error(message if field == "value" else "")
        self._contest_error.show_value(message if field == "contest" else "")
        return self._attributes.show_error(field, message) or field in (*cards, "value", "contest")

    def can_simulate(self, sheet: DiceSheet) -> bool:
        return True

    def marker_dragged(self, field: str, text: str) -> None:
        self.change("Change the value", "value", value=text, value_follows_program=False)

    def _show_contest(self, inputs: RollsInputs) -> None:
        self._contest.setEnabled(self._contenders.has_two or inputs.contest is not None)
        self._contest.show_value(inputs.contest is not None)

    def _toggle_contest(self, on: bool) -> None:
        if on and len(self._inputs.cards) == 1:
            self._set_contest((0, 0), (0, 1))
        else:
            self._set_contest((0, 1) if on else None, (0, 0))

    def _set_contest(self, cards: Pair | None, outputs: Pair) -> None:
        self.change("Head to head", contest=cards, contest_outputs=outputs)

    def _fill_in(self, name: str, value: str) -> None:
        values = dict(self._inputs.attributes) | {name: value}
        self.change("Fill in a number", ("attribute", name), attributes=tuple(values.items()))

    def _make_card(self, position: int) -> RollCardView:
        card = RollCardView()
        card.edited.connect(partial(self._edit_card, position))
        card.removed.connect(partial(self._remove_card, position))
        card.sliders.released.connect(self.tab.document.end_run)
        return card

    def _add_card(self) -> None:
        self.change("Add roll", cards=(*self._inputs.cards, RollCard()))
        self._cards.rows[-1].start_typing()
        reveal(self._cards.rows[-1])

    def _edit_card(self, position: int, card: RollCard, part: str) -> None:
        cards = self._inputs.cards
        cards = (*cards[:position], card, *cards[position + 1 :])
        is_new_program = card.notation == ANYDICE != self._inputs.cards[position].notation
        follows = is_new_program or self._inputs.value_follows_program
        if part == "kind":
            inputs = after_recasting(replace(self._inputs, cards=cards), position)
            self.change(
                "Change the kind of roll",
                cards=inputs.cards,
                value=inputs.value,
                value_follows_program=follows,
            )
        else:
            self.change("Edit roll", (position, part), cards=cards, value_follows_program=follows)

    def _remove_card(self, position: int) -> None:
        cards, contest = self._inputs.cards, self._inputs.contest
        remaining = cards[:position] + cards[position + 1 :]
        self.change("Remove roll", cards=remaining, contest=contest and without(contest, position))
