"""Answering the dialogs that an action opens."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QListView, QMessageBox

Choice = QMessageBox.StandardButton


def through_dialogs(user, action, *responses):
    """Give each dialog its response: a path to type, or a button or its words. Returns what they said."""
    waiting, said = list(responses), []

    def respond():
        dialog = QApplication.activeModalWidget()
        if not isinstance(dialog, QDialog):
            return
        said.append(dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle())
        if not waiting:
            dialog.reject()
        elif isinstance(dialog, QFileDialog):
            # A suggested file that exists is selected, and would count for more than the typed name.
            dialog.findChild(QListView, "listView").clearSelection()
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(waiting.pop(0)))
            # It may ask whether to replace the file, and a timer does not fire inside its own call.
            (inner := QTimer(interval=10)).timeout.connect(respond)
            inner.start()
            dialog.accept()
            inner.stop()
        else:
            _button(dialog, waiting.pop(0)).click()

    timer = QTimer(interval=10)
    timer.timeout.connect(respond)
    timer.start()
    user.press(action) if isinstance(action, str) else action()
    timer.stop()
    user.reactivate()
    assert len(said) == len(responses), said
    return said


def _button(box, wanted):
    if isinstance(wanted, str):
        return next(button for button in box.buttons() if button.text().replace("&", "") == wanted)
    return box.button(wanted)
