import errno
import json
import os

import pytest

from engine.core.errors import InputError
from engine.workbook import Workbook, file
from engine.workbook.bet import BetInputs, Wager
from engine.workbook.gambling import GamblingSheet

EDITED = Workbook(gambling=GamblingSheet(bet=BetInputs((Wager("18/37 ≤ <b>"),))))


@pytest.fixture
def path(tmp_path):
    file.save(EDITED, tmp_path / "bet.odds")
    return tmp_path / "bet.odds"


def test_a_saved_workbook_is_readable_and_comes_back_the_same(path):
    assert '"stake": "18/37 ≤ <b>"' in path.read_text(encoding="utf-8")
    assert file.load(path) == EDITED


def test_what_a_file_leaves_out_takes_its_default(path):
    path.write_text('{"oddsmith": 1, "workbook": {"gambling": {"bet": {"wagers": [{"stake": "5"}]}}}}')
    assert file.load(path) == Workbook(gambling=GamblingSheet(bet=BetInputs((Wager("5"),))))


def test_a_failed_save_leaves_the_old_file_and_nothing_else(path, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="the disk is full"):
        file.save(Workbook(), path)
    assert file.load(path) == EDITED
    assert list(path.parent.iterdir()) == [path]


def test_a_file_cut_short_anywhere_is_called_damaged(path):
    whole = path.read_bytes()
    for length in range(0, len(whole) - 2, 37):
        path.write_bytes(whole[:length])
        with pytest.raises(InputError, match="damaged"):
            file.load(path)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ({"oddsmith": 2, "workbook": {"new tab": {}}}, "newer Oddsmith"),
        ({"oddsmith": 1, "workbook": {"gambling": {"odds": {"stake": 3}}}}, r"gambling\.odds\.stake"),
        ({"oddsmith": 1, "workbook": {"gambling": {"steak": "3"}}}, "steak"),
        ([1, 2], "not an Oddsmith workbook"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(path, content, words):
    path.write_text(json.dumps(content))
    with pytest.raises(InputError, match=words):
        file.load(path)
