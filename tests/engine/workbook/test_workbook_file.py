import errno
import json
import os
import random

import pytest

from engine.core import limits
from engine.core.errors import InputError
from engine.forms.file_kinds import kind_of
from engine.workbook import Workbook, file
from engine.workbook.bet import BetInputs, Wager
from engine.workbook.data import DataInputs
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.gambling import GamblingSheet
from tests.engine.workbook.schema import FORMATS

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
        ({"oddsmith": 99, "workbook": {"new tab": {}}}, "newer Oddsmith"),
        ({"oddsmith": 1, "workbook": {"gambling": {"odds": {"stake": 3}}}}, r"gambling\.odds\.stake"),
        ({"oddsmith": 1, "workbook": {"gambling": {"steak": "3"}}}, "steak"),
        ([1, 2], "not an Oddsmith workbook"),
        ({"oddsmith": 0, "workbook": {}}, "no format number"),
        ({"oddsmith": True, "workbook": {}}, "no format number"),
        ({"oddsmith": 1}, "must hold"),
        ({"oddsmith": 1, "workbook": {"dice": {"type": "DiceSheet"}}}, "unknown field `type`"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(path, content, words):
    path.write_text(json.dumps(content))
    with pytest.raises(InputError, match=words):
        file.load(path)


@pytest.mark.parametrize(
    ("sheets", "words"),
    [
        ({"dice": {"rolls": {"cards": []}}}, "dice.rolls.cards has 0 entries"),
        ({"dice": {"rolls": {"cards": [{}] * 30_000}}}, "dice.rolls.cards has 30,000 entries"),
        ({"dice": {"rolls": {"contest": [0, 2]}}}, "dice.rolls.contest names a roll that is not there"),
        ({"dice": {"rolls": {"cards": [{"notation": "troll"}]}}}, r"cards\[0\].notation is none of standard"),
        ({"deck": {"goals": [{"text": "a"}] * 51}}, "deck.goals has 51 entries"),
        ({"distributions": {"explore": {"overlays": ["d6"] * 6}}}, "overlays has 6 entries"),
        ({"deck": {"rules": {"second_hand_bonus": 10**9}}}, "second_hand_bonus must be from 0 to 99"),
        ({"deck": {"hand": "999999999"}}, "deck.hand exceeds the limit of 10,000 cards"),
        ({"dice": {"view": "table"}}, "'table' in dice.view"),
        ({"deck": {"advice": {"seed": 10**30}}}, "deck.advice.seed must be from 0 to"),
        ({"deck": {"size": "6" * 1_000_001}}, "deck.size exceeds the limit of 1,000,000 characters"),
        ({"distributions": {"explore": {"parameters": []}}}, "must have 2 for the binomial family"),
        ({"gambling": {"bet": {"chosen": 1}}}, "not among the bets in gambling.bet"),
    ],
)
def test_a_value_that_no_control_can_produce_is_refused_by_its_place(path, sheets, words):
    path.write_text(json.dumps({"oddsmith": 1, "workbook": sheets}))
    with pytest.raises(InputError, match=f"bet.odds is damaged: .*{words}"):
        file.load(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_saved_again_by_an_editor_reads_the_same_under_any_name(path, encoding):
    other = path.with_suffix(".txt")
    other.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert (kind_of(other), file.load(other)) == ("workbook", EDITED)


def test_a_file_with_bytes_changed_opens_or_is_refused(path):
    whole, chance, refused = (FORMATS / "1.odds").read_bytes(), random.Random(1), 0
    pieces = [b"", b"[" * 5_000, b"9" * 5_000, b"null", b"1e999", b"NaN", b"\\ud800", b"\xff", b"\0", b"-"]
    for _ in range(500):
        at = chance.randrange(len(whole))
        path.write_bytes(whole[:at] + chance.choice(pieces) + whole[at + chance.randrange(4) :])
        try:
            file.load(path)
        except InputError as error:
            assert error.message.startswith("bet.odds")
            assert len(error.message) < 400
            refused += 1
    assert 0 < refused < 500


def with_data(text):
    return Workbook(distributions=DistributionsSheet(data=DataInputs.of(text), formula=text))


def test_half_a_character_does_not_stop_a_save(path):
    file.save(with_data("1 \ud83d 2 🎲 \u2028\ufeff"), path)
    assert file.load(path) == with_data("1 \ufffd 2 🎲 \u2028\ufeff")


def test_what_would_not_open_again_is_not_written(path, monkeypatch):
    with pytest.raises(InputError, match=r"would not open again: distributions\.formula exceeds"):
        file.save(with_data("1" * 1_000_001), path)
    monkeypatch.setattr(limits, "FILE_BYTES", 100_000)
    with pytest.raises(InputError, match="would not open again"):
        # Short enough as text, but each line end takes two bytes in JSON.
        file.save(with_data("\n" * 30_000), path)
    assert file.load(path) == EDITED
