"""The Advice view: a hand that is dealt from a seed, and whose cards can be picked."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.display import Answer, Failure
from engine.forms.deck_tools import hand_in
from engine.workbook.deck import DeckSheet
from gui import theme
from gui.tabs.base import Tab
from gui.tabs.deck.card_choice import CardChoice
from gui.tabs.deck.tools.goal_choice import GoalChoice
from gui.tabs.views import View
from gui.widgets.choices import Button, Segmented
from gui.widgets.containers import Card, RowList
from gui.widgets.fields import WholeField
from gui.widgets.labels import ErrorLabel, Hint
from gui.widgets.layouts import column, row

_LARGEST_SEED = 999_999_999


def _card_choice(on_pick: Callable[[int, str], None], place: int) -> CardChoice:
    choice = CardChoice(f"Card {place + 1}", tags=False, extra={"": "(an unnamed card)"})
    choice.edited.connect(partial(on_pick, place))
    return choice


class AdviceView(View[DeckSheet]):
    name = "advice"
    title = "Advice"

    def __init__(self, tab: Tab[DeckSheet]) -> None:
        super().__init__(tab)
        self._hand: tuple[str, ...] = ()
        self._allows_mulligans = False
        self._moment = Segmented("Moment", {"opening": "Opening hand", "turn": "After the draws"})
        self._moment.edited.connect(lambda moment: self._change("Change moment", moment=moment))
        self._goal = GoalChoice("Goal to advise on")
        self._goal.chosen.connect(lambda goal: self._change("Advise on another goal", goal=goal))
        self._taken = WholeField("Mulligans taken", 0, 999)
        self._taken.edited.connect(
            lambda taken: self._change("Change mulligans", "taken", mulligans_taken=taken)
        )
        self._goal_row, self._taken_row = QWidget(), QWidget()
        row("Goal", self._goal, None, on=self._goal_row)
        row("Mulligans taken", self._taken, None, on=self._taken_row)
        self._seed = WholeField("Hand seed", 0, _LARGEST_SEED)
        self._seed.edited.connect(lambda seed: self._change("Deal a hand", "seed", seed=seed, picked=None))
        self._cards = RowList(partial(_card_choice, self._on_picked), gap=theme.TIGHT)
        self._about, self._message = Hint(), ErrorLabel()
        box = Card()
        parts = (self._moment, self._goal_row, self._taken_row)
        dealing = row(Button("Deal another hand", self._deal), None, "Seed", self._seed)
        box.body.addLayout(column(*parts, dealing, self._about, self._message, self._cards))
        self._no_choice = Card("This deck leaves nothing to decide")
        advice = Hint("Give it a mulligan or a card with an effect in the Deck view, or try one that has.")
        self._no_choice.body.addLayout(column(advice, Button("Open an example", self._open_example)))
        column(self._no_choice, box, on=self)

    def show_sheet(self, sheet: DeckSheet) -> None:
        advice, rows = sheet.advice, [each for each in sheet.rows if each.zone == "main"]
        is_mid_game, held = any(each.held or each.gone for each in rows), sum(each.held for each in rows)
        self._no_choice.setVisible(not (sheet.rules.mulligan or any(each.effect for each in rows)))
        self._moment.show_value("turn" if is_mid_game else advice.moment)
        self._moment.setEnabled(not is_mid_game)
        self._goal.show_goals(sheet, advice.goal)
        self._goal_row.setVisible(len(sheet.goals) > 1)
        self._taken.show_value(advice.mulligans_taken)
        is_counted = self._allows_mulligans or advice.mulligans_taken > 0
        self._taken_row.setVisible(is_counted and self._moment.value() == "opening")
        self._seed.show_value(advice.seed)
        how = (
            "Dealt from the seed. Change any card to pick your own."
            if advice.picked is None
            else "Picked by hand."
        )
        self._about.setText("The cards that are marked as in hand come first. " * bool(held) + how)
        for place, choice in enumerate(self._cards.show_count(len(self._hand))):
            choice.show_cards(sheet)
            choice.show_value(self._hand[place])
            choice.setEnabled(place >= held)

    def show_answer(self, answer: Answer) -> None:
        self._hand = hand_in(answer.fills)
        self._allows_mulligans = answer.fills.get("advice.most_mulligans", "0") != "0"
        self.show_sheet(self.tab.sheet)

    def show_failure(self, failure: Failure | None) -> bool:
        field, message = (failure.field, failure.message) if failure else ("", "")
        self._taken.mark_invalid(field == "advice.mulligans_taken")
        self._message.show_value(message if field.startswith("advice.") else "")
        if field == "advice.hand" and (picked := self.tab.sheet.advice.picked):
            # The hand that is at fault must be there to mend.
            self._hand = picked
            self.show_sheet(self.tab.sheet)
        return field.startswith("advice.")

    def _change(self, label: str, merge: str | None = None, **changes: object) -> None:
        sheet = self.tab.sheet
        self.tab.edit(label, replace(sheet, advice=replace(sheet.advice, **changes)), merge)

    def _open_example(self) -> None:
        from engine.forms.catalogue import examples_of

        example = next(each for each in examples_of("deck") if each.view == self.name)
        self.tab.document.edit("Open example", "deck", example.opened_in(self.tab.sheet))

    def _deal(self) -> None:
        self._change("Deal a hand", seed=self.tab.sheet.advice.seed % _LARGEST_SEED + 1, picked=None)

    def _on_picked(self, place: int, name: str) -> None:
        self._hand = (*self._hand[:place], name, *self._hand[place + 1 :])
        self._change("Pick a card", picked=self._hand)
