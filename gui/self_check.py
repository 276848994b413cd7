"""`oddsmith --self-check`: shows that an installed or packaged program has all its parts."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QApplication

from gui.tabs.base import Tab
from gui.window import MainWindow

_SECONDS = 60


def check_window(window: MainWindow) -> int:
    """Print each tab's headline, and return the exit status."""
    status = 0
    for tab in map(window.desk.show_tab, window.desk.sheet_names):
        if fault := _fault(tab):
            print(f"{tab.title}: FAILED: {fault}")
            status = 1
        else:
            print(f"{tab.title}: {tab.results.answer.headline.text()}")
    return status


def _fault(tab: Tab[Any]) -> str:
    if not _comes_true(lambda: tab.is_current):
        return "no answer came."
    if tab.failure:
        return tab.failure.message
    working = tab.results.working
    tab.results.details.setCurrentWidget(working)
    _comes_true(lambda: not tab.runner.typesetting.is_busy)
    if any(view.step.latex and not view.formula.svg for view in working.step_views.rows):
        return "the working was not typeset."
    return ""


def _comes_true(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + _SECONDS
    while not condition() and time.monotonic() < deadline:
        QApplication.processEvents()
        time.sleep(0.005)
    return condition()
