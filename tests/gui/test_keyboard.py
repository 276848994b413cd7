import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QSignalSpy
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QTableView, QTextBrowser

from gui.tabs.base import TITLES
from tests.gui.touring import controls, subjects, unfold, views

_SAY_NOTHING = {"", "More", "Remove", "Parameter", "Parameter slider", "slider"}


def spoken_name(control):
    """A drop-down list's name is its chosen option on some systems, so it says what it is for elsewhere."""
    part = QAccessible.Text.Description if isinstance(control, QComboBox) else QAccessible.Text.Name
    return QAccessible.queryAccessibleInterface(control).text(part).strip()


def described(control):
    return f"{type(control).__name__} {spoken_name(control)!r} in {type(control.parent()).__name__}"


def unnamed(within):
    names = {control: spoken_name(control) for control in controls(within)}
    return [
        described(control)
        for control, name in names.items()
        if name in _SAY_NOTHING or not any(map(str.isalnum, name))
    ]


def round_trip(user, keys="Tab", start=None):
    """The stops from the row of tabs, or another start, back to it."""
    start, stops = start or user.window.desk.tabBar(), []
    start.setFocus()
    while start not in stops:
        before = QApplication.focusWidget()
        # In a page of the manual, Tab goes from link to link before it leaves.
        for _ in range(before.toHtml().count("href=") + 1 if isinstance(before, QTextBrowser) else 1):
            if QApplication.focusWidget() is before:
                user.press(keys)
        stop = QApplication.focusWidget()
        assert stop not in stops, f"The focus is trapped at {described(stop)}"
        assert not stop.visibleRegion().isEmpty(), f"{described(stop)} has the focus out of sight"
        stops.append(stop)
    return stops


def shows_focus(control):
    control.clearFocus()
    without = control.grab().toImage()
    control.setFocus(Qt.FocusReason.TabFocusReason)
    return control.grab().toImage() != without


def faults(user, looks_seen, dialog=None):
    within = dialog or user.window.desk
    stops = round_trip(user, start=dialog and dialog.focusWidget())
    groups = {stop.group() for stop in stops if isinstance(stop, QAbstractButton)} - {None}
    by_arrows = [button for group in groups for button in group.buttons()]
    found = [f"Unnamed: {each}" for each in unnamed(within)]
    found += [f"Not reached: {described(each)}" for each in controls(within) if each not in stops + by_arrows]
    for stop in stops:
        look = (type(stop), stop.property("look"), isinstance(stop, QAbstractButton) and stop.isChecked())
        if look not in looks_seen and not shows_focus(stop):
            found.append(f"No sign of focus: {described(stop)}")
        looks_seen.add(look)
    return found


@pytest.mark.parametrize("title", TITLES.values())
def test_every_control_is_named_and_reached_and_shows_its_focus(whole_program, title):
    user, looks_seen = whole_program, set()
    user.go_to(title)
    for view in views(user):
        assert faults(user, looks_seen) == [], view
        for subject in subjects(user):
            assert unnamed(user.window.desk) == [], (view, subject)


def test_so_are_the_controls_that_only_some_inputs_bring(whole_program):
    user, looks_seen = whole_program, set()
    for page in ("Working", "Simulate"):
        user.go_to(page)
        assert faults(user, looks_seen) == [], page
    user.choose(user.find("Kind of die", 0), "Loaded or custom…")
    user.click(user.find("More", 1))
    user.wait()
    assert faults(user, looks_seen) == []
    user.go_to("Deck")
    user.click("Tags and zones")
    user.wait()
    unfold(user)
    assert any(
        isinstance(each, QTableView) and user.tab.open_view.isAncestorOf(each)
        for each in controls(user.window.desk)
    )
    assert faults(user, looks_seen) == []


@pytest.mark.parametrize("keys", ["Ctrl+B", "F1", "Ctrl+Shift+V"], ids=["gallery", "help", "deck list"])
def test_so_are_those_of_each_dialog_and_escape_closes_it(whole_program, keys):
    user = whole_program
    QApplication.clipboard().setText("#main\n1001\n1001\n1002\n#extra\n1003\n!side\n1004")
    user.press(keys)
    user.qtbot.waitUntil(lambda: QApplication.activeWindow() not in (None, user.window))
    assert faults(user, set(), QApplication.activeWindow()) == []
    closed = QSignalSpy(QApplication.activeWindow().windowHandle().visibleChanged)
    user.press("Esc")
    assert closed.count() == 1


def test_shift_tab_goes_the_same_way_backwards(whole_program):
    forwards = round_trip(whole_program)
    assert round_trip(whole_program, "Shift+Tab")[:-1] == forwards[-2::-1]


def test_tab_stops_at_the_chosen_option_and_arrows_choose_another(whole_program):
    user = whole_program
    user.press("Ctrl+PgDown")
    assert round_trip(user)[0].text() == "Events"
    user.press("Tab")
    user.press("Left")
    assert user.tab.sheet.view == "rolls"


def test_f6_goes_from_pane_to_pane(whole_program):
    user, results = whole_program, whole_program.results
    user.window.desk.tabBar().setFocus()
    for pane in (
        user.tab.inputs_scroll,
        results.answer,
        results.plot,
        results.details,
        user.tab.inputs_scroll,
    ):
        user.press("F6")
        assert pane.isAncestorOf(QApplication.focusWidget())
