"""Controls to click. Options map the value that is stored to the words that are shown."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from gui import theme
from gui.widgets.labels import plain_tip, set_look
from gui.widgets.layouts import row

Options = Mapping[str, str] | Iterable[str]
"""Plain strings are both value and words."""


def _by_value(options: Options) -> dict[str, str]:
    return dict(options) if isinstance(options, Mapping) else {option: option for option in options}


def _without_mnemonics(text: str) -> str:
    return text.replace("&", "&&")


class Segmented(QWidget):
    """A few options side by side, one of them chosen."""

    edited = Signal(str)

    def __init__(self, name: str, options: Options) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._group = QButtonGroup(self)
        self.buttons: dict[str, QPushButton] = {}
        words = _by_value(options)
        for index, (value, text) in enumerate(words.items()):
            button = self.buttons[value] = QPushButton(_without_mnemonics(text))
            button.setAccessibleDescription(name)
            button.setCheckable(True)
            button.setChecked(index == 0)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            set_look(button, "first" if index == 0 else "last" if index == len(words) - 1 else "middle")
            self._group.addButton(button, index)
        row(*self.buttons.values(), on=self, gap=0)
        self._group.idClicked.connect(self._on_clicked)

    def value(self) -> str:
        return next((value for value, button in self.buttons.items() if button.isChecked()), "")

    def show_value(self, value: str) -> None:
        """A value that is not an option leaves none chosen."""
        self._group.setExclusive(False)
        for option, button in self.buttons.items():
            button.setChecked(option == value)
        self._group.setExclusive(True)

    def _on_clicked(self) -> None:
        self.edited.emit(self.value())


class Combo(QComboBox):
    """A drop-down list."""

    edited = Signal(str)

    def __init__(self, name: str, options: Options = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaxVisibleItems(20)
        self._options: list[tuple[str, str]] = []
        self.show_options(options)
        self.activated.connect(self._on_activated)

    def setAccessibleName(self, name: str) -> None:
        super().setAccessibleName(name)
        # On Linux and macOS, Qt tells a screen reader the chosen option in place of the name.
        self.setAccessibleDescription(name)

    def value(self) -> str:
        return str(self.currentData() or "")

    def show_value(self, value: str) -> None:
        """A value that is not an option leaves the box blank."""
        self.setCurrentIndex(self.findData(value))

    def show_options(self, options: Options) -> None:
        if (listed := list(_by_value(options).items())) != self._options:
            chosen, self._options = self.value(), listed
            self.clear()
            for value, text in listed:
                self.addItem(text, value)
            self.setCurrentIndex(max(0, self.findData(chosen)))

    def minimumSizeHint(self) -> QSize:
        # A long option must not widen the whole panel.
        return super().minimumSizeHint().boundedTo(QSize(90, 1_000))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def _on_activated(self) -> None:
        self.edited.emit(self.value())


class Check(QCheckBox):
    edited = Signal(bool)

    def __init__(self, text: str) -> None:
        super().__init__(_without_mnemonics(text))
        self.setAccessibleName(text)
        self.clicked.connect(self._on_clicked)

    def value(self) -> bool:
        return self.isChecked()

    def show_value(self, value: bool) -> None:
        self.setChecked(value)

    def _on_clicked(self) -> None:
        self.edited.emit(self.isChecked())


class Button(QPushButton):
    """As wide as its words."""

    def __init__(self, text: str, on_click: Callable[[], object] | None = None) -> None:
        super().__init__(_without_mnemonics(text))
        self.setAccessibleName(text)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        if on_click:
            self.clicked.connect(lambda: on_click())


class RemoveButton(QToolButton):
    def __init__(self, name: str = "Remove") -> None:
        super().__init__()
        self.setText("Remove")
        self.setIcon(theme.icon("remove"))
        self.setIconSize(QSize(12, 12))
        self.setFixedSize(22, 22)
        self.setAccessibleName(name)
        self.setToolTip(plain_tip(name))
