"""The help window, by keys and clicks."""

import re
import shutil
import sys
from importlib.metadata import version

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

import resources
from gui import dialogs, theme
from gui.help import dressing
from gui.help.manual import Manual
from gui.help.window import HelpWindow
from gui.menus.commands import CommandSet
from gui.tabs.dice.tab import DiceTab
from tests.docs.pages import DOCS
from tests.gui.menus import from_menu_bar


class Reader:
    def __init__(self, user, *menu_path):
        self.user = user
        if menu_path:
            from_menu_bar(user, "Help", *menu_path)
        else:
            user.press("F1")
        self.window = user.window.findChild(HelpWindow)
        self.window.activateWindow()
        user.qtbot.waitUntil(self.window.isActiveWindow)
        self.page, self.list = self.find("Page"), self.find("Contents")

    def find(self, name):
        (found,) = (each for each in self.window.findChildren(QWidget) if each.accessibleName() == name)
        return found

    def top_line(self):
        QApplication.processEvents()
        return self.page.cursorForPosition(QPoint(30, 22)).block().text()

    def rows(self):
        return [self.list.item(index).text().strip() for index in range(self.list.count())]

    def choose(self, row):
        item = self.list.item(self.rows().index(row))
        self.list.scrollToItem(item)
        QTest.mouseClick(
            self.list.viewport(), Qt.MouseButton.LeftButton, pos=self.list.visualItemRect(item).center()
        )

    def links(self):
        return {
            run.selectedText(): run for run, look in dressing.runs(self.page.document()) if look.anchorHref()
        }

    def follow(self, words):
        cursor = QTextCursor(self.page.document())
        cursor.setPosition(self.links()[words].selectionStart() + 1)
        self.page.scroll_to(cursor.block().position())
        self.page.setTextCursor(cursor)
        QTest.mouseClick(self.page.viewport(), Qt.MouseButton.LeftButton, pos=self.page.cursorRect().center())


@pytest.fixture
def user(open_tabs):
    return open_tabs(DiceTab)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The folder in which an installed program carries its manual."""
    monkeypatch.setattr(resources, "__file__", str(tmp_path / "__init__.py"))
    (tmp_path / "manual").mkdir()
    return tmp_path / "manual"


def test_f1_opens_at_the_view_and_leaves_the_window_in_use(user):
    user.choose("View", "Repeat")
    reader = Reader(user)
    assert reader.top_line() == "Repeat"
    assert not reader.find("Back").isEnabled()
    user.reactivate()
    user.choose("View", "Rolls")
    assert user.headline()[1] == "7/12"
    assert reader.window.isVisible() and not reader.window.isModal()
    assert Reader(user).top_line() == "Rolls"
    user.press("Esc")
    assert not reader.window.isVisible()


def test_links_anchors_back_and_forward(user):
    reader = Reader(user, "Language Reference")
    reader.follow("under best play")
    assert "Games and video poker" in reader.window.windowTitle()
    assert reader.page.textCursor().block().text() == "Best play"
    assert reader.page.viewport().rect().contains(reader.page.cursorRect())
    user.press("Alt+Left")
    assert reader.page.viewport().rect().contains(reader.page.cursorRect(reader.links()["under best play"]))
    user.click(reader.find("Forward"))
    assert reader.list.currentItem().text().strip() == "Games and video poker"


def test_search_crosses_pages_and_marks_the_words(user):
    reader = Reader(user)
    user.press("Ctrl+F")
    QTest.keyClicks(QApplication.focusWidget(), "MARTINGALE doubles")
    user.press("Return")
    assert reader.window.windowTitle().startswith("An evening")
    selections = reader.page.extraSelections()
    marks = [each.cursor for each in selections]
    assert {mark.selectedText() for mark in marks} == {"Martingale", "doubles"}
    assert any(reader.page.viewport().rect().contains(reader.page.cursorRect(mark)) for mark in marks)
    QTest.keyClicks(QApplication.focusWidget(), " zebra")
    assert reader.rows() == []


def test_every_page_fits_and_qt_finds_the_same_headings(user):
    reader = Reader(user)
    reader.window.resize(1000, 640)
    listed = {page: title for group in Manual(DOCS).contents().values() for page, title in group.items()}
    for page, title in listed.items():
        reader.choose(title)
        text = re.sub(r"```.*?```", "", (DOCS / page).read_text(encoding="utf-8"), flags=re.DOTALL)
        headings = [
            b.text() for b in dressing.blocks(reader.page.document()) if b.blockFormat().headingLevel()
        ]
        assert headings == re.findall(r"^#+ (.*)", text.replace("`", ""), re.MULTILINE)
        assert reader.page.document().size().width() <= reader.page.viewport().width(), page


def test_images_follow_the_width_and_colours_the_theme(user, qapp):
    def image_width():
        QApplication.processEvents()
        looks = (look for _, look in dressing.runs(reader.page.document()))
        return next(look.toImageFormat().width() for look in looks if look.isImageFormat())

    reader = Reader(user)
    for width in (700, 1000):
        reader.window.resize(width, 600)
        assert 0.85 < image_width() / reader.page.viewport().width() < 1
    try:
        theme.apply(qapp, theme.DARK)
        QApplication.processEvents()
        link = next(iter(reader.links().values()))
        assert link.charFormat().foreground().color() == QColor(theme.DARK.accent)
    finally:
        theme.apply(qapp, theme.LIGHT)


def test_an_installed_manual_is_read_and_only_its_own_links_are_live(user, installed):
    shutil.copy(DOCS / "dice.md", installed)
    links = (
        "[here](dice.md#events), [up](../README.md), [lost](dice.md#no) and [web](https://example.invalid/a)"
    )
    (installed / "README.md").write_text(f"# Carried\n\n{links} <b>x</b>", encoding="utf-8")
    reader = Reader(user, "Manual")
    assert list(reader.links()) == ["here"]
    assert reader.page.toPlainText() == "Carried\nhere, up, lost and web (https://example.invalid/a) <b>x</b>"


def test_a_missing_manual_says_so(user, installed):
    assert Reader(user).page.toPlainText().startswith("No manual")


def test_every_shortcut_is_in_the_table(user):
    text = Reader(user, "Keyboard Shortcuts").page.toPlainText()
    assert "Save As\nCtrl+Shift+S\n" in text
    for commands in user.window.findChildren(CommandSet):
        for action in commands.actions.values():
            assert all(keys.toString(keys.SequenceFormat.NativeText) in text for keys in action.shortcuts())


def test_about_gives_the_version_and_the_notices(user, tmp_path, monkeypatch):
    told = []
    monkeypatch.setattr(dialogs, "tell", lambda _, text: told.append(text))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "oddsmith"))
    from_menu_bar(user, "Help", "About Oddsmith")
    (tmp_path / "licences").mkdir()
    from_menu_bar(user, "Help", "About Oddsmith")
    assert all(f"Oddsmith {version('oddsmith')}" in text for text in told)
    assert [str(tmp_path / "licences") in text for text in told] == [False, True]
