"""`oddsmith --self-check`: shows that an installed or packaged program has all its parts."""

from __future__ import annotations

import io
import pkgutil
import sys
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageWriter, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

import gui
import resources
from gui import theme
from gui.help.manual import INDEX
from gui.tabs.base import Tab
from gui.window import MainWindow

_SECONDS = 60


def check_window(window: MainWindow) -> int:
    """Print what is missing, then each tab's headline, and return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    print(f"Platform: {QApplication.platformName()}")
    status = 0
    for part, fault in _faults_of_parts(window).items():
        if fault:
            print(f"{part}: FAILED: {fault}")
            status = 1
    for tab in map(window.desk.show_tab, window.desk.sheet_names):
        if fault := _fault(tab):
            print(f"{tab.title}: FAILED: {fault}")
            status = 1
        else:
            print(f"{tab.title}: {tab.results.answer.headline.text()}")
    return status


def _faults_of_parts(window: MainWindow) -> dict[str, str]:
    """Of what is loaded only when it is first used."""
    picture = QBuffer()
    return {
        "Modules": _import_fault(),
        "Manual": "" if (resources.manual_folder() / INDEX).is_file() else "its pages are missing.",
        "Icons": "SVG cannot be drawn." if theme.icon("oddsmith").pixmap(32).isNull() else "",
        "PNG": ""
        if QImageWriter(picture, b"png").write(window.grab().toImage())
        else "it cannot be written.",
        "PDF": "" if b"/FontFile" in _pdf_with_text() else "no font could be put in it.",
    }


def _import_fault() -> str:
    try:
        for module in pkgutil.walk_packages(gui.__path__, "gui."):
            import_module(module.name)
    except ImportError as error:
        return f"{error}."
    return ""


def _pdf_with_text() -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    with QPainter(writer) as painter:
        painter.drawText(0, 500, "Oddsmith")
    return bytes(buffer.data().data())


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
