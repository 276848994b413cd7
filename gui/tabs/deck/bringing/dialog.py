"""The dialog that shows how a list was read, before it changes the deck."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from engine.core.errors import InputError
from engine.deck.lists.card_names import artwork_notes
from engine.deck.lists.listing import DeckList
from engine.deck.lists.reading import read_list
from engine.forms import deck_bringing
from engine.forms.deck_limits import limit_passed
from engine.forms.deck_list_edits import like_the_deck
from engine.forms.deck_presets import games
from engine.workbook.deck import DeckSheet
from gui import theme
from gui.tabs.deck.bringing.questions import LeaderQuestion, NamesQuestion
from gui.tabs.deck.bringing.source_pane import SourcePane
from gui.tabs.deck.bringing.zones_pane import ZonesPane
from gui.widgets.choices import Button, Combo, Segmented
from gui.widgets.labels import Label
from gui.widgets.layouts import column, row

_SIZE = QSize(940, 620)
_NO_LIST = DeckList((), "")
_MANNERS = {"keep": "Keep my tags, effects and goals", "afresh": "Start afresh"}


class BringDialog(QDialog):
    brought = Signal(object)
    """The new `DeckSheet`."""

    def __init__(self, parent: QWidget, sheet: DeckSheet, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Bring a Deck")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._sheet, self._listed = sheet, _NO_LIST
        self._is_manner_chosen = self._is_game_chosen = False
        self._build(text)
        self.resize(_SIZE.boundedTo(parent.size()))
        self._read()
        if self._source.opening_problem:
            self._source.show_reading((), self._source.opening_problem)
        if self._use.isEnabled():
            self._use.setFocus()
        else:
            # Whatever was on the clipboard gives way to the next paste.
            self._source.box.selectAll()
            self._source.box.setFocus()

    def accept(self) -> None:
        self.brought.emit(self._brought().sheet)
        super().accept()

    def _build(self, text: str) -> None:
        self._source, self._zones = SourcePane(text), ZonesPane()
        self._names, self._leader = NamesQuestion(), LeaderQuestion()
        self._notes = Label(wrap=True).selectable()
        self._notes.setAccessibleName("Notes")
        self._manner = Segmented("The present deck", _MANNERS)
        self._game = Combo("Game", {"": "Any game"} | {game.name: game.name for game in games()})
        self._use = Button("Use this deck", self.accept)
        panes = row(self._source, column(self._zones, self._leader, self._names), gap=theme.WIDE)
        panes.setStretch(0, 2)
        panes.setStretch(1, 3)
        choices = row("Game", self._game, self._manner, None, Button("Cancel", self.reject), self._use)
        whole = column(panes, self._notes, choices, on=self, margin=theme.WIDE)
        whole.setStretch(0, 1)
        self._manner.setVisible(not deck_bringing.is_example(self._sheet))
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)
        self._use.setDefault(True)
        self._source.edited.connect(self._read)
        for part in (self._zones, self._names, self._leader):
            part.edited.connect(self._show_list)
        self._manner.edited.connect(self._on_manner_chosen)
        self._game.edited.connect(self._on_game_chosen)

    def _read(self) -> None:
        text, listed, problem = self._source.value(), _NO_LIST, ""
        try:
            if text.strip():
                listed = like_the_deck(self._names.named(read_list(text)), self._sheet.rows)
        except InputError as error:
            problem = error.message
        self._source.show_reading(listed.skipped, problem)
        if not self._is_manner_chosen:
            is_kept = listed is _NO_LIST or deck_bringing.is_new_version(self._sheet, listed)
            self._manner.show_value("keep" if is_kept else "afresh")
        self._show_list(listed)

    def _show_list(self, listed: DeckList) -> None:
        self._listed = listed
        for part in (self._zones, self._names, self._leader):
            part.show_value(listed)
        if not self._is_game_chosen:
            is_kept = self._manner.value() == "keep"
            self._game.show_value(deck_bringing.likely_game(self._sheet, listed, is_kept=is_kept))
        self._use.setEnabled(listed.count("main") > 0)
        notes = [f"Read as {listed.form}.", *listed.notes, *artwork_notes(listed)] if listed.entries else []
        if self._use.isEnabled():
            brought = self._brought()
            limit = limit_passed(brought.sheet)
            notes += [f"This list cannot be used. {limit}"] if limit else brought.notes
            self._use.setEnabled(not limit)
        elif listed.entries:
            notes.append("The main deck is empty. Move some cards to it.")
        self._notes.setText("\n".join(notes))

    def _brought(self) -> deck_bringing.Brought:
        bring = deck_bringing.over if self._manner.value() == "keep" else deck_bringing.afresh
        return bring(self._sheet, self._listed, self._game.value())

    def _on_manner_chosen(self) -> None:
        self._is_manner_chosen = True
        self._show_list(self._listed)

    def _on_game_chosen(self) -> None:
        self._is_game_chosen = True
        self._show_list(self._listed)
