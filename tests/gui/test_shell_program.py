"""The whole program."""

import subprocess
import sys

import pytest
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QSlider, QWidget

from engine.workbook import Workbook, file
from engine.workbook.bet import BetInputs, Wager
from engine.workbook.gambling import GamblingSheet
from gui import settings
from gui.application import first_window
from gui.tabs.base import TITLES
from tests.gui.driving import PATIENCE


def test_the_command_opens_a_file_and_answers_on_every_tab(tmp_path):
    # The opening game pays back 2 on average.
    file.save(
        Workbook(gambling=GamblingSheet(bet=BetInputs((Wager("1236"),)))), path := tmp_path / "bet.odds"
    )
    command = [sys.executable, "-m", "gui.launch", str(path), "--self-check"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "1234" in done.stdout.splitlines()[-1].replace(",", "")


def test_the_window_loads_none_of_the_heavy_libraries():
    code = "import sys, gui.application; print(*{'flint', 'scipy', 'ziamath'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""


def test_every_tab_fits_a_small_screen_and_names_its_fields(whole_program):
    user = whole_program
    for title in TITLES.values():
        user.go_to(title)
        tab = user.tab
        user.answer()
        assert (user.window.width(), user.window.height()) == (1280, 720)
        assert tab.inputs_scroll.horizontalScrollBar().maximum() == 0
        for widget in tab.findChildren(QWidget):
            is_field = isinstance(widget, QLineEdit | QPlainTextEdit | QAbstractSpinBox | QComboBox | QSlider)
            if is_field and not isinstance(widget.parent(), QAbstractSpinBox | QComboBox):
                assert widget.accessibleName(), widget


def test_pyqtgraph_loads_only_what_is_used():
    code = """
import sys, gui.widgets.plot
import pytest
from PySide6 import QtWidgets
from pyqtgraph.Qt import QtWidgets as mirror
assert "QWizard" not in vars(mirror) and "QWizard" in dir(QtWidgets)
assert mirror.QWizard is QtWidgets.QWizard
assert "pyqtgraph.parametertree" not in sys.modules
from pyqtgraph.widgets.ColorMapWidget import ColorMapWidget
assert "pyqtgraph.parametertree" in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("name", TITLES)
def test_the_tab_that_opens_first_ends_up_like_any_other(whole_program, qapp, qtbot, runner, name):
    def places(window):
        qtbot.wait(50)
        return [each.geometry() for each in window.tab.findChildren(QWidget) if each.isVisible()]

    whole_program.go_to(TITLES[name])
    answer, expected = whole_program.answer(), places(whole_program.window)
    settings.store().setValue("layout/tab", name)
    window = first_window(qapp, runner)
    try:
        window.show()
        qtbot.waitUntil(lambda: window.tab.is_current, timeout=PATIENCE)
        assert (window.tab.answer, places(window)) == (answer, expected)
    finally:
        window.hide()
        window.deleteLater()
