import re
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication

from gui.menus.commands import CommandSet
from gui.tabs.makers import MAKERS
from gui.window import MainWindow
from tests.gui.driving import User
from tests.gui.menus import from_menu_bar


def commands(user):
    return [command for each in user.window.findChildren(CommandSet) for command in each.commands]


def repeated(items):
    return [item for item, times in Counter(items).items() if times > 1]


def shared_mnemonics(menu, title):
    if hasattr(menu, "aboutToShow"):
        menu.aboutToShow.emit()
    letters = [re.search("&(.)", action.text().replace("&&", "")) for action in menu.actions()]
    yield from ((title, letter) for letter in repeated(found[1].lower() for found in letters if found))
    for action in menu.actions():
        if action.menu():
            yield from shared_mnemonics(action.menu(), action.text())


@pytest.fixture
def menus_only(runner):
    """A window that is never shown builds no tab."""
    window = MainWindow(runner, MAKERS)
    yield User(None, window)
    window.deleteLater()


def test_no_two_commands_share_a_shortcut(menus_only):
    for platform in ("linux", "win32", "darwin"):
        keys = [QKeySequence(each) for command in commands(menus_only) for each in command.keys_on(platform)]
        written = [each.toString() for each in keys]
        assert all(written) and repeated(written) == [], platform


def test_no_command_has_a_key_that_text_fields_keep_for_editing_under_x11(menus_only):
    kept = {"Ctrl+D", "Ctrl+E", "Ctrl+K", "Ctrl+U"}
    assert not kept & {keys for command in commands(menus_only) for keys in command.keys_on("linux")}


def test_no_two_items_of_a_menu_share_a_mnemonic(menus_only):
    assert [each.text for each in commands(menus_only) if "&" not in each.text] == []
    assert list(shared_mnemonics(menus_only.window.menuBar(), "The menu bar")) == []


def test_only_quit_and_about_move_to_the_application_menu_of_macos(menus_only):
    actions = [
        action for each in menus_only.window.findChildren(CommandSet) for action in each.actions.values()
    ]
    roles = {action.text(): action.menuRole() for action in actions if not action.menu()}
    assert {text: role for text, role in roles.items() if role != QAction.MenuRole.NoRole} == {
        "&Quit": QAction.MenuRole.QuitRole,
        "&About Oddsmith": QAction.MenuRole.AboutRole,
    }


def test_the_manual_lists_every_shortcut(menus_only):
    page = (Path(__file__).parents[2] / "docs" / "window.md").read_text(encoding="utf-8")
    assert [
        keys for command in commands(menus_only) for keys in command.keys if f"`{keys}`" not in page
    ] == []


def test_keys_go_between_tabs_and_views(whole_program):
    user = whole_program
    for keys, title in [
        ("Ctrl+2", "Deck"),
        ("Ctrl+Tab", "Distributions"),
        ("Ctrl+4", "Gambling EV"),
        ("Ctrl+Shift+Tab", "Distributions"),
        ("Ctrl+1", "Dice"),
        ("Ctrl+3", "Distributions"),
    ]:
        user.press(keys)
        assert user.tab.title == title
    user.press("Ctrl+1")
    for keys, view in [("Ctrl+PgDown", "events"), ("Ctrl+PgUp", "rolls"), ("Ctrl+PgUp", "find")]:
        user.press(keys)
        assert (user.tab.title, user.tab.sheet.view) == ("Dice", view)


def test_full_screen_comes_and_goes(whole_program):
    window = whole_program.window
    window.showMaximized()
    whole_program.press("F11")
    assert window.isFullScreen()
    from_menu_bar(whole_program, "View", "Full Screen")
    assert window.isMaximized() and not window.isFullScreen()


@pytest.mark.parametrize("name", ["Roll text", "Roll name"])
def test_the_edit_menu_acts_on_the_focused_field(whole_program, name):
    user, field = whole_program, name.removeprefix("Roll ")
    user.type(user.find(name, 0), "d8")
    from_menu_bar(user, "Edit", "Select All")
    from_menu_bar(user, "Edit", "Cut")
    assert (QApplication.clipboard().text(), getattr(user.tab.sheet.rolls.cards[0], field)) == ("d8", "")
    user.type(user.find(name, 1), "3", replace=True)
    from_menu_bar(user, "Edit", "Paste")
    assert getattr(user.tab.sheet.rolls.cards[1], field) == "3d8"


def test_copy_takes_a_table_from_the_menu_and_from_its_keys(whole_program):
    user = whole_program
    for copy in (lambda: user.press("Ctrl+C"), lambda: from_menu_bar(user, "Edit", "Copy")):
        QApplication.clipboard().clear()
        user.reach("Table").setFocus()
        from_menu_bar(user, "Edit", "Select All")
        copy()
        assert "1/36" in QApplication.clipboard().text()


def test_the_edit_menu_works_by_keyboard_and_greys_what_would_do_nothing(whole_program):
    user = whole_program
    user.type(user.find("Roll name", 0), "Axe")
    QApplication.clipboard().setText("s")
    user.press("Alt+E")
    menu = QApplication.activePopupWidget()
    enabled = {action.text(): action.isEnabled() for action in menu.actions()}
    assert (enabled["Cu&t"], enabled["&Copy"], enabled["&Paste"]) == (False, False, True)
    user.qtbot.keyClick(menu, "p")
    assert user.tab.sheet.rolls.cards[0].name == "Axes"
