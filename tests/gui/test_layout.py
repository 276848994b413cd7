import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QGuiApplication

from gui import layout, recent, settings
from gui.application import _show_to_fit
from gui.tabs.makers import MAKERS
from gui.window import MainWindow
from tests.gui.menus import from_menu_bar

ACROSS, DOWN = "Divider between the inputs and the results", "Divider between the plot and the details"
FROZEN = Path(__file__).parent / "samples" / "settings-1.ini"


@pytest.fixture
def big_screen(monkeypatch):
    """The offscreen platform's screen is smaller than the window."""
    monkeypatch.setattr(layout, "_below_title_bar", lambda _screen: QRect(0, 48, 1920, 1032))


def settings_file():
    path = Path(settings.store().fileName())
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def press_on(user, name, keys, times):
    user.reach(name).setFocus()
    for _ in range(times):
        user.press(keys)


def plot_percent(user):
    above, below = user.find(DOWN).splitter().sizes()
    return 100 * above / (above + below)


def page(user):
    return user.results.details.tabText(user.results.details.currentIndex())


def test_the_next_window_is_as_the_last_was_left(open_tabs, big_screen):
    user = open_tabs()
    user.window.setGeometry(30, 60, 1200, 800)
    user.go_to("Gambling EV")
    user.wait()
    width, percent = user.tab.inputs_scroll.width(), plot_percent(user)
    press_on(user, ACROSS, "Right", 2)
    press_on(user, DOWN, "Up", 2)
    assert plot_percent(user) < percent - 5
    percent = plot_percent(user)
    user.go_to("Simulate")
    user.window.close()
    user = open_tabs()
    assert user.window.geometry() == QRect(30, 60, 1200, 800)
    assert (user.tab.title, page(user), user.tab.inputs_scroll.width()) == (
        "Gambling EV",
        "Simulate",
        width + 48,
    )
    assert plot_percent(user) == pytest.approx(percent, abs=1)
    assert list(user.window.desk.built_tabs) == ["gambling"]


def test_the_settings_of_the_first_release_are_read_and_written_alike(open_tabs, big_screen):
    shutil.copy(FROZEN, settings_file())
    user = open_tabs()
    assert (settings.theme(), settings.card_database()) == ("dark", Path("/cards/cards.cdb"))
    assert recent.paths() == [Path("/odds/b.odds"), Path("/odds/a.odds")]
    assert user.window.geometry() == QRect(40, 70, 1100, 600)
    assert (user.tab.title, page(user)) == ("Deck", "Summary")
    assert user.tab.inputs_scroll.width() == 380
    assert plot_percent(user) == pytest.approx(50, abs=1)
    assert len(user.headline()[0].strip("%").replace(".", "")) == 6
    press_on(user, ACROSS, "Right", 1)
    user.press("Left")
    user.window.close()
    settings.store().sync()
    assert settings_file().read_text().split() == FROZEN.read_text().split()


def test_reset_layout_gives_that_of_a_first_start(open_tabs, big_screen):
    user = open_tabs()
    user.go_to("Deck")
    user.wait()
    first = (user.tab.inputs_scroll.width(), pytest.approx(plot_percent(user), abs=1), "Table")
    shutil.copy(FROZEN, settings_file())
    user = open_tabs()
    from_menu_bar(user, "View", "Reset Layout")
    user.wait()
    assert user.window.size() == QSize(1280, 720)
    assert (user.tab.inputs_scroll.width(), plot_percent(user), page(user)) == first
    assert settings.digits() == 6 and not settings.text("layout/deck/inputs_width")


@pytest.mark.parametrize(
    "content",
    [
        bytes(range(256)) * 4,
        b"[layout]\nx=1e9\ny=\nwidth=-5\nheight=a, b\ntab=chess\nmaximised=@Size(1 2)\n"
        b"dice\\inputs_width=99999999999999999999\ndice\\plot_percent=0\ndice\\details=@ByteArray(x)\n"
        b"[view]\ndigits=5000\ntheme=@Variant(\\0\\0\\0\\x1\\x1)\n[future]\nkey=1\n",
    ],
    ids=["noise", "foreign"],
)
def test_damaged_settings_are_ignored(open_tabs, content):
    settings_file().write_bytes(content)
    user = open_tabs()
    assert (user.window.size(), user.tab.title, page(user)) == (QSize(1280, 720), "Dice", "Table")
    assert (settings.theme(), user.headline()[0]) == ("system", "58.33%")


@pytest.mark.parametrize("maximised", [False, True])
def test_a_window_from_a_screen_that_has_gone_comes_back_in_sight(runner, maximised):
    settings_file().write_text(
        f"[layout]\nx=5000\ny=-3000\nwidth=3000\nheight=2000\nmaximised={str(maximised).lower()}\n"
    )
    window = MainWindow(runner, MAKERS)
    assert QGuiApplication.primaryScreen().availableGeometry().contains(window.geometry())
    _show_to_fit(window)
    assert window.isMaximized() == maximised
    runner.forget()
    window.hide()
    window.deleteLater()
