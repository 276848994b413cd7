"""Goes through every view of a tab, with its folds open."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTableView,
    QWidget,
)

from gui.widgets.choices import Segmented
from gui.widgets.containers import Fold

_CONTROLS = QAbstractButton | QAbstractSpinBox | QComboBox | QLineEdit | QPlainTextEdit | QSlider | QTableView


def views(user):
    """Opens each in turn, and yields its name."""
    for view in user.tab.view_types:
        user.choose(user.find("View", 0), view.title)
        user.wait()
        unfold(user)
        yield view.title


def subjects(user):
    """Within the open view, each option of each row of choices among the inputs."""
    inputs = user.tab.open_view
    for choice in inputs.findChildren(Segmented):
        if choice.isVisible() and choice.isEnabled():
            before = choice.buttons.get(choice.value())
            for button in choice.buttons.values():
                if button is not before and button.isVisible() and button.isEnabled():
                    user.click(button)
                    unfold(user)
                    yield button.text()
            if before and before.isVisible():
                user.click(before)


def unfold(user):
    QApplication.processEvents()
    while folds := [
        f for f in user.tab.findChildren(Fold) if f.isVisible() and f.isEnabled() and not f.value()
    ]:
        user.click(folds[0])
    QApplication.processEvents()


def controls(within):
    """What can be clicked or typed in, but not the parts inside one, such as a spin box's text."""
    return [
        widget
        for widget in within.findChildren(QWidget)
        if widget.isVisible()
        and widget.isEnabled()
        and (widget.focusPolicy() & Qt.FocusPolicy.TabFocus or isinstance(widget, _CONTROLS))
        and not widget.focusProxy()
    ]
