"""Undo, redo and files, through the keys and the dialogs."""

import pytest

from engine.workbook import Workbook, file
from gui.tabs.gambling.tab import GamblingTab
from tests.gui.dialogs import Choice, through_dialogs
from tests.gui.notepad import NotepadTab


@pytest.fixture
def user(open_tabs):
    return open_tabs(NotepadTab, GamblingTab)


def test_a_run_of_typing_is_one_undo_step_even_with_the_field_in_focus(user):
    opening = user.headline()
    user.type("Formula", "P(d6 > 4)")
    user.click("Formula")
    user.type("Formula", "P(d8 > 1)")
    user.press("Ctrl+Z")
    assert user.tab.field.value() == "P(d6 > 4)"
    assert "1/3" in user.headline()
    user.press("Ctrl+Z")
    assert (user.headline(), user.window.isWindowModified()) == (opening, False)
    user.press("Ctrl+Z")
    assert user.headline() == opening
    user.press("Ctrl+Shift+Z")
    user.press("Ctrl+Y")
    assert "7/8" in user.headline()


def test_an_edit_after_undo_ends_redo(user):
    user.type("Formula", "1")
    user.press("Ctrl+Z")
    user.type("Formula", "2")
    user.press("Ctrl+Y")
    assert user.headline()[0] == "2"


def test_undo_goes_to_the_tab_that_it_changes(user):
    user.type("Formula", "1")
    user.go_to("Gambling EV")
    user.press("Ctrl+Z")
    assert user.tab.title == "Distributions"


def test_save_new_and_open(user, tmp_path):
    opening = user.headline()
    user.type("Formula", "P(d6 > 4)")
    through_dialogs(user, "Ctrl+S", tmp_path / "mine")
    assert "mine.odds" in user.window.windowTitle()
    user.type("Formula", "P(d8 > 1)")
    through_dialogs(user, "Ctrl+S")
    through_dialogs(user, "Ctrl+N")
    assert user.headline() == opening
    through_dialogs(user, "Ctrl+O", tmp_path / "mine.odds")
    assert "7/8" in user.headline()
    assert not user.window.isWindowModified()


def test_changes_are_never_discarded_without_asking(user, tmp_path):
    user.type("Formula", "42")
    file.save(Workbook(), other := tmp_path / "other.odds")
    for action, *path in (["Ctrl+N"], ["Ctrl+O", other], ["Ctrl+Q"]):
        through_dialogs(user, action, *path, Choice.Cancel)
        assert user.window.isVisible()
        assert user.headline()[0] == "42"
    through_dialogs(user, "Ctrl+N", Choice.Save, tmp_path / "kept.odds")
    assert file.load(tmp_path / "kept.odds").distributions.formula == "42"
    user.type("Formula", "43")
    through_dialogs(user, "Ctrl+N", Choice.Discard)
    assert user.tab.field.value() == ""


def test_a_damaged_file_is_refused_and_the_open_workbook_stays(user, tmp_path):
    (path := tmp_path / "broken.odds").write_text('{"oddsmith": 1, "workb')
    user.type("Formula", "42")
    said = through_dialogs(user, "Ctrl+O", path, Choice.Ok)
    assert "damaged" in said[-1]
    assert user.headline()[0] == "42"
