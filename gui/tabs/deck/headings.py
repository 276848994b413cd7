"""The captions over rows of controls."""

from __future__ import annotations

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from gui import theme
from gui.widgets.choices import RemoveButton
from gui.widgets.labels import Hint, plain_tip
from gui.widgets.layouts import row


def headings(first: str, columns: Iterable[tuple[str, int, str]]) -> QWidget:
    """For rows that end in a remove button. Each column after the first has a name, a width and a tip."""
    holder = QWidget()
    line = row(Hint(first, wrap=False), on=holder, gap=theme.TIGHT)
    for name, width, meaning in columns:
        heading = Hint(name, wrap=False)
        heading.setFixedWidth(width)
        heading.setToolTip(plain_tip(meaning))
        line.addWidget(heading)
    line.addSpacing(RemoveButton().width() + theme.TIGHT)
    return holder
