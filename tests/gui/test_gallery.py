"""The examples gallery, by keys and clicks."""

from fractions import Fraction as F
from math import comb

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.forms.catalogue import SHEET_NAMES, catalogue, examples_of
from engine.workbook import Workbook
from gui.gallery import Gallery
from gui.tabs.deck.tab import DeckTab
from gui.tabs.dice.tab import DiceTab
from tests.gui.menus import from_menu_bar


def browse(user):
    user.press("Ctrl+B")
    gallery = user.window.findChild(Gallery)
    gallery.activateWindow()
    user.qtbot.waitUntil(gallery.isActiveWindow)
    return gallery


def titles(user, gallery):
    table = user.find("Examples", within=gallery)
    return [table.item(place, 0).text() for place in range(table.rowCount())]


def test_search_choose_and_open_by_keys_alone(whole_program):
    user = whole_program
    gallery = browse(user)
    assert len(titles(user, gallery)) == len(catalogue())
    QTest.keyClicks(QApplication.focusWidget(), "paradox")
    assert [title[:10] for title in titles(user, gallery)] == ["One of two", "Do two peo", "Monty Hall"]
    user.press("Down")
    user.press("Down")
    assert user.find("Description", within=gallery).text().startswith("The host opens a door")
    user.press("Return")
    user.reactivate()
    assert not gallery.isVisible()
    assert (user.tab.sheet_name, user.tab.sheet.view) == ("distributions", "formula")
    assert user.headline()[1] == "2/3"
    user.press("Ctrl+Z")
    assert user.window.document.workbook == Workbook()


def test_nothing_opens_when_nothing_matches(open_tabs):
    user = open_tabs(DiceTab, DeckTab)
    gallery = browse(user)
    QTest.keyClicks(QApplication.focusWidget(), "yahtzee")
    assert titles(user, gallery) == ["Yahtzee: five of a kind"]
    user.click(user.find("Deck", within=gallery))
    assert titles(user, gallery) == []
    assert not user.find("Open", within=gallery).isEnabled()
    QTest.keyClick(user.find("Search examples", within=gallery), Qt.Key.Key_Return)
    assert gallery.isVisible()
    user.press("Esc")
    assert not gallery.isVisible()
    assert not user.window.document.is_modified


def test_the_menus_open_an_example_of_each_view(whole_program):
    user = whole_program
    for name, menu in zip(SHEET_NAMES, ("Dice", "Decks", "Distributions", "Gambling EV"), strict=True):
        for example in {each.view: each for each in examples_of(name) if each.view != "poker"}.values():
            from_menu_bar(user, "Examples", menu, example.view_title, example.title.replace("&", ""))
            assert user.answer().figures and not user.errors(), example.title
            assert user.find(example.view_title, within=user.find("View")).isChecked()


def test_advice_with_nothing_to_decide_offers_an_example(open_tabs):
    user = open_tabs(DeckTab)
    user.choose("View", "Advice")
    assert user.headline()[0] == "100%"
    user.click("Open an example")
    assert F(user.figures()["Keep"][1]) == 1 - F(comb(31, 2), comb(53, 2))
    assert user.verdicts()[0].startswith("Mulligan")
    assert not user.find_all("Open an example")
    user.choose("Card 7", "Land")
    assert user.verdicts()[0].startswith("Keep")
