"""The order in which the Tab key visits controls.

Qt goes by the order of creation, which puts a row that was added later after everything else.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QButtonGroup,
    QLayout,
    QScrollArea,
    QSplitter,
    QTabWidget,
    QWidget,
)


def follow_the_screen(holder: QWidget | None) -> None:
    """Make ready for one press of Tab or Shift+Tab, among the controls that can now be seen.

    Qt's chain is a ring that also holds containers, which pass the focus back to a child. So the ends of
    the order are joined only by linking the focused control to its two neighbours.
    """
    stops, focused = list(_stops(holder)), QApplication.focusWidget()
    if focused in stops and len(stops) > 2:
        at = stops.index(focused)
        stops = [stops[at - 1], focused, stops[(at + 1) % len(stops)]]
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)


def next_pane(panes: Sequence[QWidget]) -> None:
    """Move the focus to the first control of the next of these that has any."""
    focused = QApplication.focusWidget()
    here = next((at for at, pane in enumerate(panes) if focused and pane.isAncestorOf(focused)), -1)
    for pane in (*panes[here + 1 :], *panes[: here + 1]):
        if pane.isVisible() and (first := next(_stops(pane), None)):
            first.setFocus(Qt.FocusReason.TabFocusReason)
            _reveal(first)
            return


def _reveal(control: QWidget) -> None:
    """Scroll to it."""
    holder = control.parentWidget()
    while holder:
        if isinstance(holder, QScrollArea):
            holder.ensureWidgetVisible(control)
        holder = holder.parentWidget()


def _stops(widget: QWidget | None) -> Iterator[QWidget]:
    if widget is None or widget.isHidden() or not widget.isEnabled():
        return
    inside: list[QWidget | None] = []
    if isinstance(widget, QTabWidget):
        inside = [widget.tabBar(), widget.cornerWidget(), widget.currentWidget()]
    elif isinstance(widget, QSplitter):
        inside = [part for at in range(widget.count()) for part in (widget.handle(at), widget.widget(at))]
    elif isinstance(widget, QScrollArea):
        inside = [widget.widget()]
    elif isinstance(widget, QAbstractButton) and (group := widget.group()) and group.exclusive():
        if widget is _entry_to(group):
            # Qt leaves this only to the button that last had the focus, which may now be hidden.
            widget.setFocusPolicy(Qt.FocusPolicy(widget.focusPolicy() | Qt.FocusPolicy.TabFocus))
            yield widget
    elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    elif layout := widget.layout():
        inside = list(_laid_out(layout))
    for each in inside:
        yield from _stops(each)


def _entry_to(group: QButtonGroup) -> QAbstractButton:
    """Tab stops once in a row of choices, and the arrow keys move along it."""
    return max(
        group.buttons(),
        key=lambda each: (each.isEnabled() and not each.isHidden(), each.hasFocus(), each.isChecked()),
    )


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if widget := item.widget():
            yield widget
        elif inner := item.layout():
            yield from _laid_out(inner)
