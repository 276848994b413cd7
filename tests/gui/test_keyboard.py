import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QTableView

from gui.tabs.base import TITLES
from tests.gui.touring import controls, subjects, unfold, views

_SAY_NOTHING = {"", "More", "Remove", "Parameter", "Parameter slider", "slider"}


def spoken_name(control):
    """A drop-down list's name is its chosen option on some systems, so it says what it is for elsewhere."""
    part = QAccessible.Text.Description if isinstance(control, QComboBox) else QAccessible.Text.Name
    return QAccessible.queryAccessibleInterface(control).text(part).strip()


def described(control):
    return f"{type(control).__name__} {spoken_name(control)!r} in {type(control.parent()).__name__}"


def unnamed(user):
    names = {control: spoken_name(control) for control in controls(user)}
    return [
        described(control)
        for control, name in names.items()
        if name in _SAY_NOTHING or not any(map(str.isalnum, name))
    ]


def round_trip(user, keys="Tab"):
    """The stops from the row of tabs back to it."""
    start, stops = user.window.desk.tabBar(), []
    start.setFocus()
    while start not in stops:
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


def faults(user, looks_seen):
    stops = round_trip(user)
    groups = {stop.group() for stop in stops if isinstance(stop, QAbstractButton)} - {None}
    by_arrows = [button for group in groups for button in group.buttons()]
    found = [f"Unnamed: {each}" for each in unnamed(user)]
    found += [f"Not reached: {described(each)}" for each in controls(user) if each not in stops + by_arrows]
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
            assert unnamed(user) == [], (view, subject)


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
        isinstance(each, QTableView) and user.tab.open_view.isAncestorOf(each) for each in controls(user)
    )
    assert faults(user, looks_seen) == []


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
