"""The game, who goes first and the turn; and, folded away, all else about how the cards are dealt."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.core.limits import DECK_SIZE
from engine.core.words import listed
from engine.deck import wants
from engine.display import Failure
from engine.forms import deck_presets as presets
from engine.forms.deck_cards import shown_count
from engine.forms.deck_examples import deck_examples, example_in
from engine.forms.deck_rules import deal_reading, tags_in_rules
from engine.forms.deck_turns import with_rules
from engine.workbook.deck import DeckSheet
from gui import theme
from gui.tabs.base import Tab
from gui.tabs.deck.rules.mulligan_editor import MulliganEditor
from gui.tabs.deck.rules.play_editor import PlayEditor
from gui.tabs.deck.rules.prompts import Prompt, TagPrompt
from gui.tabs.deck.rules.tag_picker import TagPickers
from gui.tabs.deck.scrolling import Reveal
from gui.tabs.deck.wrapping import Wrapping
from gui.widgets.choices import Button, Combo, Segmented
from gui.widgets.containers import Card, Fold
from gui.widgets.fields import WholeField
from gui.widgets.labels import Elided, ErrorLabel, Hint, Label
from gui.widgets.layouts import row

_NUMBER_WIDTH, _EXAMPLES_WIDTH = 56, 100


class RulesPanel(Card):
    def __init__(self, tab: Tab[DeckSheet]) -> None:
        super().__init__()
        self._tab = tab
        self._game = Combo("Game", {"": "Any game"} | {game.name: game.name for game in presets.games()})
        self._goes = Segmented("Going", {"first": "Going first", "second": "Second"})
        self._turn = WholeField("Turn", 1, DECK_SIZE)
        self._aside = WholeField("Cards set aside", 0, DECK_SIZE)
        self._draws = [WholeField(f"Draws on turn 1 going {goes}", 0, 99) for goes in ("first", "second")]
        self._bonus = WholeField("Extra cards going second", 0, 99)
        self._messages = {"turn": ErrorLabel(), "aside": ErrorLabel()}
        self._changes, self._changed = Hint(), QWidget()
        self._about, self._aside_name, self._summary = Hint(), Label(), Elided(look="hint")
        self._tags, self._fold = TagPickers(tab), Fold("Mulligans and more")
        self._mulligan, self._play = MulliganEditor(tab), PlayEditor(tab)
        self._examples, self._lesson = self._examples_list(), Hint()
        self._tag_prompt = TagPrompt(tab, lambda: self._tags.pickers)
        question = "The answer depends on what the player is trying to get."
        self._goal_prompt = Prompt(tab, question, "Choose a goal", self._reveal_play_for)
        self._reveal_play = Reveal(tab.inputs_scroll, self._play)
        self._lay_out()
        self._game.edited.connect(self._on_game_chosen)
        self._goes.edited.connect(lambda goes: self._edit("Change who goes first", goes=goes))
        self._turn.edited.connect(lambda turn: self._edit("Change turn", turn=str(turn)))
        self._aside.edited.connect(lambda cards: self._edit("Change cards set aside", aside=str(cards)))
        self._bonus.edited.connect(lambda cards: self._edit("Change hand size", second_hand_bonus=cards))
        for place, field in enumerate(self._draws):
            field.edited.connect(partial(self._on_draws_edited, place))

    def _examples_list(self) -> Combo:
        examples = Combo("Open an example", {str(n): each.title for n, each in enumerate(deck_examples())})
        examples.setPlaceholderText("Examples")
        examples.setFixedWidth(_EXAMPLES_WIDTH)
        examples.view().setMinimumWidth(examples.view().sizeHintForColumn(0) + 2 * theme.WIDE)
        examples.edited.connect(self._on_example_chosen)
        return examples

    def _lay_out(self) -> None:
        for field in (self._turn, self._aside, self._bonus, *self._draws):
            field.setFixedWidth(_NUMBER_WIDTH)
        restore = Button("Restore", lambda: self._on_game_chosen(self._tab.sheet.rules.game))
        row(self._changes, restore, on=self._changed).setStretch(0, 1)
        self.body.setSpacing(theme.TIGHT)
        self._game.setMinimumWidth(self._game.sizeHint().width())
        top = Wrapping(row(self._game, self._goes, "Turn", self._turn, None), row(self._examples, None))
        for widget in (top, self._messages["turn"], self._tags):
            self.body.addWidget(widget)
        # The summary shares the fold's line, since the cards and goals need the height.
        heading = row(self._fold.button, self._summary)
        heading.setStretch(1, 1)
        self.body.addLayout(heading)
        # These two come and go with an edit, so above the fold they would move it from under the pointer.
        for part in (self._fold, self._lesson, self._changed):
            self.body.addWidget(part)
        more = self._fold.body
        more.addWidget(self._about)
        more.addWidget(self._mulligan)
        more.addLayout(
            row(self._aside_name, self._aside, Hint("unseen, after any mulligan", wrap=False), None)
        )
        more.addWidget(self._messages["aside"])
        more.addLayout(
            row("Turn 1 draws", self._draws[0], "going first,", self._draws[1], "going second", None)
        )
        more.addLayout(row("Going second starts with", self._bonus, "more in hand", None))
        more.addWidget(self._play)

    def show_value(self, sheet: DeckSheet) -> None:
        rules, game = sheet.rules, presets.game_called(sheet.rules.game)
        self._game.show_value(game.name if game else "")
        self._goes.show_value(rules.goes)
        self._turn.show_value(shown_count(rules.turn))
        example = example_in(sheet)
        self._examples.setCurrentIndex(-1)
        self._lesson.show_value(example.about if example else "")
        changes = presets.changes_from_game(sheet)
        self._changes.setText(f"Changed from {rules.game}: {listed(changes)}.")
        self._changed.setVisible(bool(changes))
        self._tags.show_names(sheet, tags_in_rules(sheet))
        self._tag_prompt.drop_if_answered()
        self._summary.setText(deal_reading(sheet))
        self._about.show_value(game.about if game else "")
        self._aside_name.setText(game.aside if game and game.aside else "Cards set aside")
        self._aside.show_value(shown_count(rules.aside))
        self._bonus.show_value(rules.second_hand_bonus)
        for field, draws in zip(self._draws, rules.first_turn_draws, strict=True):
            field.show_value(draws)
        self._mulligan.show_value(sheet)
        self._play.show_value(sheet)

    def show_failure(self, failure: Failure | None) -> bool:
        field, message = (failure.field, failure.message) if failure else ("", "")
        is_asked = self._tag_prompt.show_question(message if field.startswith(("mulligan", "keep.")) else "")
        self._goal_prompt.setVisible(wants.GOAL_TO_PLAY_FOR in message)
        message = "" if is_asked else message
        labels = self._messages | {"play_for": self._play.message}
        for name, label in labels.items():
            label.show_value(message if name == field else "")
        self._turn.mark_invalid(field == "turn")
        self._aside.mark_invalid(field == "aside")
        is_here = self._mulligan.show_error(field, message) or field in labels
        if is_here and not is_asked and field != "turn":
            self._fold.show_value(True)
        return is_here

    def _reveal_play_for(self) -> None:
        self._fold.show_value(True)
        self._reveal_play.start()

    def _edit(self, label: str, **changes: object) -> None:
        sheet = self._tab.sheet
        self._tab.edit(label, with_rules(sheet, replace(sheet.rules, **changes)), merge=label)

    def _on_game_chosen(self, name: str) -> None:
        if name:
            self._tab.edit("Choose game", presets.with_game(self._tab.sheet, name))
        else:
            self._edit("Choose game", game="")

    def _on_example_chosen(self, place: str) -> None:
        self._tab.edit("Open example", deck_examples()[int(place)].opened_in(self._tab.sheet))
        self._examples.setCurrentIndex(-1)

    def _on_draws_edited(self, place: int, cards: int) -> None:
        draws = list(self._tab.sheet.rules.first_turn_draws)
        draws[place] = cards
        self._edit("Change draws", first_turn_draws=tuple(draws))
