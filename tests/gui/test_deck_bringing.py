"""Bringing a deck by paste, drop and Open."""

from fractions import Fraction
from math import comb

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from engine.workbook import Workbook, file
from gui.tabs.deck.bringing.dialog import BringDialog
from gui.tabs.deck.tab import DeckTab
from gui.tabs.distributions.tab import DistributionsTab
from tests.engine.deck.lists.samples import card_database, ydke
from tests.gui.dialogs import Choice, through_dialogs
from tests.gui.driving import LEFT, NO_KEYS, User

PLAIN = "9 Opener #Starter\n3 Searcher #Starter\n28 Filler\n"
PASSCODES = "#main\n" + "11111111\n" * 2 + "11111112\n" + "".join(f"{code}000000\n" for code in range(20, 57))


class AtDialog(User):
    """The same user, in front of the open dialog."""

    def __init__(self, user):
        user.qtbot.waitUntil(lambda: isinstance(QApplication.activeModalWidget(), BringDialog))
        super().__init__(user.qtbot, QApplication.activeModalWidget())
        self._behind = user
        self.reactivate()

    @property
    def tab(self):
        return self.window

    def said(self):
        QApplication.processEvents()
        return "\n".join(label.text() for label in self.window.findChildren(QLabel) if label.isVisible())

    def zones(self):
        return [" ".join(button.text().split()) for button in self.find("Zone").buttons.values()]

    def cards(self):
        table = self.find("Cards")
        return {table.item(at, 1).text(): int(table.item(at, 0).text()) for at in range(table.rowCount())}

    def pick(self, name, column=1):
        table = self.find("Cards")
        cell = table.item(list(self.cards()).index(name), column)
        table.scrollToItem(cell)
        QTest.mouseClick(table.viewport(), LEFT, pos=table.visualItemRect(cell).center())
        return table.viewport(), table.visualItemRect(cell).center()

    def retype(self, name, text, column=1):
        viewport, spot = self.pick(name, column)
        QTest.mouseDClick(viewport, LEFT, pos=spot)
        self.type(QApplication.focusWidget(), text + "\n")
        QApplication.processEvents()

    def finish(self, button="Use this deck"):
        self.click(button)
        self._behind.reactivate()


@pytest.fixture
def user(open_tabs):
    return open_tabs(DeckTab)


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.click("Paste list…")
    return AtDialog(user)


def drop(user, *paths, text=""):
    carried = QMimeData()
    carried.setUrls([QUrl.fromLocalFile(path) for path in paths]) if paths else carried.setText(text)
    details = Qt.DropAction.CopyAction, carried, LEFT, NO_KEYS
    QApplication.sendEvent(user.window, entering := QDragEnterEvent(QPointF(600, 300), *details))
    assert entering.isAccepted()
    QApplication.sendEvent(user.window, QDropEvent(QPointF(600, 300), *details))
    QApplication.processEvents()


def choose_file(user, button, path):
    def answer():
        chooser = QApplication.activeModalWidget()
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        chooser.accept()

    widget = user.reach(button)
    QTimer.singleShot(0, answer)
    QTest.mouseClick(widget, LEFT)


def at_least_one(copies, size, hand):
    return str(1 - Fraction(comb(size - copies, hand), comb(size, hand)))


def test_a_pasted_list_is_answered_at_once_and_undoes_in_one_step(user):
    opening = user.headline()
    paste(user, PLAIN).finish()
    assert at_least_one(12, 40, 5) in user.headline()
    user.press("Ctrl+Z")
    assert (user.headline(), user.window.isWindowModified()) == (opening, False)


def test_the_dialog_shows_zones_and_skipped_lines_and_moves_rows(user):
    dialog = paste(user, PLAIN + "Have fun!\nExtra:\n2 Fusion\nSide:\n3 Spare #Starter\nMaybeboard:\n1 Idea")
    assert dialog.zones() == ["Main 40", "Side 3", "Extra 2", "Commander 0"]
    skipped = dialog.find("Skipped lines")
    assert [" ".join(skipped.item(at).text().split()) for at in range(skipped.count())] == [
        "Line 4: Have fun! because it is not a count and a name",
        "Line 10: 1 Idea because the list keeps it out of the deck",
    ]
    dialog.pick("Searcher")
    dialog.click("Move to Extra")
    dialog.choose("Zone", "Side")
    dialog.pick("Spare")
    dialog.click("One copy only")
    dialog.click("Move to Main")
    assert dialog.zones() == ["Main 38", "Side 2", "Extra 5", "Commander 0"]
    dialog.finish()
    assert at_least_one(10, 38, 5) in user.headline()


def test_a_changed_list_keeps_tags_and_goals_unless_told_otherwise(user):
    first = paste(user, "3 Ash\n3 Imp\n34 Filler")
    first.retype("Imp", "Starter", column=2)
    first.finish()
    second = paste(user, "3 Ash\n2 IMP\n36 Filler")
    assert "−1 Imp; +2 Filler" in second.said()
    second.finish()
    assert at_least_one(2, 41, 5) in user.headline()
    third = paste(user, "3 Ash\n2 Filler\n2 Orc")
    assert "kept at 0 copies for your goals and rules: Imp" in third.said()
    third.finish()
    assert user.headline()[0] == "0%"
    fourth = paste(user, "3 Ash\n2 Filler\n3 Orc")
    fourth.choose("The present deck", "Start afresh")
    fourth.finish()
    assert at_least_one(3, 8, 5) in user.headline()


def test_text_that_is_no_deck_can_be_mended_or_left(user):
    dialog = paste(user, "Dear diary")
    assert "No line of this is a card" in dialog.said()
    assert not dialog.find("Use this deck").isEnabled()
    dialog.paste("Deck list", "1 Elf\n" * 6_000)
    assert "far too long" in dialog.said()
    dialog.type("Deck list", "2 <b>\n8 Imp")
    assert dialog.cards() == {"<b>": 2, "Imp": 8}
    dialog.finish("Cancel")
    assert not user.window.isWindowModified()


def test_the_game_and_the_commander(user):
    dialog = paste(user, "".join(f"1 Goblin {number}\n" for number in range(70)) + "30 Mountain")
    assert "Which card is the commander?" in dialog.said()
    assert dialog.find("Game").currentText() == "Commander"
    dialog.choose("Commander or leader", "Goblin 7")
    assert dialog.zones() == ["Main 99", "Side 0", "Extra 0", "Commander 1"]
    dialog.finish()
    # Five hands of seven, with the free mulligan and those down to four, and a draw after the last.
    assert str(1 - Fraction(92, 99) ** 4 * Fraction(91, 99)) in user.headline()


def test_passcodes_are_renamed_by_hand_and_keep_their_names(user):
    dialog = paste(user, PASSCODES)
    dialog.retype("11111111", "Dragon")
    dialog.retype("11111112", "dragon")
    assert dialog.cards()["Dragon"] == 3
    dialog.finish()
    assert at_least_one(3, 40, 5) in user.headline()
    dialog = paste(user, PASSCODES + "11111112")
    assert dialog.cards()["Dragon"] == 4
    dialog.finish()
    assert at_least_one(4, 41, 5) in user.headline()


def test_passcodes_take_names_from_a_database_that_is_remembered(user, tmp_path):
    cards = card_database(
        tmp_path / "cards.cdb", (11111111, "Dragon", 0, 1), (11111112, "Dragon", 11111111, 1)
    )
    (wrong := tmp_path / "wrong.cdb").write_text("words")
    dialog = paste(user, PASSCODES)
    choose_file(dialog, "cards.cdb…", wrong)
    assert "could not be read as a card database" in dialog.said()
    choose_file(dialog, "cards.cdb…", cards)
    assert (dialog.cards()["Dragon"], "37 cards have only a passcode" in dialog.said()) == (3, True)
    dialog.finish("Cancel")
    paste(user, PASSCODES).finish()
    assert user.tab.sheet.goals[0].text == "Dragon >= 1"
    assert at_least_one(3, 40, 5) in user.headline()


def test_the_open_button_and_files_that_are_no_deck(user, tmp_path):
    (path := tmp_path / "list.txt").write_text("Dear diary")
    said = through_dialogs(user, lambda: user.click("Open…"), path, Choice.Ok)
    assert "list.txt could not be read as a deck" in said[-1]
    said = through_dialogs(user, "Ctrl+O", path, Choice.Ok)
    assert "not a workbook, a deck list or a file of numbers" in said[-1]
    assert not user.window.isWindowModified()
    path.write_text(PLAIN, encoding="utf-16-le")
    choose_file(user, "Open…", path)
    AtDialog(user).finish()
    assert at_least_one(12, 40, 5) in user.headline()


def test_the_paste_key_brings_a_deck_unless_a_field_has_the_focus(user):
    user.paste("Hand size", "6")
    assert QApplication.activeModalWidget() is None
    QApplication.clipboard().setText(PLAIN)
    user.window.desk.tabBar().setFocus()
    user.press("Ctrl+V")
    AtDialog(user).finish()
    assert at_least_one(12, 40, 6) in user.headline()


def test_what_is_dropped_goes_to_its_own_tab(open_tabs, tmp_path):
    user = open_tabs(DistributionsTab, DeckTab)
    file.save(Workbook(), workbook := tmp_path / "empty.odds")
    drop(user, workbook)
    assert "empty.odds" in user.window.windowTitle()
    (deck := tmp_path / "deck.csv").write_text("Qty;Name;Tags\n3;Ash;Starter\n37;Filler;\n1;Imp;\n")
    drop(user, deck)
    AtDialog(user).finish()
    assert at_least_one(3, 41, 5) in user.headline()
    (data := tmp_path / "data.csv").write_text("name,height\nAnn,160\nBo,172\nCy,181\n")
    drop(user, data)
    assert user.tab.title == "Distributions"
    assert "171" in [reading for readings in user.figures().values() for reading in readings]
    drop(user, text=ydke([11111111] * 2 + list(range(20_000_000, 58_000_000, 1_000_000)), [], []))
    dialog = AtDialog(user)
    dialog.choose("The present deck", "Start afresh")
    dialog.finish()
    assert at_least_one(2, 40, 5) in user.headline()
