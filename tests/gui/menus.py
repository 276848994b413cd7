"""Choosing from menus with the mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


def pick(user, menu, *path):
    """Click down through a menu that is open."""
    for words in path:
        user.qtbot.waitUntil(menu.isVisible)
        items = {action.text().replace("&", ""): action for action in menu.actions()}
        assert words in items, f"{words!r} is not among {list(items)}"
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(items[words]).center())
        menu = items[words].menu()
    user.reactivate()


def from_menu_bar(user, title, *path):
    """Such as `from_menu_bar(user, "File", "Save")`."""
    bar = user.window.menuBar()
    action = next(each for each in bar.actions() if each.text().replace("&", "") == title)
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.actionGeometry(action).center())
    pick(user, action.menu(), *path)
