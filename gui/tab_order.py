"""The order in which the Tab key visits controls.

Qt goes by the order of creation, which puts a row that was added later after everything else.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLayout, QScrollArea, QSplitter, QTabWidget, QWidget


def follow_the_screen(holder: QWidget | None) -> None:
    """Chain the controls that can now be seen in the order of their layouts."""
    for first, second in pairwise(list(_stops(holder))):
        QWidget.setTabOrder(first, second)


def next_pane(panes: Sequence[QWidget]) -> None:
    """Move the focus to the first control of the next of these that has any."""
    focused = QApplication.focusWidget()
    here = next((at for at, pane in enumerate(panes) if focused and pane.isAncestorOf(focused)), -1)
    for pane in (*panes[here + 1 :], *panes[: here + 1]):
        if first := next((stop for stop in _stops(pane) if stop.isEnabled() and stop.isVisible()), None):
            first.setFocus(Qt.FocusReason.TabFocusReason)
            reveal(first)
            return


def reveal(control: QWidget) -> None:
    """Scroll to it."""
    holder = control.parentWidget()
    while holder:
        if isinstance(holder, QScrollArea):
            holder.ensureWidgetVisible(control)
        holder = holder.parentWidget()


def _stops(widget: QWidget | None) -> Iterator[QWidget]:
    if widget is None or widget.isHidden():
        return
    inside: list[QWidget | None] = []
    if isinstance(widget, QTabWidget):
        inside = [widget.tabBar(), widget.cornerWidget(), widget.currentWidget()]
    elif isinstance(widget, QSplitter):
        inside = [part for at in range(widget.count()) for part in (widget.handle(at), widget.widget(at))]
    elif isinstance(widget, QScrollArea):
        inside = [widget.widget()]
    elif widget.focusPolicy() != Qt.FocusPolicy.NoFocus:
        yield widget
    elif layout := widget.layout():
        inside = list(_laid_out(layout))
    for each in inside:
        yield from _stops(each)


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if widget := item.widget():
            yield widget
        elif inner := item.layout():
            yield from _laid_out(inner)
