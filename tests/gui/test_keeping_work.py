"""Autosave, recovery, recent files, and the questions that come before anything is lost."""

import json
import os
import threading
from unittest.mock import Mock

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QMessageBox

from engine.workbook import Workbook, autosave, file
from engine.workbook.data import DataInputs
from engine.workbook.distributions import DistributionsSheet
from gui import autosaver, recent
from tests.gui.dialogs import Choice, through_dialogs
from tests.gui.menus import from_menu_bar
from tests.gui.notepad import NotepadTab
from tests.gui.test_deck_bringing import drop

SLOT = "0123456789abcdef"


@pytest.fixture
def user(open_tabs, monkeypatch):
    monkeypatch.setattr(autosaver, "DELAY_MILLISECONDS", 10)
    user = open_tabs(NotepadTab)
    user.window.files.autosaver.start()
    return user


def with_formula(text):
    return Workbook(distributions=DistributionsSheet("formula", formula=text))


def left_behind(home, text, path=None, digest=""):
    (folder := home / "recovery" / SLOT).mkdir(parents=True)
    autosave.write(folder, autosave.Unsaved(with_formula(text), path, digest))
    return folder


def recover(user, *responses):
    return through_dialogs(user, lambda: from_menu_bar(user, "File", "Recover Unsaved Work…"), *responses)


def has_autosaved(home, text):
    return any(
        f'"formula":"{text}"' in each.read_text("utf-8") for each in home.glob("recovery/*/workbook.json")
    )


def test_recovered_work_is_answered_and_belongs_to_its_file(user, home, tmp_path):
    stored = file.save(with_formula("1"), tmp_path / "mine.odds")
    left_behind(home, "P(d6 > 4)", stored.path, stored.digest)
    assert "mine.odds" in recover(user, "Recover")[0]
    assert "1/3" in user.headline()
    assert user.window.isWindowModified()
    through_dialogs(user, "Ctrl+S")
    assert file.load(stored.path) == with_formula("P(d6 > 4)")
    assert not any((home / "recovery").iterdir())


def test_only_two_deliberate_answers_discard_unsaved_work(user, home):
    folder = left_behind(home, "42")
    recover(user, "Not Now")
    recover(user, "Discard…", "Cancel", "Not Now")
    user.type("Formula", "7")
    recover(user, "Recover", Choice.Cancel)
    assert autosave.read(folder).workbook == with_formula("42")
    recover(user, "Discard…", "Discard")
    assert not folder.exists()
    assert "no unsaved work" in recover(user, Choice.Ok)[0]
    assert user.headline()[0] == "7"


@pytest.mark.parametrize("broken", ["*.json", "*.txt"])
def test_a_damaged_autosave_is_kept_and_reported_once(user, home, broken):
    next(left_behind(home, "42").glob(broken)).write_text("1 2")
    kept = home / "damaged" / SLOT
    assert str(kept) in recover(user, Choice.Ok)[0]
    assert len(list(kept.iterdir())) == 2
    assert "no unsaved work" in recover(user, Choice.Ok)[0]


def test_the_autosave_of_a_newer_version_is_left_for_it(user, home):
    (index := left_behind(home, "42") / "workbook.json").write_text('{"oddsmith": 99}')
    assert "newer Oddsmith" in recover(user, Choice.Ok)[0]
    assert index.exists()


def test_what_else_the_home_folder_holds_is_left_alone(user, home):
    (photo := home / "recovery" / "photos" / "beach.jpg").parent.mkdir(parents=True)
    photo.write_text("sand")
    assert "no unsaved work" in recover(user, Choice.Ok)[0]
    assert photo.read_text() == "sand"


@pytest.mark.parametrize("lock", ["", "1\noddsmith\nanother-computer\nits-id\nits-boot\n"])
def test_a_lock_that_cannot_be_traced_does_not_hide_work_for_ever(user, home, lock):
    (path := left_behind(home, "42").with_suffix(".lock")).write_text(lock)
    os.utime(path, (1e9, 1e9))
    recover(user, "Recover")
    assert user.headline()[0] == "42"


def test_a_window_that_has_been_open_for_long_keeps_its_autosave(user, home):
    user.type("Formula", "42")
    user.window.files.autosaver.save_now()
    os.utime(next(home.glob("recovery/*.lock")), (1e9, 1e9))
    assert "no unsaved work" in recover(user, Choice.Ok)[0]


def test_data_is_written_once_and_goes_when_it_is_replaced(user, home, monkeypatch):
    monkeypatch.setattr(autosave, "write_whole", writes := Mock(wraps=autosave.write_whole))
    for data in ("1 2 3", "4 5 6"):
        user.tab.edit("Paste", replace(user.tab.sheet, data=DataInputs.of(data)))
        for text in "78":
            user.type("Formula", data[0] + text)
            user.window.files.autosaver.save_now()
    assert [call.args[1] for call in writes.call_args_list if call.args[0].suffix == ".txt"] == [
        b"1 2 3",
        b"4 5 6",
    ]
    assert [each.read_text() for each in home.glob("recovery/*/*.txt")] == ["4 5 6"]


def test_typing_goes_on_while_the_disk_is_stuck(user, home, monkeypatch, qtbot):
    is_stuck, is_freed, write = threading.Event(), threading.Event(), autosave.write

    def slowly(*arguments):
        is_stuck.set()
        assert is_freed.wait(60)
        write(*arguments)

    monkeypatch.setattr(autosave, "write", slowly)
    user.type("Formula", "1")
    qtbot.waitUntil(is_stuck.is_set)
    user.type("Formula", "6 * 7")
    assert user.headline()[0] == "42"
    is_freed.set()
    qtbot.waitUntil(lambda: has_autosaved(home, "6 * 7"))


def test_an_autosave_that_fails_is_reported_once_and_tried_again(user, home, qtbot, monkeypatch):
    monkeypatch.setattr(autosaver, "_RETRY_MILLISECONDS", 10)
    (home / "recovery").write_text("in the way")
    user.tab.edit("Type", with_formula("5").distributions)
    qtbot.waitUntil(lambda: bool(user.window.findChildren(QMessageBox)))
    qtbot.wait(100)
    (notice,) = user.window.findChildren(QMessageBox)
    assert "Autosave is not working" in notice.text()
    (home / "recovery").unlink()
    qtbot.waitUntil(lambda: has_autosaved(home, "5"))


def test_a_file_that_another_window_changed_is_replaced_only_on_request(user, tmp_path):
    user.type("Formula", "1")
    through_dialogs(user, "Ctrl+S", path := tmp_path / "shared.odds")
    file.save(with_formula("theirs"), path)
    user.type("Formula", "2")
    assert "changed by another window" in through_dialogs(user, "Ctrl+S", "Cancel")[0]
    through_dialogs(user, "Ctrl+N", Choice.Save, "Cancel")
    assert (file.load(path), user.headline()[0]) == (with_formula("theirs"), "2")
    through_dialogs(user, "Ctrl+S", "Replace")
    assert file.load(path) == with_formula("2")
    file.save(with_formula("theirs"), path)
    through_dialogs(user, "Ctrl+S", "Save As…", tmp_path / "mine.odds")
    assert (file.load(path), file.load(tmp_path / "mine.odds")) == (with_formula("theirs"), with_formula("2"))


def test_a_newer_file_is_neither_opened_nor_overwritten(user, tmp_path):
    (path := tmp_path / "newer.odds").write_text(written := json.dumps({"oddsmith": 99}))
    assert "newer Oddsmith" in through_dialogs(user, "Ctrl+O", path, Choice.Ok)[-1]
    assert "newer.odds" not in user.window.windowTitle()
    # The save dialog's own question does not know what the file is.
    assert "newer Oddsmith" in through_dialogs(user, "Ctrl+S", path, Choice.Yes, "Cancel")[-1]
    assert path.read_text() == written


def test_a_failed_save_says_why_and_keeps_the_window_open(user, tmp_path):
    through_dialogs(user, "Ctrl+S", path := tmp_path / "locked.odds")
    path.chmod(0o444)
    user.type("Formula", "2")
    assert "read-only" in through_dialogs(user, "Ctrl+Q", Choice.Save, Choice.Ok)[-1]
    assert (user.window.isVisible(), user.window.isWindowModified(), file.load(path)) == (
        True,
        True,
        Workbook(),
    )


def test_opening_the_open_file_shows_what_was_just_saved_to_it(user, tmp_path):
    through_dialogs(user, "Ctrl+S", path := tmp_path / "mine.odds")
    user.type("Formula", "2")
    through_dialogs(user, "Ctrl+O", path, Choice.Save)
    assert user.headline()[0] == "2"


def test_a_recent_workbook_opens_from_the_menu(user, tmp_path):
    for number in range(12):
        recent.remember(tmp_path / f"{number}.odds")
    user.type("Formula", "P(d6 > 4)")
    through_dialogs(user, "Ctrl+S", path := tmp_path / "<b>, é.odds")
    through_dialogs(user, "Ctrl+N")
    from_menu_bar(user, "File", "Open Recent", path.name)
    assert "1/3" in user.headline()
    assert [each.stem for each in recent.paths()] == [path.stem, *map(str, range(11, 2, -1))]
    from_menu_bar(user, "File", "Open Recent", "Clear This List")
    assert recent.paths() == []


def test_logging_out_asks_once_and_can_be_cancelled(user, home):
    user.type("Formula", "42")
    silent, session = Mock(allowsInteraction=lambda: False), Mock(allowsInteraction=lambda: True)
    through_dialogs(user, lambda: user.window.files.log_out(silent))
    assert has_autosaved(home, "42")
    through_dialogs(user, lambda: user.window.files.log_out(session), Choice.Cancel)
    through_dialogs(user, lambda: user.window.files.log_out(session), Choice.Discard)
    assert (session.cancel.call_count, session.release.call_count) == (1, 1)
    assert user.window.close()
    assert not has_autosaved(home, "42")


def test_a_dropped_workbook_asks_before_it_takes_the_place_of_changes(user, tmp_path):
    file.save(with_formula("P(d6 > 4)"), path := tmp_path / "dropped.odds")
    user.type("Formula", "42")
    through_dialogs(user, lambda: drop(user, path), Choice.Cancel)
    assert user.headline()[0] == "42"
    through_dialogs(user, lambda: drop(user, path), Choice.Discard)
    assert "1/3" in user.headline()
