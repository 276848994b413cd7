"""Fixtures that show a real window, answered by real workers."""

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from gui import theme
from gui.folders import HOME_VARIABLE, place_settings
from gui.runner import Runner
from gui.tabs.makers import MAKERS
from gui.window import MainWindow
from tests.gui.driving import User


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Holds the settings, log and autosaves of one test, and of any program that it starts."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv(HOME_VARIABLE, str(folder))
    place_settings()
    return folder


@pytest.fixture(scope="session")
def runner(qapp, tmp_path_factory):
    """Shared by all tests, because starting a worker costs more than most tests do."""
    place_settings(tmp_path_factory.mktemp("settings"))
    theme.apply(qapp, theme.LIGHT)
    runner = Runner()
    yield runner
    runner.close()


@pytest.fixture
def open_tabs(qtbot, runner):
    """`user = open_tabs(DiceTab)` shows a window with those tabs and waits for the first answer."""
    windows = []

    def open_window(*tab_classes):
        window = MainWindow(runner, {kind.sheet_name: kind for kind in tab_classes} or MAKERS)
        windows.append(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        user = User(qtbot, window)
        user.wait()
        return user

    yield open_window
    runner.forget()
    for window in windows:
        window.files.autosaver.stop()
        # Closing would ask whether to save.
        window.hide()
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def whole_program(open_tabs):
    """A user in front of all four tabs."""
    return open_tabs()
