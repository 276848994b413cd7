"""A user who acts at random, from a seed."""

import random
from collections import deque

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QWidget,
)

from gui.tabs.base import TITLES

NUMBERS = ("1", "2", "3", "4", "5", "6", "8", "10", "12", "20", "40", "0.5", "1/3", "25%", "0,5")
AWKWARD = ("", " ", "0", "-1", "1e400", "1/0", "1,000", "99999999", "<b>", "=1+1", '"', "é٣", "(", "\n")
FORMULAS = ("2d6", "4d6kh3", "d20 + 5", "d6!", "P(d8 > 2)", "output 3d6", '"Key card" >= 2', "normal(0, 1)")
KEYS = ("Up", "Down", "Left", "Right", "Backspace", "Delete", "Tab", "Space", "Return", "End")


class Monkey:
    def __init__(self, user, seed):
        self.user, self.chance = user, random.Random(seed)
        self.lately = deque(maxlen=30)
        self._weights = {
            self.type: 30,
            self.click: 22,
            self.choose: 10,
            self.nudge: 6,
            self.pick_a_cell: 3,
            self.undo: 12,
            self.redo: 4,
            self.switch_tab: 4,
            self.switch_view: 6,
            self.switch_details: 2,
            self.cancel: 1,
        }

    def hurry(self, actions):
        """Act while the first answer is on its way. It is held back, so that a seed always does the same."""
        polls = self.user.window.runner.findChildren(QTimer)
        try:
            for count in range(actions):
                for poll in polls:
                    if count == 1:
                        poll.blockSignals(False)
                        poll.timeout.emit()
                    poll.blockSignals(True)
                self._act()
        finally:
            for poll in polls:
                poll.blockSignals(False)

    def _act(self):
        (action,) = self.chance.choices(list(self._weights), list(self._weights.values()))
        closer = QTimer(interval=5)
        closer.timeout.connect(_close_dialog)
        closer.start()
        self.lately.append((self.user.tab.title, self.user.tab.sheet.view, action.__name__))
        action()
        QApplication.processEvents()
        closer.stop()
        while _close_dialog():
            pass
        # A test has no event loop of its own to do this.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not self.user.window.isActiveWindow():
            self.user.reactivate()

    def type(self):
        if field := self._any(QLineEdit, QPlainTextEdit):
            texts = self.chance.choices((NUMBERS, AWKWARD, FORMULAS), (6, 2, 1))[0]
            is_formula = isinstance(field, QPlainTextEdit) and self.chance.random() < 0.6
            text = self.chance.choice(FORMULAS if is_formula else texts)
            self.lately.append(text)
            field.setFocus()
            if self.chance.random() < 0.85:
                field.selectAll()
            QApplication.clipboard().setText(text)
            self.user.press("Ctrl+V" if text else "Delete")

    def click(self):
        if button := self._any(QAbstractButton):
            spot = QPoint(min(8, button.width() // 2), button.height() // 2)
            QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=spot)

    def choose(self):
        if combo := self._any(QComboBox):
            for _ in range(self.chance.randint(1, 4)):
                QTest.keyClick(combo, self.chance.choice((Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Up)))

    def nudge(self):
        if control := self._any(QSlider, QAbstractSpinBox, QPlainTextEdit, QAbstractItemView):
            control.setFocus()
            self.lately.append(keys := self.chance.choice(KEYS))
            self.user.press(keys)

    def pick_a_cell(self):
        if view := self._any(QAbstractItemView):
            room = view.viewport().rect()
            spot = QPoint(self.chance.randint(0, room.width()), self.chance.randint(0, room.height()))
            QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=spot)

    def undo(self):
        for _ in range(self.chance.randint(1, 3)):
            self.user.press("Ctrl+Z")

    def redo(self):
        self.user.press("Ctrl+Shift+Z")

    def switch_tab(self):
        self.user.go_to(self.chance.choice(list(TITLES.values())))

    def switch_view(self):
        title = self.chance.choice(self.user.tab.view_types).title
        self.user.choose("View", title)

    def switch_details(self):
        details = self.user.results.details
        details.setCurrentIndex(self.chance.randrange(details.count()))

    def cancel(self):
        self.user.press("Esc")

    def _any(self, *kinds):
        found = [
            widget
            for widget in self.user.tab.findChildren(QWidget)
            if isinstance(widget, kinds) and widget.isVisible() and widget.isEnabled()
        ]
        if not found:
            return None
        widget = self.chance.choice(found)
        self.lately.append(widget.accessibleName() or getattr(widget, "text", str)())
        return widget


def _close_dialog():
    dialog = QApplication.activePopupWidget() or QApplication.activeModalWidget()
    return dialog is not None and dialog.close()
